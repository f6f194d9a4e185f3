package dev.ambit.policy;

import dev.ambit.algebra.Mask;
import dev.ambit.algebra.PolicyValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What one {@link RoleGroup} gives by itself. This is the one place that gives scopes and roles their meaning.
 *
 * @param view null outside of a view that sees more
 * @param everyMask whether masks apply even where the roles clear them
 * @param widened whether this is the group as a view's {@code allRowsOf} frees it of its scope. What a role opens stays on the rows
 *     of that role, so the widened group has only what everybody has, and stands beside the group as it is
 */
record GroupAccess(
        Policies policies, RoleGroup roles, @Nullable ViewPolicy view, boolean everyMask, boolean widened) {
    private static final ColumnAccess WITHHELD =
            new ColumnAccess.Masked(new Mask.Null(), null, RowCondition.NEVER, RowCondition.ALWAYS, false, true);

    boolean sees(TablePolicy table) {
        return view != null || roles.isAmong(table.grantedTo());
    }

    RowCondition rowsOf(TablePolicy table) {
        RowPolicy rows = table.rows();
        Scope scope = scopeOn(table);
        if (!sees(table) || (scope == Scope.NONE && !rows.isOpen())) {
            return RowCondition.NEVER;
        }
        List<RowCondition> parts = new ArrayList<>();
        rows.always().values().forEach(condition -> parts.add(condition.forOnly(roles.members())));
        if (scope != Scope.ALL && rows.isScoped()) {
            parts.add(reached(rows, scope));
        }
        for (RowPolicy.Parent parent : rows.parents()) {
            RowCondition parentRows = rowsOf(policies.parent(parent));
            // A parent that shows all its rows hides no child, not even one that has lost its parent.
            if (!parentRows.equals(RowCondition.ALWAYS)) {
                parts.add(new RowCondition.Via(parent.column(), parent.table(), parent.key(), parentRows));
            }
        }
        rows.wheres().forEach(condition -> parts.add(condition.forOnly(roles.members())));
        return RowSets.all(parts);
    }

    ColumnAccess column(TablePolicy table, String column) {
        if (view != null && view.sees().containsEntry(table.name(), column)) {
            return ColumnAccess.CLEAR;
        } else if (table.hidden().contains(column)
                || !opens(table.columnGrants().get(column))) {
            return ColumnAccess.HIDDEN;
        } else if (table.isGeneratedFrom(column, input -> !column(table, input).equals(ColumnAccess.CLEAR))) {
            return WITHHELD;
        }
        ColumnMask mask = table.masks().get(column);
        if (mask == null || (!everyMask && opens(mask.clearFor()))) {
            return ColumnAccess.CLEAR;
        }
        String owner = everyMask ? null : mask.ownerColumn();
        return new ColumnAccess.Masked(
                mask.mask(),
                mask.expression(),
                owner == null ? RowCondition.NEVER : new RowCondition.OwnedBy(owner),
                RowCondition.ALWAYS,
                mask.displayOnly(),
                false);
    }

    boolean mayLookUp(TablePolicy table, String column) {
        ColumnMask mask = table.masks().get(column);
        return mask != null
                && roles.isAmong(mask.lookupFor())
                && !column(table, column).equals(ColumnAccess.HIDDEN);
    }

    /** A view frees a table of the scope only for those who have one: without a role it gives nothing. */
    Scope scopeOn(TablePolicy table) {
        Scope own = sees(table) ? roles.scopeUnder(table.rows().scopes()) : Scope.NONE;
        return own != Scope.NONE && widened && view != null && view.allRowsOf().contains(table.name())
                ? Scope.ALL
                : own;
    }

    /**
     * The scope to name when the caller is told why a table's rows are limited. It is SELF if rows go only by their owner, the
     * parent's scope if they only follow a parent, and ALL if no scope limits them.
     */
    Scope scopeBehind(TablePolicy table) {
        RowPolicy rows = table.rows();
        Scope scope = scopeOn(table);
        if (rows.isOpen() && sees(table)) {
            return Scope.ALL;
        } else if (rows.deptColumn() != null || scope == Scope.NONE) {
            return scope;
        } else if (rows.userColumn() != null) {
            return scope == Scope.ALL ? scope : Scope.SELF;
        }
        return rows.parent() == null ? Scope.ALL : scopeBehind(policies.parent(rows.parent()));
    }

    /**
     * The rows that a scope reaches, and those that {@code also} adds. SELF reaches the caller's own rows, and only those
     * departments that a role lists. A table with no department column goes by its owner column under any scope.
     */
    private RowCondition reached(RowPolicy rows, Scope scope) {
        List<RowCondition> ways = new ArrayList<>();
        if (rows.userColumn() != null && (scope == Scope.SELF || rows.deptColumn() == null)) {
            ways.add(new RowCondition.OwnedBy(rows.userColumn()));
        }
        if (rows.deptColumn() != null && (scope != Scope.SELF || roles.hasLists())) {
            PolicyValue departments = PolicyValue.departments(scope.name(), rows.rolesWithoutList());
            ways.add(new RowCondition.InDepartments(rows.deptColumn(), departments.forOnly(listing())));
        }
        for (RowPolicy.Also also : rows.also()) {
            if (roles.isAmong(also.roles())) {
                ways.add(also.condition().forOnly(roles.members()));
            }
        }
        return RowSets.union(ways);
    }

    /** Whether the group has what is opened to these roles. Null stands for everybody. */
    private boolean opens(@Nullable Set<String> opening) {
        return opening == null || (!widened && roles.isAmong(opening));
    }

    /** The roles whose lists of departments count. Groups that have no list all say so alike, so that theirs can be merged. */
    private @Nullable Set<String> listing() {
        return roles.members() == null || roles.hasLists() ? roles.members() : Set.of();
    }
}
