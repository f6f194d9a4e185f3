package dev.ambit.sql.bind;

import dev.ambit.algebra.SourceTable;
import dev.ambit.algebra.SourceType;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What exists for the binder. Whatever is hidden from a caller is simply not in theirs. */
public interface Catalog {
    /** What {@code MEASURE} needs to know of a metric. */
    sealed interface Metric {}

    /**
     * An aggregate {@code expression} over those rows of a table or view that pass the {@code filter}.
     *
     * @param snapshotTime null unless rows of different values in this column must not be added up
     */
    record TableMetric(
            String schema,
            String table,
            String expression,
            @Nullable String filter,
            @Nullable String snapshotTime) implements Metric {}

    /** SQL over other metrics. */
    record FormulaMetric(String sql) implements Metric {}

    /** A figure that reads other periods than its own, and so more rows than a query's group holds. */
    record TimeMetric() implements Metric {}

    /** The schema of tables that a query does not qualify. */
    String defaultSchema();

    @Nullable
    SourceTable table(String schema, String name);

    /** The SQL of a view, which is bound in this same catalog. */
    default @Nullable String view(String schema, String name) {
        return null;
    }

    /** The columns that the model says tell a view's rows apart; none unless the caller sees them all unmasked. */
    default List<String> keyOfView(String schema, String name) {
        return List.of();
    }

    /** What exists inside a view that sees more than its caller; null for any other view. */
    default @Nullable Catalog inside(String view) {
        return null;
    }

    /** The stored type of a masked column on which {@code MATCHES} is allowed; null for any other column. */
    default @Nullable SourceType typeForLookup(SourceTable table, String column) {
        return null;
    }

    /** What {@code MEASURE} can name, by name. */
    default Map<String, Metric> metrics() {
        return Map.of();
    }

    /** The expression of each computed column of a table or a view, by name. */
    default Map<String, String> dimensions(SourceTable table) {
        return Map.of();
    }

    /** To suggest for an unknown table: each table's and view's own name, and how a query must spell it. */
    Map<String, String> tableNames();

    /** Whether a column of the source exists here. To ask does not count as reading it. */
    boolean shows(String schema, String table, String column);

    /** Whether a column of one of its tables is masked, and so need not have its stored type. */
    default boolean masks(SourceTable table, String column) {
        return false;
    }
}
