package dev.ambit.policy.barrier;

import com.google.common.collect.Maps;
import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.Closure;
import dev.ambit.algebra.Plans;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.sql.SqlKind;

/**
 * A correlated {@code EXISTS} or {@code NOT EXISTS} that is a whole condition, taken apart. The source makes a join of such a
 * condition, unless a fence in it reads the outer row.
 *
 * @param rows its {@code FROM} and {@code WHERE}
 */
record Existence(RexNode condition, Map<CorrelationId, RexNode> outerValues, JoinGroup rows) {
    static Optional<Existence> of(RexNode condition) {
        RexNode test = condition;
        while (test.isA(SqlKind.NOT)) {
            test = ((RexCall) test).getOperands().get(0);
        }
        RexSubQuery subquery = Closure.subquery(test);
        if (subquery == null
                || !subquery.isA(SqlKind.EXISTS)
                || Closure.outerValues(test).isEmpty()) {
            return Optional.empty();
        }
        RelNode rows = subquery.rel;
        while (rows instanceof Project project && !Pushdown.computesAcrossRows(project)) {
            rows = project.getInput();
        }
        return JoinGroup.startsAt(rows)
                ? Optional.of(new Existence(condition, Closure.outerValues(test), JoinGroup.of(rows, List.of())))
                : Optional.empty();
    }

    /** The condition as these parts make it. */
    RexNode whole() {
        return with(Algebra.filter(JoinGroup.crossJoin(rows.inputs()), rows.conjuncts()), UnaryOperator.identity());
    }

    /** The condition on other rows with the same columns. Its select list and its outer values undergo the {@code change}. */
    RexNode with(RelNode otherRows, UnaryOperator<RexNode> change) {
        return with(condition, otherRows, change);
    }

    private RexNode with(RexNode test, RelNode otherRows, UnaryOperator<RexNode> change) {
        RexSubQuery subquery = Closure.subquery(test);
        return subquery == null
                ? Plans.withOperands(test, operand -> with(operand, otherRows, change))
                : Closure.of(
                        subquery.clone(selecting(subquery.rel, otherRows, change)),
                        Maps.transformValues(outerValues, change::apply));
    }

    private static RelNode selecting(RelNode node, RelNode otherRows, UnaryOperator<RexNode> change) {
        return node instanceof Project
                ? Plans.withExpressions(Plans.withInputs(node, input -> selecting(input, otherRows, change)), change)
                : otherRows;
    }
}
