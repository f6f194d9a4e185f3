package dev.ambit;

import dev.ambit.semantics.metric.MetricRequest;
import dev.ambit.semantics.metric.TimeRange;
import java.time.LocalDate;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Asks for metrics without SQL. It is immutable: each method gives a changed copy.
 *
 * <pre>{@code
 * MetricQuery.of("revenue").dimensions("customers.name").orderBy("-revenue").limit(5)
 * }</pre>
 */
public final class MetricQuery {
    private final List<String> metrics;
    private List<String> dimensions = List.of();
    private List<String> filters = List.of();
    private List<String> via = List.of();
    private List<String> having = List.of();
    private List<String> orderBy = List.of();
    private @Nullable String timeGrain;
    private @Nullable String timeDimension;
    private TimeRange timeRange = TimeRange.OPEN;
    private @Nullable Long limit;

    private MetricQuery(List<String> metrics) {
        this.metrics = metrics;
    }

    /** The metrics may belong to different tables. */
    public static MetricQuery of(String... metrics) {
        return new MetricQuery(List.of(metrics));
    }

    /** Adds columns to group by, each as {@code table.column}. */
    public MetricQuery dimensions(String... more) {
        return changed(copy -> copy.dimensions = plus(dimensions, more));
    }

    /** Adds conditions on rows, in the source's SQL. They are SQL, so never paste a user's text into one. */
    public MetricQuery filters(String... more) {
        return changed(copy -> copy.filters = plus(filters, more));
    }

    /** Adds foreign keys to follow, each as {@code table.column}. */
    public MetricQuery via(String... more) {
        return changed(copy -> copy.via = plus(via, more));
    }

    /** Adds conditions on metrics, such as {@code revenue > 1000}. */
    public MetricQuery having(String... more) {
        return changed(copy -> copy.having = plus(having, more));
    }

    /** Adds names to sort by. One that begins with {@code -} descends. NULLs come last. */
    public MetricQuery orderBy(String... more) {
        return changed(copy -> copy.orderBy = plus(orderBy, more));
    }

    /** {@code day}, {@code week}, {@code month}, {@code quarter} or {@code year}; null for none. */
    public MetricQuery timeGrain(@Nullable String grain) {
        return changed(copy -> copy.timeGrain = grain);
    }

    /** The column for the grain; null for each metric's own. */
    public MetricQuery timeDimension(@Nullable String column) {
        return changed(copy -> copy.timeDimension = column);
    }

    /** Limits each metric by its own time. {@code from} counts and {@code to} does not; null is an open end. */
    public MetricQuery timeRange(@Nullable LocalDate from, @Nullable LocalDate to) {
        return changed(copy -> copy.timeRange =
                TimeRange.parse(from == null ? null : from.toString(), to == null ? null : to.toString()));
    }

    public MetricQuery limit(long rows) {
        return changed(copy -> copy.limit = rows);
    }

    MetricRequest request() {
        return new MetricRequest(
                metrics, dimensions, filters, timeGrain, timeDimension, timeRange, via, having, orderBy, limit);
    }

    private MetricQuery changed(Consumer<MetricQuery> change) {
        MetricQuery copy = new MetricQuery(metrics);
        copy.dimensions = dimensions;
        copy.filters = filters;
        copy.via = via;
        copy.having = having;
        copy.orderBy = orderBy;
        copy.timeGrain = timeGrain;
        copy.timeDimension = timeDimension;
        copy.timeRange = timeRange;
        copy.limit = limit;
        change.accept(copy);
        return copy;
    }

    private static List<String> plus(List<String> present, String[] more) {
        return Stream.concat(present.stream(), List.of(more).stream()).toList();
    }
}
