package dev.ambit.internal.model;

import dev.ambit.policy.ColumnMask;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One entry under {@code tables}, as written. The planner checks it against the source.
 *
 * @param rows null for {@code "all"}
 * @param only null unless the entry lists the columns to show
 */
public record TableModel(
        String name,
        @Nullable Rows rows,
        @Nullable List<String> only,
        List<String> except,
        Map<String, ColumnMask> masks) {

    /** The parts of {@code rows}, of which at least one is present and all must hold. */
    public record Rows(
            @Nullable String deptColumn,
            @Nullable String userColumn,
            @Nullable Via via,
            @Nullable String where) {}

    /** Rows whose {@code column} equals the {@code key} of a row of {@code table} that the caller may see. */
    public record Via(String column, String table, String key) {}
}
