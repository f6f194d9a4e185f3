package dev.ambit.sql.write;

import com.google.common.collect.Range;
import dev.ambit.error.Position;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The SQL of a plan, for a JDBC prepared statement, and the way back from a place in it to the caller's own text.
 *
 * @param policies where in {@code sql} the policies' conditions stand, in order
 */
public record Written(String sql, List<Placeholder> placeholders, List<Span> spans, List<Range<Integer>> policies) {
    /**
     * A stretch of the SQL as the server sees it, in characters counted from 0. Inner ones come first.
     *
     * @param origin where the caller wrote it; null if it is a policy's
     */
    public record Span(int start, int end, @Nullable Position origin) {}

    /** The SQL as a caller may see it. A policy's condition can name hidden tables and columns. */
    public String withoutPolicies() {
        StringBuilder shown = new StringBuilder();
        int copied = 0;
        for (Range<Integer> policy : policies) {
            shown.append(sql, copied, policy.lowerEndpoint()).append("<row policy>");
            copied = policy.upperEndpoint();
        }
        return shown.append(sql, copied, sql.length()).toString();
    }

    /** Whether a position in one of the server's errors lies in a policy's condition. */
    public boolean isInPolicy(int position) {
        return around(position).anyMatch(span -> span.origin() == null);
    }

    /** Where the caller wrote what a position in one of the server's errors points at. */
    public Optional<Position> origin(int position) {
        return around(position).findFirst().map(Span::origin);
    }

    private Stream<Span> around(int position) {
        return spans.stream().filter(span -> span.start() < position && position <= span.end());
    }
}
