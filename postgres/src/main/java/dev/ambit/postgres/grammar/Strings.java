package dev.ambit.postgres.grammar;

import com.google.common.base.Ascii;
import com.google.common.base.Utf8;
import dev.ambit.error.AmbitException;
import dev.ambit.sql.parse.Characters;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.StringJoiner;

/** Decodes PostgreSQL's quoted strings and names. Each method starts at the opening quote. */
final class Strings {
    private static final String UESCAPE = "uescape";

    private Strings() {}

    static String name(Characters in) {
        return doubledQuotes(in, "\"", "unterminated quoted identifier");
    }

    static String plain(Characters in) {
        StringBuilder value = new StringBuilder();
        do {
            value.append(doubledQuotes(in, "'", "unterminated quoted string"));
        } while (continuesOnNextLine(in));
        return value.toString();
    }

    static String dollarQuoted(Characters in) {
        in.take();
        while (in.peek() != '$' && PostgresLexer.continuesName(in.peek())) {
            in.take();
        }
        if (!in.accept("$")) {
            throw in.error("syntax error at or near \"$\"");
        }
        String value = in.takeThrough(in.tokenText());
        if (value == null) {
            throw in.error("unterminated dollar-quoted string");
        }
        return value;
    }

    /** {@code E'...'}, whose octal and hex escapes are bytes of UTF-8. */
    static String escaped(Characters in) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        StringBuilder pending = new StringBuilder();
        in.take();
        while (true) {
            if (in.atEnd() || (in.peek() == '\\' && in.peek(1) == 0)) {
                throw in.error("unterminated quoted string");
            } else if (in.accept("''")) {
                pending.append('\'');
            } else if (in.accept("'")) {
                if (!continuesOnNextLine(in)) {
                    break;
                }
                in.take();
            } else if (!in.accept("\\")) {
                pending.append(in.take());
            } else if (PostgresLexer.isDigit(in.peek(), 8)
                    || (in.peek() == 'x' && PostgresLexer.isDigit(in.peek(1), 16))) {
                flush(pending, bytes, in);
                bytes.write(in.accept("x") ? number(in, 16, 1, 2) : number(in, 8, 1, 3));
            } else {
                pending.appendCodePoint(escapedCharacter(in));
            }
        }
        flush(pending, bytes, in);
        if (!Utf8.isWellFormed(bytes.toByteArray())) {
            throw in.error("the string's escapes are not valid UTF-8");
        }
        return checked(bytes.toString(StandardCharsets.UTF_8), in);
    }

    /** The meaning of {@code U&'...'}, given its text with the quotes decoded. It reads any {@code UESCAPE} that follows. */
    static String unicode(String text, Characters in) {
        String escape = escapeCharacter(in);
        Characters body = new Characters(text);
        StringBuilder value = new StringBuilder();
        try {
            while (!body.atEnd()) {
                if (body.accept(escape + escape)) {
                    value.append(escape);
                } else if (body.accept(escape)) {
                    int digits = body.accept("+") ? 6 : 4;
                    value.appendCodePoint(number(body, 16, digits, digits));
                } else {
                    value.append(body.take());
                }
            }
        } catch (AmbitException e) {
            throw in.error(e.reason());
        }
        return checked(value.toString(), in);
    }

    private static String escapeCharacter(Characters in) {
        int end = in.offset();
        in.skipBlanksAndLineComments();
        boolean isGiven = UESCAPE.chars().allMatch(letter -> !in.atEnd() && Ascii.toLowerCase(in.take()) == letter)
                && !PostgresLexer.continuesName(in.peek());
        if (!isGiven) {
            in.backTo(end);
            return "\\";
        }
        in.skipBlanksAndLineComments();
        String escape = in.peek() == '\'' ? plain(in) : "";
        if (!escape.matches("[\\p{Graph}&&[^\\p{XDigit}+'\"]]")) {
            throw in.error("invalid Unicode escape character");
        }
        return escape;
    }

    private static int escapedCharacter(Characters in) {
        char letter = in.take();
        return switch (letter) {
            case 'b' -> '\b';
            case 'f' -> '\f';
            case 'n' -> '\n';
            case 'r' -> '\r';
            case 't' -> '\t';
            case 'u' -> number(in, 16, 4, 4);
            case 'U' -> number(in, 16, 8, 8);
            default -> letter;
        };
    }

    private static int number(Characters in, int radix, int fewestDigits, int mostDigits) {
        long value = 0;
        int digits = 0;
        for (; digits < mostDigits && PostgresLexer.isDigit(in.peek(), radix); digits++) {
            value = value * radix + Character.digit(in.take(), radix);
        }
        if (digits < fewestDigits || value > Character.MAX_CODE_POINT) {
            throw in.error("invalid Unicode escape");
        }
        return (int) value;
    }

    private static void flush(StringBuilder pending, ByteArrayOutputStream bytes, Characters in) {
        bytes.writeBytes(checked(pending.toString(), in).getBytes(StandardCharsets.UTF_8));
        pending.setLength(0);
    }

    private static String checked(String value, Characters in) {
        if (value.codePoints().anyMatch(point -> point == 0 || Character.getType(point) == Character.SURROGATE)) {
            throw in.error("invalid Unicode escape");
        }
        return value;
    }

    private static String doubledQuotes(Characters in, String quote, String unterminated) {
        StringJoiner value = new StringJoiner(quote);
        while (in.accept(quote)) {
            String part = in.takeThrough(quote);
            if (part == null) {
                throw in.error(unterminated);
            }
            value.add(part);
        }
        return value.toString();
    }

    /** Two strings with only a line break between them are one. */
    private static boolean continuesOnNextLine(Characters in) {
        int end = in.offset();
        if (in.skipBlanksAndLineComments() && in.peek() == '\'') {
            return true;
        }
        in.backTo(end);
        return false;
    }
}
