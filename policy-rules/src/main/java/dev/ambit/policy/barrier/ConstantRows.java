package dev.ambit.policy.barrier;

import dev.ambit.algebra.Closure;
import dev.ambit.algebra.CommonTableScan;
import dev.ambit.algebra.Family;
import dev.ambit.algebra.Plans;
import dev.ambit.algebra.Rows;
import dev.ambit.algebra.SourceType;
import dev.ambit.policy.hazard.CommonTables;
import dev.ambit.policy.hazard.Conditions;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/**
 * Copies the constants of a one-row table into the conditions that read them.
 *
 * <pre>{@code
 * WITH params AS (SELECT current_date - 7 AS since)
 * before: SELECT id FROM orders, params WHERE <policy> AND order_date >= since
 * after:  SELECT id FROM orders, params WHERE <policy> AND order_date >= current_date - 7
 * }</pre>
 *
 * <p>This is only for speed. {@code params} can fail, so it cannot share a fence with {@code orders}, and the condition
 * would stay outside while every visible order is read. Once it compares with a constant, the gate covers it, and it
 * goes inside. {@code (SELECT since FROM params)} is replaced in the same way.
 */
final class ConstantRows {
    private ConstantRows() {}

    static JoinGroup inline(JoinGroup joinGroup, CommonTables commonTables) {
        return new JoinGroup(
                joinGroup.inputs(),
                joinGroup.conjuncts().stream()
                        .map(conjunct -> inline(conjunct, joinGroup, commonTables))
                        .toList());
    }

    private static RexNode inline(RexNode expression, JoinGroup joinGroup, CommonTables commonTables) {
        RexNode constant = null;
        if (expression instanceof RexInputRef column) {
            int input = joinGroup.inputOf(column.getIndex());
            constant = valueOf(joinGroup.inputs().get(input), column.getIndex() - joinGroup.start(input), commonTables);
        } else if (expression instanceof RexSubQuery subquery && subquery.isA(SqlKind.SCALAR_QUERY)) {
            constant = valueOf(subquery.rel, 0, commonTables);
        } else if (!Closure.outerValues(expression).isEmpty()) {
            return expression;
        }
        return constant == null
                ? Plans.withOperands(expression, operand -> inline(operand, joinGroup, commonTables))
                : constant;
    }

    /** Null unless the node has exactly one row, and the column is a constant. */
    private static @Nullable RexNode valueOf(RelNode node, int column, CommonTables commonTables) {
        if (node instanceof CommonTableScan scan && !commonTables.table(scan).recursive()) {
            return valueOf(commonTables.plan(scan), column, commonTables);
        } else if (!(node instanceof Project project) || Pushdown.computesAcrossRows(project)) {
            return null;
        } else if (project.getProjects().get(column) instanceof RexInputRef plain) {
            return valueOf(project.getInput(), plain.getIndex(), commonTables);
        } else {
            RexNode value = project.getProjects().get(column);
            return project.getInput() instanceof Rows rows && rows.count() == 1 && keepsItsMeaning(value)
                    ? value
                    : null;
        }
    }

    /**
     * Whether a value means the same once it is copied into a condition. An untyped literal or a parameter would take
     * its type from the new place, and a row would be compared field by field.
     */
    private static boolean keepsItsMeaning(RexNode value) {
        Family family = SourceType.of(value).family();
        return Conditions.isConstant(value) && family != Family.UNTYPED && family != Family.NONE;
    }
}
