package dev.ambit.policy.barrier;

import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.Gate;
import dev.ambit.algebra.Operators;
import dev.ambit.algebra.Plans;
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

/** The steps that make a governed plan safe against errors. */
public final class Barriers {
    private Barriers() {}

    /** Shields, fences and gates a plan. One without a policy filter hides no rows, and stays as it is. */
    public static RelNode protect(RelNode plan) {
        List<RelNode> filters = new ArrayList<>();
        Plans.forEachCallerNode(plan, node -> {
            if (Operators.isPolicyFilter(node)) {
                filters.add(node);
            }
        });
        return filters.isEmpty() ? plan : gate(fence(shield(plan)));
    }

    /** Hides columns from the planner where it would try an operator on their statistics, which no fence stops. */
    public static RelNode shield(RelNode node) {
        return Operators.isPolicyFilter(node)
                ? node
                : Plans.withExpressions(Plans.withChildren(node, Barriers::shield), Barriers::shieldOperands);
    }

    /** Fences every largest safe subtree that holds a policy filter, unless it is the whole query. */
    public static RelNode fence(RelNode plan) {
        Hazards hazards = new Hazards(plan);
        if (!hazards.canFail(plan)) {
            return plan;
        }
        RelNode precomputed = Precomputation.apply(plan, hazards);
        return new Placement(new Hazards(precomputed)).place(precomputed);
    }

    /** Has the source evaluate first the constants that were let through a fence, and the precomputed tables. */
    public static RelNode gate(RelNode plan) {
        Conditions conditions = new Hazards(plan).conditions();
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

    private static RexNode shieldOperands(RexNode expression) {
        RexNode result = Plans.withOperands(expression, Barriers::shieldOperands);
        return Trait.ESTIMATED.of(result) ? Plans.withOperands(result, Barriers::opaque) : result;
    }

    private static RexNode opaque(RexNode operand) {
        return Statistics.mayExistFor(operand)
                ? Algebra.call(operand.getType(), Operators.OPAQUE, List.of(operand))
                : operand;
    }
}
