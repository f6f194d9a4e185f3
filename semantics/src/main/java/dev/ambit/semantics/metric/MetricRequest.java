package dev.ambit.semantics.metric;

import static java.util.stream.Collectors.joining;

import dev.ambit.core.model.Grain;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which metrics are wanted, and by what. A column is named as {@code table.column}, or alone where that is clear.
 *
 * @param filters conditions on rows, in the source's SQL
 * @param timeGrain {@code day}, {@code week}, {@code month}, {@code quarter} or {@code year}; null for none
 * @param timeDimension the column for that grain; null for the metric's own
 * @param via the foreign keys to follow where there are several ways to join
 * @param having conditions on metrics
 * @param orderBy names, each after a {@code -} if it is to descend
 * @param limit null for all rows
 */
public record MetricRequest(
        List<String> metrics,
        List<String> dimensions,
        List<String> filters,
        @Nullable String timeGrain,
        @Nullable String timeDimension,
        TimeRange timeRange,
        List<String> via,
        List<String> having,
        List<String> orderBy,
        @Nullable Long limit) {
    private static final int MOST_ITEMS = 30;
    private static final int LONGEST_ITEM = 100_000;
    private static final long LARGEST_LIMIT = 1_000_000_000;

    /** Repeats count once. */
    public MetricRequest {
        metrics = distinct("metrics", metrics);
        dimensions = distinct("dimensions", dimensions);
        filters = distinct("filters", filters);
        via = distinct("via", via);
        having = distinct("having", having);
        orderBy = distinct("orderBy", orderBy);
        if (timeGrain == null
                ? timeDimension != null && timeRange.isOpen()
                : Grain.named(timeGrain).isEmpty()) {
            throw wrong("timeGrain must be one of: "
                    + Stream.of(Grain.values()).map(Grain::word).collect(joining(", ")));
        } else if (limit != null && (limit < 1 || limit > LARGEST_LIMIT)) {
            throw wrong("limit must be a whole number from 1 to " + LARGEST_LIMIT);
        }
    }

    Optional<Grain> grain() {
        return Optional.ofNullable(timeGrain).flatMap(Grain::named);
    }

    static AmbitException wrong(String cause) {
        return new AmbitException(SqlState.BAD_ARGUMENT, cause);
    }

    private static List<String> distinct(String name, List<String> given) {
        List<String> items = given.stream().distinct().toList();
        if (items.size() > MOST_ITEMS) {
            throw wrong("\"" + name + "\" can have at most " + MOST_ITEMS + " items");
        } else if (items.stream().anyMatch(item -> item.length() > LONGEST_ITEM)) {
            throw wrong("an item of \"" + name + "\" can have at most " + LONGEST_ITEM + " characters");
        }
        return items;
    }
}
