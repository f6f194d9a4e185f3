package dev.ambit.policy.barrier;

import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.Closure;
import dev.ambit.algebra.Literal;
import dev.ambit.algebra.Operators;
import dev.ambit.algebra.Plans;
import dev.ambit.algebra.Trait;
import dev.ambit.policy.hazard.Hazards;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.sql.SqlKind;

/**
 * Keeps what can fail above a {@linkplain Defences.Fence#POROUS porous} fence. In Trino's SQL:
 *
 * <pre>{@code
 * before: WHERE CAST(reference AS int) > 0
 * after:  WHERE CAST(IF(rand() < 2, reference, fail('')) AS int) > 0
 * }</pre>
 *
 * <p>In the plan an anchor is {@link Operators#opaque}. The value is the same, but the planner must take the condition for a random one, and may not move such a condition below
 * a step that could repeat rows. The fence is such a step. All else passes through it, so that partitions are still pruned.
 *
 * <p>The anchor is on the call, and not on the fence's columns, since the planner can make a constant of a column. It turns
 * {@code id = 7 AND 1 / (id - 7) > 0} into {@code id = 7 AND 1 / 0 > 0}, and moves that anywhere.
 */
record Anchors(Hazards hazards) {
    /** The plan has its fences. */
    static RelNode apply(RelNode plan, Hazards hazards) {
        return JoinOrder.apply(new Anchors(hazards).in(plan));
    }

    private RelNode in(RelNode node) {
        if (Operators.isPolicyFilter(node)) {
            return node;
        }
        RelNode result = Plans.withChildren(node, this::in);
        if (node instanceof SetOp && hazards.failsItself(node)) {
            // Its inputs are converted to common types, which may overflow.
            return Plans.withInputs(result, Anchors::withOpaqueColumns);
        }
        RelNode anchored = Plans.withExpressions(
                result, node instanceof Filter || node instanceof Join ? this::inCondition : this::in);
        return node instanceof Filter filter && hazards.conditions().canFail(filter.getCondition())
                ? withGuards(filter, (Filter) anchored)
                : anchored;
    }

    /**
     * The source tests a random condition before the others, so in {@code n <> 0 AND 1 / n > 2} the anchor would undo the caller's guard.
     * Hence each safe condition that no fence puts first is repeated in front, with an anchor of its own.
     */
    private RelNode withGuards(Filter original, Filter anchored) {
        List<RexNode> conditions = new ArrayList<>();
        for (RelNode node = original;
                node instanceof Filter filter && !Operators.isPolicyFilter(node);
                node = filter.getInput()) {
            Algebra.conjuncts(filter.getCondition()).stream()
                    .filter(this::isGuard)
                    .map(guard -> Operators.opaque(in(guard)))
                    .forEach(conditions::add);
        }
        conditions.addAll(Algebra.conjuncts(anchored.getCondition()));
        return Algebra.filter(anchored.getInput(), conditions);
    }

    private boolean isGuard(RexNode condition) {
        return !hazards.conditions().canFail(condition)
                && !Trait.VOLATILE.within(condition)
                && !Plans.readsOuterRow(condition)
                && !Plans.contains(condition, RexSubQuery.class::isInstance);
    }

    /** One that only its constants can make fail is left to the gate. */
    private RexNode inCondition(RexNode condition) {
        if (condition.isA(SqlKind.AND)) {
            return Plans.withOperands(condition, this::inCondition);
        }
        return hazards.conditions().canFail(condition) ? in(condition) : condition;
    }

    /** Literals after the first operand stay, so that a pattern is still compiled once, and a list is still a list of constants. */
    private RexNode in(RexNode expression) {
        RexNode result = Plans.withOperands(expression, this::in);
        if (!hazards.needsAnchor(result)) {
            return result;
        }
        RexCall call = (RexCall) result;
        List<RexNode> operands = new ArrayList<>();
        for (RexNode operand : call.getOperands()) {
            operands.add(operand instanceof Literal && !operands.isEmpty() ? operand : anchored(operand));
        }
        return call.clone(call.getType(), operands);
    }

    private static RexNode anchored(RexNode operand) {
        RexSubQuery subquery = Closure.subquery(operand);
        if (subquery != null && subquery.isA(SqlKind.MULTISET_QUERY_CONSTRUCTOR)) {
            RexNode rows = subquery.clone(withOpaqueColumns(subquery.rel));
            return Closure.of((RexSubQuery) rows, Closure.outerValues(operand));
        }
        return Trait.LAMBDA.of(operand) ? operand : Operators.opaque(operand);
    }

    private static RelNode withOpaqueColumns(RelNode rows) {
        return Algebra.project(
                rows, Algebra.columns(rows).stream().map(Operators::opaque).toList(), rows.getRowType());
    }
}
