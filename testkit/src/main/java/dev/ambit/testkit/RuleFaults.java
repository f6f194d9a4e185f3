package dev.ambit.testkit;

import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.Mask;
import dev.ambit.algebra.MaskFunction;
import dev.ambit.algebra.Operators;
import dev.ambit.algebra.Plans;
import dev.ambit.policy.Access;
import dev.ambit.policy.barrier.Barriers;
import dev.ambit.policy.rule.Enforcer;
import dev.ambit.sql.write.Written;
import dev.ambit.testkit.random.Likeness;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.junit.jupiter.api.Named;

/** Mistakes that the policy rules could make. Each shows something hidden, on any database. */
final class RuleFaults {
    private RuleFaults() {}

    static Stream<Named<Likeness>> all() {
        return Stream.of(
                fault(
                        "no row filter in subqueries",
                        (plan, access) -> Barriers.protect(
                                inSubqueries(Enforcer.govern(plan, access), RuleFaults::withoutRowFilters))),
                fault(
                        "no via",
                        (plan, access) -> Barriers.protect(rewrite(
                                Enforcer.govern(plan, access),
                                part -> part.isA(SqlKind.IN) ? Algebra.REX.makeLiteral(true) : part))),
                fault(
                        "no mask on addresses",
                        (plan, access) -> Barriers.protect(rewrite(
                                Enforcer.govern(plan, access),
                                part -> MaskFunction.maskOf(part) instanceof Mask.Email
                                        ? ((RexCall) part).getOperands().get(0)
                                        : part))),
                fault("no fence", (plan, access) -> Barriers.gate(Barriers.shield(Enforcer.govern(plan, access)))));
    }

    private static Named<Likeness> fault(String name, BiFunction<RelNode, Access, RelNode> steps) {
        return Named.of(name, new Likeness(steps, Written::sql));
    }

    private static RelNode inSubqueries(RelNode node, UnaryOperator<RelNode> change) {
        return Operators.isPolicyFilter(node)
                ? node
                : Plans.withExpressions(
                        Plans.withInputs(node, input -> inSubqueries(input, change)),
                        expression -> Plans.withSubqueries(expression, change));
    }

    private static RelNode withoutRowFilters(RelNode node) {
        return Operators.isPolicyFilter(node)
                ? node.getInput(0)
                : Plans.withChildren(node, RuleFaults::withoutRowFilters);
    }

    private static RelNode rewrite(RelNode node, UnaryOperator<RexNode> change) {
        return Plans.withExpressions(
                Plans.withChildren(node, child -> rewrite(child, change)), expression -> rewrite(expression, change));
    }

    private static RexNode rewrite(RexNode expression, UnaryOperator<RexNode> change) {
        return change.apply(Plans.withOperands(expression, operand -> rewrite(operand, change)));
    }
}
