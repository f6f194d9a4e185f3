package dev.ambit.mysql.grammar;

import com.google.common.base.Ascii;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.sql.parse.Characters;
import dev.ambit.sql.parse.Lexer;
import dev.ambit.sql.syntax.Token;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits MySQL's text into tokens, and refuses those that run code or reach the session: executable comments, hints and variables. */
final class MysqlLexer implements Lexer {
    /** The longer ones come first. */
    private static final List<String> OPERATORS = List.of(
            "<=>", "->>", "<=", ">=", "<>", "!=", "<<", ">>", "&&", "||", "->", "=", "<", ">", "+", "-", "*", "/", "%",
            "^", "&", "|", "~", "!");

    private static final Pattern NUMBER = Pattern.compile("([0-9]+(\\.[0-9]*)?|\\.[0-9]+)([eE][+-]?[0-9]+)?");
    private static final Pattern BITS = Pattern.compile("0x[0-9a-fA-F]++|0b[01]++");

    private final String sql;
    private final Characters text;
    private final String punctuation;
    private int parameters;
    private int endOfName = -1;
    private int endOfDot = -1;

    MysqlLexer(String sql, boolean braces) {
        this.sql = sql;
        this.text = new Characters(sql);
        this.punctuation = braces ? "(),;.:{}" : "(),;.:";
    }

    @Override
    public Token next() {
        skipBlanksAndComments();
        text.startToken();
        char first = text.peek();
        if (text.atEnd()) {
            return text.token(Token.Type.END, "");
        } else if (first == '\'' || first == '"') {
            return text.token(Token.Type.STRING, string());
        } else if (first == '`') {
            String name = quotedName();
            endOfName = text.offset();
            return text.token(Token.Type.QUOTED_NAME, name);
        } else if (first == '@') {
            throw refusal(SqlState.FORBIDDEN, "variables are not allowed")
                    .withHint("Use a subquery or a window function in their place.");
        } else if (first == '?') {
            text.skip(1);
            return text.token(Token.Type.PARAMETER, Integer.toString(++parameters));
        } else if (first == '$' && isDigit(text.peek(1))) {
            text.skip(1);
            return text.token(Token.Type.PARAMETER, word());
        }
        return isWordPart(first) || (first == '.' && isDigit(text.peek(1)) && text.offset() != endOfName)
                ? wordOrNumber()
                : symbol();
    }

    private Token symbol() {
        for (String operator : OPERATORS) {
            if (text.accept(operator)) {
                return text.token(Token.Type.OPERATOR, operator);
            }
        }
        boolean followsName = text.offset() == endOfName;
        char mark = text.take();
        if (punctuation.indexOf(mark) < 0) {
            throw text.error("syntax error at or near \"" + mark + "\"");
        }
        endOfDot = mark == '.' && followsName ? text.offset() : endOfDot;
        return text.token(Token.Type.PUNCTUATION, String.valueOf(mark));
    }

    /** A name may begin with digits, as {@code 1st} does. After {@code table.} it always is one. */
    private Token wordOrNumber() {
        int start = text.offset();
        Matcher number = NUMBER.matcher(sql).region(start, sql.length());
        if (start != endOfDot
                && number.lookingAt()
                && (!isWordPart(text.peek(number.end() - start))
                        || !number.group().matches("[0-9]+"))) {
            text.skip(number.end() - start);
            return text.token(Token.Type.NUMBER, number.group());
        }
        String word = word();
        // The spelling is kept, since to MariaDB 0x41 may be a number and x'41' may not.
        if (start != endOfDot && BITS.matcher(word).matches()) {
            return text.token(Token.Type.BITS, word);
        } else if (text.peek() == '\'' && word.matches("[xXbB]")) {
            return bits(word + "'" + string() + "'");
        }
        endOfName = text.offset();
        return text.token(Token.Type.WORD, Ascii.toLowerCase(word), word);
    }

    private Token bits(String digits) {
        if (!digits.matches("[xX]'[0-9a-fA-F]*+'|[bB]'[01]*+'")) {
            throw text.error("not a hexadecimal or binary literal");
        }
        return text.token(Token.Type.BITS, digits);
    }

    private String word() {
        int start = text.offset();
        while (isWordPart(text.peek())) {
            text.skip(1);
        }
        return sql.substring(start, text.offset());
    }

    private String quotedName() {
        StringBuilder name = new StringBuilder();
        while (text.accept("`")) {
            String part = text.takeThrough("`");
            if (part == null) {
                throw text.error("unterminated quoted name");
            }
            name.append(part).append(text.peek() == '`' ? "`" : "");
        }
        return name.toString();
    }

    private String string() {
        char quote = text.take();
        StringBuilder value = new StringBuilder();
        while (!text.atEnd()) {
            char next = text.take();
            if (next == quote && !text.accept(String.valueOf(quote))) {
                return value.toString();
            }
            value.append(next == '\\' && !text.atEnd() ? unescaped(text.take()) : String.valueOf(next));
        }
        throw text.error("unterminated quoted string");
    }

    /** The two wildcards of {@code LIKE} keep their backslash. */
    private static String unescaped(char letter) {
        int known = "0bnrtZ".indexOf(letter);
        return known >= 0
                ? String.valueOf("\0\b\n\r\t\032".charAt(known))
                : letter == '%' || letter == '_' ? "\\" + letter : String.valueOf(letter);
    }

    /** Two dashes begin a comment only before a blank: {@code 1--1} is 2. */
    private void skipBlanksAndComments() {
        while (!text.atEnd()) {
            text.startToken();
            if (" \t\n\r\f\013".indexOf(text.peek()) >= 0) {
                text.skip(1);
            } else if (text.peek() == '#' || (text.lookingAt("--") && text.peek(2) <= ' ')) {
                while (!text.atEnd() && text.peek() != '\n') {
                    text.skip(1);
                }
            } else if (text.lookingAt("/*!") || text.lookingAt("/*M!")) {
                throw refusal(SqlState.FORBIDDEN, "executable comments are not allowed");
            } else if (text.lookingAt("/*+")) {
                throw refusal(SqlState.FORBIDDEN, "optimizer hints are not allowed");
            } else if (!text.accept("/*")) {
                return;
            } else if (text.takeThrough("*/") == null) {
                throw text.error("unterminated comment");
            }
        }
    }

    private AmbitException refusal(String sqlState, String reason) {
        return new AmbitException(sqlState, reason)
                .at(text.token(Token.Type.END, "").position());
    }

    private static boolean isDigit(char c) {
        return c >= '0' && c <= '9';
    }

    private static boolean isWordPart(char c) {
        return isDigit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c == '$' || c >= 0x80;
    }
}
