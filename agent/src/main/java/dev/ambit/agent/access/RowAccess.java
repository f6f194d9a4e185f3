package dev.ambit.agent.access;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Which rows of a table a caller sees: those that pass each part that is present.
 *
 * @param condition a digest of the policy's {@code where}, with the caller's values that it names
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record RowAccess(
        @Nullable Reach reach,
        @Nullable Parent parent,
        @Nullable String condition) {
    static final RowAccess ALL = new RowAccess(null, null, null);
    static final RowAccess NONE = new RowAccess(new Reach(null, Set.of(), null), null, null);

    /** The rows of some departments, and those that the caller owns. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record Reach(
            @Nullable String deptColumn,
            Set<String> departments,
            @Nullable Ownership own) {
        private boolean covers(Reach earlier) {
            return Ownership.covers(own, earlier.own)
                    && departments.containsAll(earlier.departments)
                    && (earlier.departments.isEmpty() || Objects.equals(deptColumn, earlier.deptColumn));
        }

        private boolean reachesNothing() {
            return departments.isEmpty() && own == null;
        }
    }

    /** The rows whose {@code column} equals the {@code key} of one of these {@code rows} of another table. */
    public record Parent(String column, List<String> table, String key, RowAccess rows) {
        private boolean covers(Parent earlier) {
            return column.equals(earlier.column)
                    && table.equals(earlier.table)
                    && key.equals(earlier.key)
                    && rows.covers(earlier.rows);
        }
    }

    /** Whether this surely shows every row that {@code earlier} did. No two different conditions are compared. */
    boolean covers(RowAccess earlier) {
        return (earlier.reach != null && earlier.reach.reachesNothing())
                || ((reach == null || (earlier.reach != null && reach.covers(earlier.reach)))
                        && (parent == null || (earlier.parent != null && parent.covers(earlier.parent)))
                        && (condition == null || condition.equals(earlier.condition)));
    }
}
