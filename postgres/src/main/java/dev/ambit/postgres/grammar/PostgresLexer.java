package dev.ambit.postgres.grammar;

import com.google.common.base.Ascii;
import com.google.common.base.Utf8;
import dev.ambit.sql.parse.Characters;
import dev.ambit.sql.parse.Lexer;
import dev.ambit.sql.syntax.Token;

/** Splits SQL into tokens by PostgreSQL's lexical rules. */
final class PostgresLexer implements Lexer {
    private static final String OPERATOR_CHARACTERS = "+-*/<>=~!@#%^&|`?";
    private static final String UNUSUAL_OPERATOR_CHARACTERS = "~!@#%^&|`?";
    private static final String PUNCTUATION = "()[],;.:";
    private static final int MAX_NAME_BYTES = 63;

    private final Characters in;
    private final boolean questionMarks;
    private final String punctuation;
    private int questionMarksSeen;

    PostgresLexer(String sql, boolean questionMarks) {
        this(sql, questionMarks, PUNCTUATION);
    }

    private PostgresLexer(String sql, boolean questionMarks, String punctuation) {
        this.punctuation = punctuation;
        this.in = new Characters(sql);
        this.questionMarks = questionMarks;
    }

    static Lexer withBraces(String sql) {
        return new PostgresLexer(sql, false, PUNCTUATION + "{}");
    }

    @Override
    public Token next() {
        skipBlanksAndComments();
        in.startToken();
        char first = in.peek();
        if (in.atEnd()) {
            return in.token(Token.Type.END, "");
        } else if (first == '\'') {
            return in.token(Token.Type.STRING, Strings.plain(in));
        } else if (first == '"') {
            return quotedName(Strings.name(in));
        } else if (first == '$') {
            return isDigit(in.peek(1)) ? parameter() : in.token(Token.Type.STRING, Strings.dollarQuoted(in));
        } else if (isDigit(first) || (first == '.' && isDigit(in.peek(1)))) {
            return number();
        } else if (startsName(first)) {
            return wordOrPrefixedString();
        } else if (in.accept("::") || in.accept(":=")) {
            return in.token(Token.Type.PUNCTUATION, in.tokenText());
        } else if (punctuation.indexOf(first) >= 0) {
            return in.token(Token.Type.PUNCTUATION, String.valueOf(in.take()));
        } else if (first == '{') {
            throw in.error("syntax error at or near \"{\"")
                    .withHint(
                            "If this is a JDBC escape, check its keyword, arguments and brackets, or write plain SQL.");
        } else if (first == '`') {
            throw in.error("syntax error at or near \"`\"")
                    .withHint("PostgreSQL quotes a name with double quotes, not with backticks.");
        } else if (OPERATOR_CHARACTERS.indexOf(first) >= 0) {
            return operator();
        }
        throw in.error("syntax error at or near \"" + first + "\"");
    }

    private void skipBlanksAndComments() {
        while (true) {
            in.skipBlanksAndLineComments();
            if (!in.lookingAt("/*")) {
                return;
            }
            in.startToken();
            int depth = 0;
            do {
                if (in.atEnd()) {
                    throw in.error("unterminated /* comment");
                } else if (in.accept("/*")) {
                    depth++;
                } else if (in.accept("*/")) {
                    depth--;
                } else {
                    in.take();
                }
            } while (depth > 0);
        }
    }

    private Token wordOrPrefixedString() {
        char prefix = Ascii.toLowerCase(in.peek());
        if (in.peek(1) == '\'' && "ebxn".indexOf(prefix) >= 0) {
            in.take();
            return switch (prefix) {
                case 'e' -> in.token(Token.Type.STRING, Strings.escaped(in));
                case 'n' -> in.token(Token.Type.WORD, "nchar");
                default -> in.token(Token.Type.BITS, prefix + Strings.plain(in));
            };
        }
        if (prefix == 'u' && in.peek(1) == '&' && (in.peek(2) == '\'' || in.peek(2) == '"')) {
            in.skip(2);
            return in.peek() == '"'
                    ? quotedName(Strings.unicode(Strings.name(in), in))
                    : in.token(Token.Type.STRING, Strings.unicode(Strings.plain(in), in));
        }
        while (continuesName(in.peek())) {
            in.take();
        }
        return in.token(Token.Type.WORD, truncated(Ascii.toLowerCase(in.tokenText())));
    }

    private Token quotedName(String name) {
        if (name.isEmpty()) {
            throw in.error("zero-length delimited identifier");
        }
        return in.token(Token.Type.QUOTED_NAME, truncated(name));
    }

    private static String truncated(String name) {
        if (name.length() <= MAX_NAME_BYTES / 3) {
            return name;
        }
        int end = name.offsetByCodePoints(0, Math.min(MAX_NAME_BYTES, name.codePointCount(0, name.length())));
        while (Utf8.encodedLength(name.substring(0, end)) > MAX_NAME_BYTES) {
            end = name.offsetByCodePoints(end, -1);
        }
        return name.substring(0, end);
    }

    private Token parameter() {
        in.take();
        while (isDigit(in.peek())) {
            in.take();
        }
        if (questionMarksSeen > 0) {
            throw in.error("a statement cannot mix ? and $n parameters");
        }
        questionMarksSeen = -1;
        return numeric(Token.Type.PARAMETER, in.tokenText().substring(1));
    }

    /** Also takes PostgreSQL 16's {@code 0xFF} and {@code 1_000}; an older source refuses them itself. */
    private Token number() {
        if (in.peek() == '0' && "xXoObB".indexOf(in.peek(1)) >= 0 && Character.digit(in.peek(2), 16) >= 0) {
            in.skip(2);
            digits(16);
            return numeric(Token.Type.NUMBER, in.tokenText());
        }
        digits(10);
        if (in.peek() == '.' && in.peek(1) != '.') {
            in.take();
            digits(10);
        }
        int sign = in.peek(1) == '+' || in.peek(1) == '-' ? 1 : 0;
        if (Ascii.toLowerCase(in.peek()) == 'e' && isDigit(in.peek(1 + sign))) {
            in.skip(1 + sign);
            digits(10);
        }
        return numeric(Token.Type.NUMBER, in.tokenText());
    }

    private void digits(int radix) {
        while (isDigit(in.peek(), radix)) {
            in.skip(in.peek(1) == '_' && isDigit(in.peek(2), radix) ? 2 : 1);
        }
    }

    private Token numeric(Token.Type type, String text) {
        if (startsName(in.peek())) {
            throw in.error("trailing junk after numeric literal at or near \"" + in.tokenText() + "\"")
                    .withHint("A name that begins with a digit needs double quotes.");
        }
        return in.token(type, text);
    }

    private Token operator() {
        if (questionMarks && in.peek() == '?' && in.peek(1) != '?') {
            if (questionMarksSeen < 0) {
                throw in.error("a statement cannot mix ? and $n parameters");
            }
            in.take();
            return in.token(Token.Type.PARAMETER, String.valueOf(++questionMarksSeen));
        }
        int length = 0;
        boolean unusual = false;
        while (length <= MAX_NAME_BYTES && continuesOperator(length)) {
            unusual |= UNUSUAL_OPERATOR_CHARACTERS.indexOf(in.peek(length)) >= 0;
            length += questionMarks && in.peek(length) == '?' ? 2 : 1;
        }
        // So that a=-1 is read as a = -1.
        while (!unusual && length > 1 && (in.peek(length - 1) == '+' || in.peek(length - 1) == '-')) {
            length--;
        }
        in.skip(length);
        String symbol = questionMarks ? in.tokenText().replace("??", "?") : in.tokenText();
        return in.token(
                symbol.equals("=>") ? Token.Type.PUNCTUATION : Token.Type.OPERATOR,
                symbol.equals("!=") ? "<>" : symbol);
    }

    private boolean continuesOperator(int ahead) {
        char here = in.peek(ahead);
        char next = in.peek(ahead + 1);
        boolean comment = (here == '-' && next == '-') || (here == '/' && next == '*');
        boolean parameter = questionMarks && here == '?' && next != '?';
        return OPERATOR_CHARACTERS.indexOf(here) >= 0 && !comment && !parameter;
    }

    static boolean isDigit(char c, int radix) {
        return c < 128 && Character.digit(c, radix) >= 0;
    }

    private static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }

    private static boolean startsName(char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c >= 128;
    }

    static boolean continuesName(char c) {
        return startsName(c) || isDigit(c) || c == '$';
    }
}
