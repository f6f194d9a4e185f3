package dev.ambit.policy;

import com.google.common.collect.Maps;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * Which rows of a table a caller sees. Each part that is present must hold.
 *
 * @param where a condition on the stored row, for every scope
 * @param scopes the scope that a role has on this table in place of its own
 */
public record RowPolicy(
        @Nullable String deptColumn,
        @Nullable String userColumn,
        @Nullable Via via,
        @Nullable RexNode where,
        Map<String, Scope> scopes) {
    public RowPolicy(
            @Nullable String deptColumn, @Nullable String userColumn, @Nullable Via via, @Nullable RexNode where) {
        this(deptColumn, userColumn, via, where, Map.of());
    }

    /** Another scope replaces all that a role reaches, its list of departments too. */
    public Set<String> rolesWithoutList() {
        return Set.copyOf(
                Maps.filterValues(scopes, scope -> scope != Scope.CUSTOM).keySet());
    }
    /** Rows whose {@code column} equals the {@code key} of a row of {@code table} that the caller may see. */
    public record Via(String column, String table, String key) {}
}
