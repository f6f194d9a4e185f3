package dev.ambit.sql.escape;

import static java.util.Objects.requireNonNull;

import dev.ambit.error.AmbitException;
import dev.ambit.error.Position;
import dev.ambit.sql.parse.Characters;
import java.util.Collections;
import java.util.Map;
import java.util.NavigableMap;
import java.util.function.Function;

/**
 * A caller's text with its escapes spelled out, and the way back from a place in it to their own text.
 *
 * <p>It is trusted no more than any other query. An escape that cannot be read stays, and so the parser refuses it.
 */
public final class NativeSql {
    /** Where a stretch of the text came from. All of one that was not copied counts as standing at its escape's brace. */
    record Stretch(int offset, boolean isCopied) {}

    private final String original;
    private final String text;
    private final NavigableMap<Integer, Stretch> stretches;

    NativeSql(String original, String text, NavigableMap<Integer, Stretch> stretches) {
        this.original = original;
        this.text = text;
        this.stretches = stretches;
    }

    public static NativeSql of(String sql, EscapeSpelling spelling) {
        return sql.indexOf('{') < 0 ? unchanged(sql) : new EscapeWriter(sql, new EscapeReader(sql, spelling)).write();
    }

    public static NativeSql unchanged(String sql) {
        return new NativeSql(sql, sql, Collections.emptyNavigableMap());
    }

    public String text() {
        return text;
    }

    /** Does some work on the text, and moves the position of its failure to where the caller wrote it. */
    public <T> T use(Function<String, T> work) {
        try {
            return work.apply(text);
        } catch (AmbitException e) {
            throw text.equals(original)
                    ? e
                    : e.position().map(this::inOriginal).map(e::at).orElse(e);
        }
    }

    private Position inOriginal(Position position) {
        Characters sent = new Characters(text);
        while (!sent.atEnd() && !sent.position().equals(position)) {
            sent.skip(Character.charCount(text.codePointAt(sent.offset())));
            sent.startToken();
        }
        Map.Entry<Integer, Stretch> around = requireNonNull(stretches.floorEntry(sent.offset()));
        Stretch stretch = around.getValue();

        Characters written = new Characters(original);
        written.backTo(stretch.offset() + (stretch.isCopied() ? sent.offset() - around.getKey() : 0));
        written.startToken();
        return written.position();
    }
}
