package dev.ambit.sql.write;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Range;
import com.google.common.collect.RangeSet;
import com.google.common.collect.TreeRangeSet;
import dev.ambit.algebra.PolicyValue;
import dev.ambit.error.AmbitException;
import dev.ambit.error.Position;
import dev.ambit.error.SqlState;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Collects the text, the placeholders and the spans of a statement. */
public final class Output {
    /** Named windows and repeated keys are spelled out, so the text can outgrow the caller's many times over. */
    private static final int MAX_LENGTH = 16 << 20;

    /** The protocol counts parameters in 16 bits. */
    private static final int MAX_PLACEHOLDERS = 65_535;

    /** In characters, of which several copies are made on the way to the source. */
    private static final long MAX_SUPPLIED = Math.min(Runtime.getRuntime().maxMemory() / 16, 64L << 20);

    private final Renderer renderer;
    private final StringBuilder text = new StringBuilder(512);
    private final List<Placeholder> placeholders = new ArrayList<>();
    private final Map<Placeholder, Integer> numbers = new HashMap<>();
    private final IdentityHashMap<PolicyValue, Integer> valueNumbers = new IdentityHashMap<>();
    private final List<Written.Span> spans = new ArrayList<>();
    private final RangeSet<Integer> policies = TreeRangeSet.create();
    private int serverLength;
    private long supplied;

    Output(Renderer renderer) {
        this.renderer = renderer;
    }

    Clauses clauses() {
        return renderer.clauses();
    }

    /** Takes text as the server is to see it. No quoted name or string may be split between two parts. */
    public void append(String part) {
        text.append(renderer.escapedForDriver(part));
        serverLength += part.codePointCount(0, part.length());
        requireWithinLimits();
    }

    private void requireWithinLimits() {
        if (text.length() > MAX_LENGTH || placeholders.size() > MAX_PLACEHOLDERS) {
            throw new AmbitException(SqlState.SIZE_LIMIT, "the query is too large once it is spelled out");
        }
    }

    /**
     * Writes a placeholder: as {@code ?} the first time, and after that by the source's name for that parameter, such
     * as {@code $1}. Each use of a policy's value is a parameter of its own, since the source may read each as another
     * type.
     */
    public void append(Placeholder placeholder) {
        int next = placeholders.size() + 1;
        Integer earlier = placeholder instanceof Placeholder.Value use
                ? valueNumbers.putIfAbsent(use.value(), next)
                : numbers.putIfAbsent(placeholder, next);
        String again = earlier == null ? null : renderer.parameter(earlier);
        if (again != null) {
            append(again);
            return;
        }
        placeholders.add(placeholder);
        text.append('?');
        serverLength += requireNonNullElse(renderer.parameter(next), "?").length();
        requireWithinLimits();
    }

    /**
     * Writes data that Ambit supplies for a system table, as a parameter. A repeat is sent once, but counts towards the
     * limit again, since the source copies it.
     */
    public void appendSupplied(String type, String value) {
        requireRoomToSupply(value.length());
        supplied += value.length();
        append("CAST(");
        append(new Placeholder.Supplied(type, value));
        append(" AS " + type + ")");
    }

    public void requireRoomToSupply(long characters) {
        if (supplied + characters > MAX_SUPPLIED) {
            throw new AmbitException(SqlState.SIZE_LIMIT, "the query reads too much of the catalog at once")
                    .withHint("Select fewer columns, or name the tables, as in WHERE table_name IN ('a', 'b').");
        }
    }

    /** Writes a part, and notes where it came from: null for a policy. */
    public void append(Sql part, @Nullable Position origin) {
        int start = serverLength;
        int startInText = text.length();
        part.writeTo(this);
        if (origin == null) {
            policies.add(Range.closedOpen(startInText, text.length()));
        }
        spans.add(new Written.Span(start, serverLength, origin));
    }

    Written finish() {
        return new Written(
                text.toString(), List.copyOf(placeholders), List.copyOf(spans), List.copyOf(policies.asRanges()));
    }
}
