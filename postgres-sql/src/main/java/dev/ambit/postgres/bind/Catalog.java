package dev.ambit.postgres.bind;

import dev.ambit.algebra.SourceTable;
import dev.ambit.algebra.SourceType;
import dev.ambit.postgres.allow.AddedCast;
import dev.ambit.postgres.allow.Allowlist;
import dev.ambit.postgres.form.SuppliedMap;
import dev.ambit.postgres.form.SuppliedTable;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What exists for the binder. Whatever is hidden from a caller is simply not in theirs. */
public interface Catalog {
    /** An aggregate {@code expression} over those rows of a table or view that pass the {@code filter}. */
    record Metric(
            String schema,
            String table,
            String expression,
            @Nullable String filter) {}
    /** The SQL of an expression that stands for a call. In it the arguments are {@code a}, {@code b} and {@code c}, and the map is {@code map}. */
    record Macro(String sql, @Nullable SuppliedMap map) {
        public Macro(String sql) {
            this(sql, null);
        }
    }

    /** The schema of tables that a query does not qualify. */
    String defaultSchema();

    @Nullable
    SourceTable table(String schema, String name);

    /** The SQL of a view, which is bound in this same catalog. */
    default @Nullable String view(String schema, String name) {
        return null;
    }

    /** A table that is not the source's. It counts only where there is no table or view of its name. */
    default @Nullable SuppliedTable suppliedTable(String schema, String name) {
        return null;
    }

    /** What {@code MEASURE} can name, by name. */
    default Map<String, Metric> metrics() {
        return Map.of();
    }

    /** To suggest for an unknown table: each table's and view's own name, and how a query must spell it. */
    Map<String, String> tableNames();

    /** A type beyond PostgreSQL's own that a cast may name, such as a visible column's enum; else null. */
    @Nullable
    SourceType type(String schema, String name);

    Allowlist allowlist();

    /** The casts that the source has beyond PostgreSQL's own. */
    default List<AddedCast> addedCasts() {
        return List.of();
    }

    /** The source's major version, where PostgreSQL's rules for names have changed. */
    int serverVersion();

    /**
     * What stands for a call that the catalog answers by itself; else null.
     * A cast to {@code regclass} calls "regclass in", and its name comes from "regclass out".
     *
     * @param constants for each argument, its text if it is a string literal
     */
    default @Nullable Macro macro(String name, List<@Nullable String> constants) {
        return null;
    }

    /** The name that may stand before a table's schema, if any. */
    default @Nullable String database() {
        return null;
    }
}
