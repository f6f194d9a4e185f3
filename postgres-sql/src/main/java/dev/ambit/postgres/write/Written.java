package dev.ambit.postgres.write;

import dev.ambit.error.Position;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The SQL of a plan, for a JDBC prepared statement, and the way back from a place in it to the caller's own text. */
public record Written(String sql, List<Placeholder> placeholders, List<Span> spans) {
    /**
     * A stretch of the SQL as the server sees it, in characters counted from 0. Inner ones come first.
     *
     * @param origin where the caller wrote it; null if it is a policy's
     */
    public record Span(int start, int end, @Nullable Position origin) {}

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
