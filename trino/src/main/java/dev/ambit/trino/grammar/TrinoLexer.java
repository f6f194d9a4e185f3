package dev.ambit.trino.grammar;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.base.Ascii;
import dev.ambit.sql.parse.Characters;
import dev.ambit.sql.parse.Lexer;
import dev.ambit.sql.syntax.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits Trino's text into tokens. */
final class TrinoLexer implements Lexer {
    /** The longer ones come first. */
    private static final List<String> OPERATORS =
            List.of("->", "=>", "<=", ">=", "<>", "!=", "||", "=", "<", ">", "+", "-", "*", "/", "%");

    private static final Pattern NUMBER = Pattern.compile(
            "(?i)0x[0-9a-f_]++|0o[0-7_]++|0b[01_]++|([0-9][0-9_]*+(\\.[0-9_]*+)?|\\.[0-9][0-9_]*+)(e[+-]?[0-9]++)?");
    private static final Pattern UNICODE_ESCAPE = Pattern.compile("\\\\(\\\\|\\+\\p{XDigit}{6}|\\p{XDigit}{4})?");

    private final String sql;
    private final Characters text;
    private final String punctuation;
    private int parameters;

    TrinoLexer(String sql, boolean braces) {
        this.sql = sql;
        this.text = new Characters(sql);
        this.punctuation = braces ? "(),;.:[]{}" : "(),;.:[]";
    }

    @Override
    public Token next() {
        skipBlanksAndComments();
        char first = text.peek();
        if (text.atEnd()) {
            return text.token(Token.Type.END, "");
        } else if (first == '\'') {
            return text.token(Token.Type.STRING, quoted("'", "string"));
        } else if (first == '"') {
            return quotedName();
        } else if (first == '`') {
            throw text.error("Trino has no backticks").withHint("Put a name in double quotes.");
        } else if (text.accept("?")) {
            return text.token(Token.Type.PARAMETER, Integer.toString(++parameters));
        } else if (first == '$' && isDigit(text.peek(1))) {
            text.skip(1);
            return text.token(Token.Type.PARAMETER, word());
        } else if (isDigit(first) || (first == '.' && isDigit(text.peek(1)))) {
            return number();
        }
        return isWordPart(first) ? wordOrLiteral() : symbol();
    }

    private Token number() {
        Matcher number = NUMBER.matcher(sql).region(text.offset(), sql.length());
        checkState(number.lookingAt());
        text.skip(number.group().length());
        if (isWordPart(text.peek())) {
            throw text.error("a name cannot begin with a digit").withHint("Put it in double quotes.");
        }
        return text.token(Token.Type.NUMBER, number.group());
    }

    private Token wordOrLiteral() {
        String word = word();
        if (word.equalsIgnoreCase("x") && text.peek() == '\'') {
            String digits = quoted("'", "string").replace(" ", "");
            if (!digits.matches("\\p{XDigit}*+")) {
                throw text.error("not a hexadecimal literal");
            }
            return text.token(Token.Type.BITS, "X'" + digits + "'");
        } else if (word.equalsIgnoreCase("u") && text.lookingAt("&'")) {
            text.skip(1);
            return text.token(
                    Token.Type.STRING,
                    UNICODE_ESCAPE.matcher(quoted("'", "string")).replaceAll(this::unescaped));
        }
        return text.token(Token.Type.WORD, Ascii.toLowerCase(word), word);
    }

    private String unescaped(MatchResult escape) {
        String code = escape.group(1);
        int point = code == null ? -1 : code.equals("\\") ? '\\' : Integer.parseInt(code, 16);
        if (!Character.isValidCodePoint(point) || Character.getType(point) == Character.SURROGATE) {
            throw text.error("not a valid Unicode escape");
        }
        return Matcher.quoteReplacement(Character.toString(point));
    }

    private Token quotedName() {
        String name = quoted("\"", "name");
        if (name.isEmpty()) {
            throw text.error("a name cannot be empty");
        }
        return text.token(Token.Type.QUOTED_NAME, name);
    }

    private String quoted(String quote, String what) {
        List<String> parts = new ArrayList<>();
        while (text.accept(quote)) {
            String part = text.takeThrough(quote);
            if (part == null) {
                throw text.error("unterminated quoted " + what);
            }
            parts.add(part);
        }
        return String.join(quote, parts);
    }

    private Token symbol() {
        Optional<String> operator = OPERATORS.stream().filter(text::lookingAt).findFirst();
        String symbol = operator.orElse(String.valueOf(text.peek()));
        if (operator.isEmpty() && !punctuation.contains(symbol)) {
            throw text.error("syntax error at or near \"" + symbol + "\"");
        }
        text.skip(symbol.length());
        return text.token(operator.isPresent() ? Token.Type.OPERATOR : Token.Type.PUNCTUATION, symbol);
    }

    private String word() {
        int start = text.offset();
        while (isWordPart(text.peek())) {
            text.skip(1);
        }
        return sql.substring(start, text.offset());
    }

    private void skipBlanksAndComments() {
        while (true) {
            text.skipBlanksAndLineComments();
            text.startToken();
            if (!text.accept("/*")) {
                return;
            } else if (text.takeThrough("*/") == null) {
                throw text.error("unterminated comment");
            }
        }
    }

    private static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }

    /** Trino itself wants quotes around a name that is not ASCII. Every name gets them when it is sent. */
    private static boolean isWordPart(char c) {
        return c == '_' || c >= 0x80 || Character.isLetterOrDigit(c);
    }
}
