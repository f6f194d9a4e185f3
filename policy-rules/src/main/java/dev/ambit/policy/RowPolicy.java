package dev.ambit.policy;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import com.google.common.collect.Streams;
import dev.ambit.algebra.Plans;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What the model says of a table's rows. A row shows if every {@code always} and all {@code wheres} hold, and its {@code parent}
 * shows, and the scope or any {@code also} reaches it. {@link Access#rowsOf} says what that comes to for a caller.
 *
 * @param always the model's conditions for all tables that apply to this one, by name
 * @param scopes the scope that a role has on this table in place of its own
 */
public record RowPolicy(
        @Nullable String deptColumn,
        @Nullable String userColumn,
        @Nullable Parent parent,
        List<RowCondition.Sql> wheres,
        List<Also> also,
        Map<String, RowCondition.Sql> always,
        Map<String, Scope> scopes) {
    /** A row shows only if its {@code column} equals the {@code key} of a row of {@code table} that shows. */
    public record Parent(String column, String table, String key) {}

    /** A condition that adds rows to the scope of these {@code roles}, or of any role if they are null. */
    public record Also(RowCondition.Sql condition, @Nullable Set<String> roles) {}

    /** Every caller sees every row, even one who has no role. */
    public static final RowPolicy OPEN = new RowPolicy(null, null, null);

    public RowPolicy(@Nullable String deptColumn, @Nullable String userColumn, @Nullable Parent parent) {
        this(deptColumn, userColumn, parent, List.of(), List.of(), Map.of(), Map.of());
    }

    /** Whether the table has no rule of its own, and so shows to all, even without a role, what {@code always} leaves. */
    public boolean isOpen() {
        return !isScoped() && parent == null && wheres.isEmpty();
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

    /** The {@link #parent}, if there is one. */
    public List<Parent> parents() {
        return Stream.ofNullable(parent).toList();
    }

    /** The same policy on a table whose columns stand elsewhere. */
    public RowPolicy renumbered(IntUnaryOperator place) {
        UnaryOperator<RowCondition.Sql> moved =
                sql -> new RowCondition.Sql(sql.text(), Plans.renumbered(sql.bound(), place));
        return new RowPolicy(
                deptColumn,
                userColumn,
                parent,
                wheres.stream().map(moved).toList(),
                also.stream()
                        .map(each -> new Also(moved.apply(each.condition()), each.roles()))
                        .toList(),
                ImmutableMap.copyOf(Maps.transformValues(always, moved::apply)),
                scopes);
    }

    /** All the model's own SQL on these rows, whomever it applies to. */
    public List<RowCondition.Sql> conditions() {
        return Streams.concat(
                        always.values().stream(), wheres.stream(), also.stream().map(Also::condition))
                .toList();
    }

    /**
     * The roles whose list of departments does not count on this table, since it gives them another scope, which replaces all
     * that they reach.
     */
    public Set<String> rolesWithoutList() {
        return Set.copyOf(
                Maps.filterValues(scopes, scope -> scope != Scope.CUSTOM).keySet());
    }
}
