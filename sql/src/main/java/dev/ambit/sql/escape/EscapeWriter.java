package dev.ambit.sql.escape;

import com.google.common.base.CharMatcher;
import dev.ambit.sql.syntax.Token;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.regex.Matcher;

/**
 * Copies a text, with each escape's template in its place.
 *
 * <pre>
 * WHERE {fn ucase(name)} = ? AND born > {d '2000-01-01'}
 * WHERE upper(name) = ? AND born > DATE '2000-01-01'
 * </pre>
 */
final class EscapeWriter {
    private static final int MOST_DEPTH = 200;

    /** Next to any other character, two tokens could read as one. */
    private static final CharMatcher SEPARATES = CharMatcher.anyOf(" \t\r\n(),;");

    private final String sql;
    private final EscapeReader escapes;
    private final List<Token> tokens;
    private final StringBuilder text = new StringBuilder();
    private final NavigableMap<Integer, NativeSql.Stretch> stretches = new TreeMap<>();

    EscapeWriter(String sql, EscapeReader escapes) {
        this.sql = sql;
        this.escapes = escapes;
        this.tokens = escapes.tokens();
    }

    NativeSql write() {
        write(new EscapeReader.Span(0, tokens.size()), 0, sql.length(), 0);
        return new NativeSql(sql, text.toString(), stretches);
    }

    /** {@code from} and {@code to} are the offsets of the text that holds the span. */
    private void write(EscapeReader.Span span, int from, int to, int depth) {
        int copied = from;
        int index = span.first();
        while (index < span.end() && depth < MOST_DEPTH) {
            EscapeReader.Escape escape = escapes.at(index).orElse(null);
            if (escape != null) {
                int brace = tokens.get(index).start();
                append(sql.substring(copied, brace), new NativeSql.Stretch(copied, true));
                fill(escape, new NativeSql.Stretch(brace, false), depth);
                index = escape.close();
                copied = tokens.get(index).end();
            }
            index++;
        }
        append(sql.substring(copied, to), new NativeSql.Stretch(copied, true));
    }

    private void fill(EscapeReader.Escape escape, NativeSql.Stretch brace, int depth) {
        Matcher number = EscapeReader.ARGUMENT.matcher(escape.template());
        int filled = 0;
        while (number.find()) {
            append(escape.template().substring(filled, number.start()), brace);
            EscapeReader.Span argument = escape.arguments().get(Integer.parseInt(number.group(1)) - 1);
            write(
                    argument,
                    tokens.get(argument.first()).start(),
                    tokens.get(argument.end() - 1).end(),
                    depth + 1);
            filled = number.end();
        }
        append(escape.template().substring(filled), brace);
    }

    private void append(String part, NativeSql.Stretch origin) {
        if (!part.isEmpty()
                && !text.isEmpty()
                && !SEPARATES.matches(text.charAt(text.length() - 1))
                && !SEPARATES.matches(part.charAt(0))) {
            text.append(' ');
        }
        stretches.put(text.length(), origin);
        text.append(part);
    }
}
