package dev.ambit.policy.check;

import static java.util.Objects.requireNonNull;

import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.Operators;
import dev.ambit.algebra.PolicyValue;
import dev.ambit.policy.Access;
import dev.ambit.policy.Policies;
import dev.ambit.policy.RowCondition;
import dev.ambit.policy.RowPolicy;
import dev.ambit.policy.Scope;
import dev.ambit.policy.TablePolicy;
import java.util.List;
import java.util.function.Predicate;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

/**
 * Tells whether a scan's filter has every part that its policy asks of one kind of caller. A policy with a department
 * column and a {@code where} needs both {@code dept_id = ANY (:departments)} and that condition. Further parts only
 * narrow the rows, and do no harm.
 */
record FilterCheck(Policies policies, Access.Kind kind) {
    /** The node is a scan, with or without a policy filter on it. */
    boolean isFiltered(RelNode node, TablePolicy policy) {
        if (policy.computation().leavesRowsOut() && !Operators.isPolicyFilter(node)) {
            return false;
        }
        List<RexNode> parts = Operators.isPolicyFilter(node)
                ? Algebra.conjuncts(
                        ((RexCall) ((Filter) node).getCondition()).getOperands().get(0))
                : List.of();
        return suffice(parts, node.getRowType().getFieldNames(), policy);
    }

    private boolean suffice(List<RexNode> parts, List<String> columns, TablePolicy policy) {
        RowPolicy rows = policy.rows();
        if (parts.stream().anyMatch(part -> part instanceof RexLiteral && part.isAlwaysFalse())) {
            return true;
        }
        if (!kind.isAmong(policy.grantedTo())) {
            return false;
        }
        return rows.isOpen()
                || (isScoped(parts, columns, rows)
                        && rows.required().stream().allMatch(required -> has(parts, columns, required)));
    }

    /** A kind of condition that this check does not know is never met. */
    private boolean has(List<RexNode> parts, List<String> columns, RowCondition required) {
        return required instanceof RowCondition.Sql sql
                ? parts.containsAll(Algebra.conjuncts(sql.bound()))
                : required instanceof RowCondition.Via via && followsVia(parts, columns, via);
    }

    /**
     * Whether one of the parts is a test that the caller's scope allows, or an {@code OR} of nothing but such tests.
     */
    private boolean isScoped(List<RexNode> parts, List<String> columns, RowPolicy rows) {
        Scope scope = kind.scopeUnder(rows.scopes());
        if (scope == Scope.NONE || scope == Scope.ALL || (rows.deptColumn() == null && rows.userColumn() == null)) {
            return scope != Scope.NONE;
        }
        PolicyValue departments = PolicyValue.departments(scope.name(), rows.rolesWithoutList());
        Predicate<RexNode> isAllowed = test -> is(
                        test, Operators.MEMBER, columns.indexOf(rows.deptColumn()), departments)
                || ((scope == Scope.SELF || rows.deptColumn() == null)
                        && is(test, SqlStdOperatorTable.EQUALS, columns.indexOf(rows.userColumn()), PolicyValue.id()));
        return parts.stream()
                .anyMatch(part -> part.isA(SqlKind.OR)
                        ? ((RexCall) part).getOperands().stream().allMatch(isAllowed)
                        : isAllowed.test(part));
    }

    private static boolean is(RexNode test, SqlOperator operator, int column, PolicyValue value) {
        return Operators.isCall(test, operator)
                && isColumn(((RexCall) test).getOperands().get(0), column)
                && ((RexCall) test).getOperands().get(1).equals(value);
    }

    private boolean followsVia(List<RexNode> parts, List<String> columns, RowCondition.Via via) {
        TablePolicy parent = requireNonNull(policies.table(via.table()));
        List<String> parentColumns = parent.stored().getRowType().getFieldNames();
        for (RexNode part : parts) {
            if (part instanceof RexSubQuery in
                    && in.isA(SqlKind.IN)
                    && isColumn(in.getOperands().get(0), columns.indexOf(via.column()))
                    && in.rel instanceof Project keys
                    && isColumn(keys.getProjects().get(0), parentColumns.indexOf(via.key()))
                    && Operators.isPolicyFilter(keys.getInput())
                    && keys.getInput().getInput(0) instanceof TableScan scan
                    && scan.getTable().equals(parent.stored())) {
                return isFiltered(keys.getInput(), parent);
            }
        }
        // The filter may leave the parent out if the caller sees all of the parent's rows.
        return suffice(List.of(), parentColumns, parent);
    }

    private static boolean isColumn(RexNode expression, int index) {
        return expression instanceof RexInputRef column && column.getIndex() == index;
    }
}
