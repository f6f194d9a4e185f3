package dev.ambit.policy.check;

import static java.util.Objects.requireNonNull;

import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.Operators;
import dev.ambit.algebra.PolicyValue;
import dev.ambit.policy.Policies;
import dev.ambit.policy.RowPolicy;
import dev.ambit.policy.Scope;
import dev.ambit.policy.TablePolicy;
import java.util.List;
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
import org.jspecify.annotations.Nullable;

/** Tells whether a scan's filter has every part that its policy asks of one scope. */
record FilterCheck(Policies policies, Scope scope) {
    /** The node is a scan, with or without a policy filter on it. */
    boolean isFiltered(RelNode node, TablePolicy policy) {
        List<RexNode> parts = Operators.isPolicyFilter(node)
                ? Algebra.conjuncts(
                        ((RexCall) ((Filter) node).getCondition()).getOperands().get(0))
                : List.of();
        return suffice(parts, node.getRowType().getFieldNames(), policy.rows());
    }

    private boolean suffice(List<RexNode> parts, List<String> columns, @Nullable RowPolicy rows) {
        if (rows == null || parts.stream().anyMatch(part -> part instanceof RexLiteral && part.isAlwaysFalse())) {
            return true;
        }
        boolean own = has(parts, SqlStdOperatorTable.EQUALS, columns.indexOf(rows.userColumn()), PolicyValue.id());
        boolean department =
                has(parts, Operators.MEMBER, columns.indexOf(rows.deptColumn()), PolicyValue.departments());
        boolean unscoped = rows.deptColumn() == null && rows.userColumn() == null;
        boolean scoped = switch (scope) {
            case ALL -> true;
            case DEPT_AND_SUB, DEPT -> unscoped || (rows.deptColumn() == null ? own : department);
            case SELF -> unscoped || own;
            case NONE -> false;
        };
        return scoped
                && (rows.where() == null || parts.containsAll(Algebra.conjuncts(rows.where())))
                && (rows.via() == null || followsVia(parts, columns, rows.via()));
    }

    private static boolean has(List<RexNode> parts, SqlOperator operator, int column, PolicyValue value) {
        return parts.stream()
                .filter(part -> Operators.isCall(part, operator))
                .map(part -> ((RexCall) part).getOperands())
                .anyMatch(operands ->
                        isColumn(operands.get(0), column) && operands.get(1).equals(value));
    }

    private boolean followsVia(List<RexNode> parts, List<String> columns, RowPolicy.Via via) {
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
        // No condition is needed if the parent could do without one too.
        return suffice(List.of(), parentColumns, parent.rows());
    }

    private static boolean isColumn(RexNode expression, int index) {
        return expression instanceof RexInputRef column && column.getIndex() == index;
    }
}
