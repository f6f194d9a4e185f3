package dev.ambit.policy.barrier;

import dev.ambit.algebra.Defences;
import dev.ambit.algebra.Gate;
import dev.ambit.algebra.Operators;
import dev.ambit.algebra.Plans;
import dev.ambit.algebra.Shuffle;
import dev.ambit.algebra.Trait;
import dev.ambit.algebra.With;
import dev.ambit.policy.hazard.Conditions;
import dev.ambit.policy.hazard.Hazards;
import dev.ambit.policy.hazard.Statistics;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rex.RexNode;

/**
 * Rewrites a plan that has its row filters, so that no error can depend on a hidden row. The steps are {@link #shield},
 * {@link #fence}, {@link ParentJoins}, {@link Anchors} and {@link #gate}, in that order. The package's comment defines these words.
 */
public final class Barriers {
    private Barriers() {}

    /**
     * Shields, fences and gates a plan. One without a policy filter hides no rows, and needs none of that. Each sealed view
     * is protected separately, even if the plan around it has no filter.
     */
    public static RelNode protect(RelNode whole, Defences defences) {
        RelNode plan = Plans.withSealedViews(whole, view -> view.withPlan(protect(view.plan(), defences)));
        List<RelNode> nodes = new ArrayList<>();
        Plans.forEachCallerNode(plan, nodes::add);
        if (nodes.stream().noneMatch(node -> Hazards.hidesRows(node, defences))) {
            return narrowShuffles(plan, defences);
        }
        RelNode fenced = fence(shield(plan), defences);
        if (defences.fence() == Defences.Fence.STREAMING) {
            fenced = ParentJoins.apply(fenced);
        }
        RelNode anchored = defences.needsAnchors() ? Anchors.apply(fenced, new Hazards(fenced, defences)) : fenced;
        return defences.hasGate() ? gate(anchored) : anchored;
    }

    /**
     * Wraps the columns under an operator that can fail and that the source's planner tries on its statistics.
     *
     * <pre>{@code
     * before: WHERE status LIKE 'pa%\'
     * after:  WHERE (CASE WHEN (SELECT TRUE) THEN status END) LIKE 'pa%\'
     * }</pre>
     *
     * <p>This pattern is malformed, but fails only on a value that begins with "pa". To estimate a row count, the
     * planner tries it on sample values of the whole column, even through a fence. Without the shield, the error would
     * tell the caller that some hidden value begins so.
     */
    public static RelNode shield(RelNode node) {
        return Operators.isPolicyFilter(node)
                ? node
                : Plans.withExpressions(Plans.withChildren(node, Barriers::shield), Barriers::shieldOperands);
    }

    /**
     * Fences each largest safe part of the plan that holds a policy filter.
     *
     * <pre>{@code
     * before: SELECT id FROM orders WHERE <policy> AND id = 7 AND reference::int > 0
     * after:  SELECT id FROM (SELECT id, reference FROM orders WHERE <policy> AND id = 7 OFFSET '0') o
     *         WHERE reference::int > 0
     * }</pre>
     *
     * <p>Without the fence, the cast could run before the policy, and its error would quote a hidden order's reference.
     * A plan in which nothing can fail needs no fence.
     */
    public static RelNode fence(RelNode plan, Defences defences) {
        Hazards hazards = new Hazards(plan, defences);
        // A common table that nothing reads never runs, and a fence around the whole body could lose its order.
        List<RelNode> live = new ArrayList<>();
        Plans.forEachLiveNode(plan, live::add);
        if (live.stream().noneMatch(node -> !(node instanceof With) && hazards.canFail(node))) {
            return narrowShuffles(plan, defences);
        }
        RelNode prepared = defences.hasGate() ? Precomputation.apply(plan, hazards) : plan;
        if (defences.fence() == Defences.Fence.STREAMING) {
            prepared = OuterKeys.apply(prepared, new Hazards(prepared, defences));
        }
        return Placement.withFences(new Hazards(prepared, defences)).place(prepared);
    }

    /**
     * Has the source evaluate, before it reads any row, the constants that can fail and that conditions compare with.
     *
     * <pre>{@code
     * before: SELECT id FROM orders WHERE <policy> AND order_date >= current_date - 7
     * after:  SELECT id FROM orders WHERE <policy> AND order_date >= current_date - 7
     *         OFFSET (0 * num_nulls(current_date - 7))
     * }</pre>
     *
     * <p>Date arithmetic can overflow, so by rights this condition belongs outside a fence, where it could use no
     * index. But to simply leave such constants beside the policy would leak, since the source may evaluate one only
     * when a row needs it:
     *
     * <pre>{@code
     * WHERE <policy> AND id = 2008 AND (amount > 500 OR current_date + 2147483647 IS NULL)
     * }</pre>
     *
     * <p>If the policy runs last, this fails just when the hidden order 2008 has an amount of 500 or less. With the
     * gate it always fails, and so tells nothing. The offset is always zero: it is only a place that the source
     * evaluates first.
     *
     * <p>For the same reason the gate also computes the tables that {@link Precomputation} has made.
     */
    public static RelNode gate(RelNode plan) {
        Conditions conditions = new Hazards(plan, Defences.ALL).conditions();
        Set<RexNode> constants = new LinkedHashSet<>();
        Plans.forEachLiveNode(plan, node -> {
            if (node instanceof Filter || node instanceof Join) {
                conditions.forEachGated(Plans.expressions(node).get(0), constants::add);
            }
        });
        return constants.isEmpty() && With.computedFirst(plan).isEmpty()
                ? plan
                : new Gate(plan, List.copyOf(constants));
    }

    /** For a plan that needs no fence. The source moves no condition into a {@link Shuffle}, so a lookup would read every visible row. */
    private static RelNode narrowShuffles(RelNode plan, Defences defences) {
        List<RelNode> nodes = new ArrayList<>();
        Plans.forEachCallerNode(plan, nodes::add);
        return nodes.stream().anyMatch(Shuffle.class::isInstance)
                ? Placement.withoutFences(new Hazards(plan, defences)).place(plan)
                : plan;
    }

    private static RexNode shieldOperands(RexNode expression) {
        RexNode result = Plans.withOperands(expression, Barriers::shieldOperands);
        return Trait.ESTIMATED.of(result) ? Plans.withOperands(result, Barriers::opaque) : result;
    }

    private static RexNode opaque(RexNode operand) {
        return Statistics.mayExistFor(operand) ? Operators.opaque(operand) : operand;
    }
}
