package dev.ambit.policy;

import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * Which rows of a table a caller sees. Each part that is present must hold.
 *
 * @param where a condition on the stored row, for every scope
 */
public record RowPolicy(
        @Nullable String deptColumn,
        @Nullable String userColumn,
        @Nullable Via via,
        @Nullable RexNode where) {
    /** Rows whose {@code column} equals the {@code key} of a row of {@code table} that the caller may see. */
    public record Via(String column, String table, String key) {}
}
