package dev.ambit.policy.check;

import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.Operators;
import dev.ambit.algebra.Plans;
import dev.ambit.algebra.Trait;
import dev.ambit.algebra.VisibleKey;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.sql.SqlKind;

/**
 * Requires a join for each {@code via} that is marked {@link Operators#JOINED}, and that the source therefore does not
 * test. The join must drop the hidden rows before anything counts, limits or fences them.
 *
 * <pre>{@code
 * passes:  orders o LEFT JOIN order_items i ON i.order_id = o.id
 * refused: order_items i LEFT JOIN orders o ON i.order_id = o.id  -- hidden items are kept
 * }</pre>
 */
final class JoinedCheck {
    /** The rows include hidden ones, until a join finds their {@code column} among these {@code keys}. */
    private record Debt(int column, VisibleKey keys) {}

    private JoinedCheck() {}

    static void require(RelNode plan) {
        requireNone(debts(plan));
    }

    /** A policy filter's condition, with the parts that this check answers for in their plain form. */
    static RexNode inFull(Filter policyFilter) {
        return Operators.policy(Algebra.and(parts(policyFilter).stream()
                .map(part -> isJoined(part) ? operand(part) : part)
                .toList()));
    }

    private static List<Debt> debts(RelNode node) {
        if (Operators.isPolicyFilter(node)) {
            return parts((Filter) node).stream()
                    .filter(JoinedCheck::isJoined)
                    .map(part -> debt(operand(part)))
                    .toList();
        }
        Plans.expressions(node).forEach(expression -> Plans.forEachSubquery(expression, JoinedCheck::require));
        List<Debt> debts = new ArrayList<>();
        int start = 0;
        for (RelNode input : node.getInputs()) {
            for (Debt debt : debts(input)) {
                debts.add(new Debt(start + debt.column(), debt.keys()));
            }
            start += Algebra.width(input);
        }
        return debts.isEmpty() ? debts : leftAfter(node, debts);
    }

    private static List<Debt> leftAfter(RelNode node, List<Debt> debts) {
        if (node instanceof Filter || (node instanceof Join join && join.getJoinType() == JoinRelType.INNER)) {
            return debts.stream().filter(debt -> !settles(node, debt)).toList();
        } else if (node instanceof Join join && join.getJoinType() == JoinRelType.LEFT) {
            int leftWidth = Algebra.width(join.getLeft());
            requireNone(debts.stream()
                    .filter(debt -> debt.column() >= leftWidth && !settles(node, debt))
                    .toList());
            return debts.stream().filter(debt -> debt.column() < leftWidth).toList();
        } else if (node instanceof Project project
                && project.getProjects().stream().noneMatch(Trait.WINDOW::within)) {
            return debts.stream().map(debt -> passedOn(project, debt)).toList();
        }
        throw unsettled();
    }

    private static boolean settles(RelNode node, Debt debt) {
        return Algebra.conjuncts(Plans.expressions(node).get(0)).stream()
                .filter(conjunct -> Trait.EQUALITY.of(conjunct) && Trait.TOTAL.of(conjunct))
                .map(equality -> columns(((RexCall) equality).getOperands()))
                .filter(sides -> sides.contains(debt.column()) && !sides.contains(-1))
                .map(sides -> sides.get(1 - sides.indexOf(debt.column())))
                .anyMatch(other -> debt.keys().equals(VisibleKey.ofInput(node, other)));
    }

    private static Debt passedOn(Project project, Debt debt) {
        int place = columns(project.getProjects()).indexOf(debt.column());
        if (place < 0) {
            throw unsettled();
        }
        return new Debt(place, debt.keys());
    }

    private static Debt debt(RexNode condition) {
        if (condition instanceof RexSubQuery via
                && via.isA(SqlKind.IN)
                && via.getOperands().get(0) instanceof RexInputRef column) {
            VisibleKey keys = VisibleKey.of(via.rel, 0);
            if (keys != null) {
                return new Debt(column.getIndex(), keys);
            }
        }
        throw unsettled();
    }

    /** -1 for a value that is not a plain column. */
    private static List<Integer> columns(List<RexNode> values) {
        return values.stream()
                .map(value -> value instanceof RexInputRef column ? column.getIndex() : -1)
                .toList();
    }

    private static List<RexNode> parts(Filter policyFilter) {
        return Algebra.conjuncts(operand(policyFilter.getCondition()));
    }

    private static boolean isJoined(RexNode part) {
        return Operators.isCall(part, Operators.JOINED);
    }

    private static RexNode operand(RexNode call) {
        return ((RexCall) call).getOperands().get(0);
    }

    private static void requireNone(List<Debt> debts) {
        if (!debts.isEmpty()) {
            throw unsettled();
        }
    }

    private static RuntimeException unsettled() {
        return PlanCheck.fault("a row filter is left to a join that does not enforce it");
    }
}
