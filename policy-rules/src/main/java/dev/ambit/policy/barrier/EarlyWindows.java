package dev.ambit.policy.barrier;

import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.Plans;
import dev.ambit.algebra.Trait;
import dev.ambit.policy.hazard.Hazards;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;

/**
 * Computes a select list's safe window calls apart from what can fail around them.
 *
 * <pre>{@code
 * before: SELECT customer_id, amount / sum(amount) OVER (PARTITION BY customer_id) FROM orders
 * after:  SELECT customer_id, amount / total FROM (SELECT *, sum(amount) OVER (PARTITION BY customer_id) AS total FROM orders) o
 * }</pre>
 *
 * <p>This is only for speed. A condition such as {@code customer_id = 7} can then go inside the fence, where the source knows that
 * it may pass the window.
 */
final class EarlyWindows {
    private EarlyWindows() {}

    /** Empty unless the input and each window call are safe. */
    static Optional<RelNode> apply(Project project, Hazards hazards) {
        RelNode input = project.getInput();
        List<RexNode> below = Algebra.columns(input);
        List<RexNode> values = project.getProjects().stream()
                .map(value -> withoutWindows(value, below))
                .toList();
        return below.size() == Algebra.width(input)
                        || hazards.canFail(input)
                        || below.stream().anyMatch(hazards::canFail)
                ? Optional.empty()
                : Optional.of(Algebra.project(Algebra.project(input, below), values, project.getRowType()));
    }

    private static RexNode withoutWindows(RexNode value, List<RexNode> below) {
        if (!Trait.WINDOW.of(value)) {
            return Plans.withOperands(value, operand -> withoutWindows(operand, below));
        }
        below.add(value);
        return new RexInputRef(below.size() - 1, value.getType());
    }
}
