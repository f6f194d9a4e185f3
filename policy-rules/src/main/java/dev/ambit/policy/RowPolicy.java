package dev.ambit.policy;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the model says of a table's rows. {@link Access#rowsOf} says what that comes to for a caller.
 *
 * @param required the conditions that hold under every scope: {@link RowCondition.Via} and {@link RowCondition.Sql}
 * @param scopes the scope that a role has on this table in place of its own
 */
public record RowPolicy(
        @Nullable String deptColumn,
        @Nullable String userColumn,
        List<RowCondition> required,
        Map<String, Scope> scopes) {
    /** Every caller sees every row, even one who has no role. */
    public static final RowPolicy OPEN = new RowPolicy(null, null, List.of());

    public RowPolicy(@Nullable String deptColumn, @Nullable String userColumn, List<RowCondition> required) {
        this(deptColumn, userColumn, required, Map.of());
    }

    public boolean isOpen() {
        return !isScoped() && required.isEmpty();
    }

    /** Whether a caller's scope decides which rows they see. */
    public boolean isScoped() {
        return deptColumn != null || userColumn != null;
    }

    /** The columns that a scope is tested on. */
    public List<String> scopeColumns() {
        return Stream.concat(Stream.ofNullable(deptColumn), Stream.ofNullable(userColumn))
                .toList();
    }

    /** The ways to the tables that this one follows. */
    public List<RowCondition.Via> vias() {
        return ImmutableList.copyOf(Iterables.filter(required, RowCondition.Via.class));
    }

    /** The model's own conditions. */
    public List<RowCondition.Sql> wheres() {
        return ImmutableList.copyOf(Iterables.filter(required, RowCondition.Sql.class));
    }

    /**
     * The roles whose list of departments does not count on this table, since it gives them another scope, which
     * replaces all that they reach.
     */
    public Set<String> rolesWithoutList() {
        return Set.copyOf(
                Maps.filterValues(scopes, scope -> scope != Scope.CUSTOM).keySet());
    }
}
