package dev.ambit.policy.check;

import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.Closure;
import dev.ambit.algebra.Gate;
import dev.ambit.algebra.Literal;
import dev.ambit.algebra.Operators;
import dev.ambit.algebra.Plans;
import dev.ambit.algebra.Trait;
import dev.ambit.policy.hazard.Hazards;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.sql.SqlKind;

/**
 * Requires an anchor on whatever can fail, where the source's planner could move anything else through a fence.
 *
 * <pre>{@code
 * refused: SELECT ... FROM <fenced orders> WHERE 100 / quantity > 1
 * passes:  SELECT ... FROM <fenced orders> WHERE OPAQUE(100) / OPAQUE(quantity) > 1
 * }</pre>
 */
record AnchorCheck(Hazards hazards) {
    void require(RelNode node) {
        if (node instanceof Filter || node instanceof Join) {
            // The gate answers for the constants of a condition that is otherwise safe.
            Algebra.conjuncts(Plans.expressions(node).get(0)).stream()
                    .filter(hazards.conditions()::canFail)
                    .forEach(this::require);
        } else if (node instanceof SetOp && hazards.failsItself(node)) {
            node.getInputs().forEach(AnchorCheck::requireOpaqueColumns);
        } else if (!(node instanceof Gate)) {
            Plans.expressions(node).forEach(this::require);
        }
    }

    private void require(RexNode expression) {
        Plans.forEachPart(expression, part -> {
            if (hazards.needsAnchor(part)) {
                List<RexNode> operands = ((RexCall) part).getOperands();
                requireAnchor(operands.get(0));
                operands.stream()
                        .filter(operand -> !(operand instanceof Literal))
                        .forEach(AnchorCheck::requireAnchor);
            }
        });
    }

    private static void requireAnchor(RexNode operand) {
        RexSubQuery subquery = Closure.subquery(operand);
        if (subquery != null && subquery.isA(SqlKind.MULTISET_QUERY_CONSTRUCTOR)) {
            requireOpaqueColumns(subquery.rel);
        } else if (!Operators.isCall(operand, Operators.OPAQUE) && !Trait.LAMBDA.of(operand)) {
            throw PlanCheck.fault("an anchor is missing");
        }
    }

    private static void requireOpaqueColumns(RelNode rows) {
        if (!(rows instanceof Project project)) {
            throw PlanCheck.fault("an anchor is missing");
        }
        project.getProjects().forEach(AnchorCheck::requireAnchor);
    }
}
