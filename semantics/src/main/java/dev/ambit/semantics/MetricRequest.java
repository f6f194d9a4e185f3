package dev.ambit.semantics;

import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which metrics are wanted, and by what. A column is named as {@code table.column}, or alone where that is clear.
 *
 * @param filters conditions in the source's SQL
 * @param timeGrain {@code day}, {@code week}, {@code month}, {@code quarter} or {@code year}; null for none
 * @param timeDimension the column for that grain; null for the metric's own
 * @param via the foreign keys to prefer where there are several ways to join
 */
public record MetricRequest(
        List<String> metrics,
        List<String> dimensions,
        List<String> filters,
        @Nullable String timeGrain,
        @Nullable String timeDimension,
        List<String> via) {
    private static final int MOST_ITEMS = 30;

    /** Repeats count once. */
    public MetricRequest {
        metrics = distinct("metrics", metrics);
        dimensions = distinct("dimensions", dimensions);
        filters = distinct("filters", filters);
        via = distinct("via", via);
    }

    private static List<String> distinct(String name, List<String> given) {
        List<String> items = given.stream().distinct().toList();
        if (items.size() > MOST_ITEMS) {
            throw new AmbitException(
                    SqlState.BAD_ARGUMENT, "\"" + name + "\" can have at most " + MOST_ITEMS + " items");
        }
        return items;
    }
}
