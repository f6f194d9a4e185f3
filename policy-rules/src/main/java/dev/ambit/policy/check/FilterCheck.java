package dev.ambit.policy.check;

import dev.ambit.algebra.Operators;
import dev.ambit.algebra.PolicyValue;
import dev.ambit.policy.Policies;
import dev.ambit.policy.RoleGroup;
import dev.ambit.policy.RowCondition;
import dev.ambit.policy.RowPolicy;
import dev.ambit.policy.Scope;
import dev.ambit.policy.TablePolicy;
import dev.ambit.policy.ViewPolicy;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether the rows that pass a filter in one {@link Way} are all among those that one group of the caller's roles gives. A
 * policy with a department column and a {@code where} needs both {@code dept_id = ANY (:departments)} and that condition.
 * Further tests only narrow the rows, and do no harm.
 * @param view null outside of a view that sees more
 * @param widened whether the view's {@code allRowsOf} counts, and so nothing that the roles open does
 */
record FilterCheck(
        Policies policies, RoleGroup roles, @Nullable ViewPolicy view, boolean widened) {
    boolean gives(Way way, TablePolicy policy) {
        RowPolicy rows = policy.rows();
        return (view != null || roles.isAmong(policy.grantedTo()))
                && rows.always().values().stream().allMatch(condition -> has(way, condition))
                && rows.wheres().stream().allMatch(condition -> has(way, condition))
                && rows.parents().stream().allMatch(parent -> follows(way, policy, parent))
                && (rows.isOpen() || isInScope(way, policy));
    }

    /** Whether the group has what is opened to these roles, on the rows that it gives. Null stands for everybody. */
    boolean opens(@Nullable Set<String> opening) {
        return widened ? opening == null : roles.isAmong(opening);
    }

    /** Whether the way tests that this column holds the caller's id. */
    static boolean isOwned(Way way, TablePolicy policy, @Nullable String column) {
        return way.tests().stream()
                .anyMatch(test ->
                        PolicyValue.id().equals(comparedWith(test, SqlStdOperatorTable.EQUALS, policy, column)));
    }

    private boolean has(Way way, RowCondition.Sql condition) {
        return way.tests()
                .contains(Operators.policy(condition.forOnly(roles.members()).bound()));
    }

    private boolean isInScope(Way way, TablePolicy policy) {
        RowPolicy rows = policy.rows();
        Scope scope = roles.scopeUnder(rows.scopes());
        if (scope == Scope.NONE) {
            return false;
        }
        return scope == Scope.ALL
                || !rows.isScoped()
                || (widened && view != null && view.allRowsOf().contains(policy.name()))
                || ((scope == Scope.SELF || rows.deptColumn() == null) && isOwned(way, policy, rows.userColumn()))
                || way.tests().stream()
                        .anyMatch(test ->
                                isReached(comparedWith(test, Operators.MEMBER, policy, rows.deptColumn()), scope, rows))
                || rows.also().stream().anyMatch(also -> roles.isAmong(also.roles()) && has(way, also.condition()));
    }

    /** Whether these departments reach no further than the scope, and hold no list of another group's. */
    private boolean isReached(@Nullable PolicyValue departments, Scope scope, RowPolicy rows) {
        if (departments == null || departments.source() != PolicyValue.Source.DEPARTMENTS) {
            return false;
        }
        Set<String> listing = departments.onlyRoles();
        return Scope.valueOf(departments.name()).compareTo(scope) <= 0
                && departments.rolesLeftOut().containsAll(rows.rolesWithoutList())
                && (roles.members() == null
                        || (listing != null && roles.members().containsAll(listing)));
    }

    /** A filter may leave the parent out if the group sees all of the parent's rows. */
    private boolean follows(Way way, TablePolicy policy, RowPolicy.Parent via) {
        TablePolicy parent = policies.parent(via);
        return gives(Way.ANY, parent)
                || way.links().stream()
                        .anyMatch(link -> link.column() == indexOf(policy, via.column())
                                && link.table().equals(parent.stored())
                                && link.key() == indexOf(parent, via.key())
                                && gives(link.way(), parent));
    }

    /** The value in a test of the form {@code column <operator> value}; null for any other test. */
    private static @Nullable PolicyValue comparedWith(
            RexNode test, SqlOperator operator, TablePolicy policy, @Nullable String column) {
        List<RexNode> sides = Operators.isCall(test, operator) ? ((RexCall) test).getOperands() : List.of();
        return column != null
                        && !sides.isEmpty()
                        && sides.get(0) instanceof RexInputRef input
                        && input.getIndex() == indexOf(policy, column)
                        && sides.get(1) instanceof PolicyValue value
                ? value
                : null;
    }

    private static int indexOf(TablePolicy policy, String column) {
        return policy.stored().getRowType().getFieldNames().indexOf(column);
    }
}
