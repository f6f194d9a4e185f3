package dev.ambit.policy.check;

import dev.ambit.algebra.Barrier;
import dev.ambit.algebra.CommonTable;
import dev.ambit.algebra.Defences;
import dev.ambit.algebra.Gate;
import dev.ambit.algebra.Operators;
import dev.ambit.algebra.Plans;
import dev.ambit.algebra.Trait;
import dev.ambit.algebra.With;
import dev.ambit.policy.hazard.Hazards;
import dev.ambit.policy.hazard.Statistics;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;

/**
 * Requires the fences, the gate and the shield, so that nothing which can fail meets a row that a policy has yet to
 * reject.
 *
 * <pre>{@code
 * no fence:  WHERE <policy> AND reference::int > 0
 * no gate:   WHERE <policy> AND order_date >= current_date - 7, and nothing evaluates the constant first
 * no shield: WHERE reference ~ '^9', on the bare column, even outside a fence
 * }</pre>
 */
final class BarrierCheck {
    private final Hazards hazards;
    private final Set<RexNode> gated;
    private final List<CommonTable> computedFirst;

    private BarrierCheck(RelNode plan, Defences defences) {
        this.computedFirst = plan instanceof Gate gate ? With.computedFirst(gate.getInput()) : List.of();
        this.hazards = new Hazards(plan, defences);
        this.gated = plan instanceof Gate gate ? new HashSet<>(gate.constants()) : Set.of();
    }

    static void require(RelNode plan, Defences defences) {
        List<RelNode> nodes = new ArrayList<>();
        Plans.forEachLiveNode(plan, nodes::add);
        if (nodes.stream().noneMatch(node -> Hazards.hidesRows(node, defences))) {
            return;
        }
        BarrierCheck check = new BarrierCheck(plan, defences);
        for (RelNode node : nodes) {
            if (!Operators.isPolicyFilter(node)) {
                check.requireFences(node);
                check.requireGate(node);
                if (defences.needsAnchors()) {
                    new AnchorCheck(check.hazards).require(node);
                }
                Plans.expressions(node)
                        .forEach(expression -> Plans.forEachPart(expression, BarrierCheck::requireShield));
            }
        }
    }

    private void requireFences(RelNode node) {
        if (node instanceof Barrier) {
            return;
        }
        // A common table runs where it is read, and is judged there.
        boolean unsafe = hazards.canFail(node) && !(node instanceof With || node instanceof Gate);
        Plans.forEachChild(node, child -> {
            if (unsafe && hazards.isExposed(child)) {
                throw PlanCheck.fault("a barrier is missing");
            }
        });
    }

    private void requireGate(RelNode node) {
        if (!computedFirst.containsAll(With.computedFirst(node))) {
            throw PlanCheck.fault("a table is not computed first");
        }
        if (node instanceof Filter || node instanceof Join) {
            hazards.conditions().forEachGated(Plans.expressions(node).get(0), constant -> {
                if (!gated.contains(constant)) {
                    throw PlanCheck.fault("a constant is not evaluated first");
                }
            });
        }
    }

    private static void requireShield(RexNode expression) {
        if (Trait.ESTIMATED.of(expression)
                && ((RexCall) expression).getOperands().stream().anyMatch(Statistics::mayExistFor)) {
            throw PlanCheck.fault("an operator could run on statistics");
        }
    }
}
