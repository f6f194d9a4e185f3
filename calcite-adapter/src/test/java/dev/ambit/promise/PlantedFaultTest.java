package dev.ambit.promise;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.Mask;
import dev.ambit.algebra.MaskFunction;
import dev.ambit.algebra.Operators;
import dev.ambit.algebra.Plans;
import dev.ambit.generator.RandomQuery;
import dev.ambit.policy.Access;
import dev.ambit.policy.barrier.Barriers;
import dev.ambit.policy.rule.Enforcer;
import java.util.Optional;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The properties would be worth nothing if they passed a faulty Ambit. */
class PlantedFaultTest {
    private static final int MOST_TRIES = 20_000;

    static Stream<Named<Likeness>> faultyRules() {
        return Stream.of(
                fault(
                        "no row filter in subqueries",
                        (plan, access) -> Barriers.protect(
                                inSubqueries(Enforcer.govern(plan, access), PlantedFaultTest::withoutRowFilters))),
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

    /** With these, every answer is still right. */
    static Stream<Named<Likeness>> faultyBarriers() {
        return Stream.of(
                fault("no gate", (plan, access) -> Barriers.fence(Barriers.shield(Enforcer.govern(plan, access)))),
                fault("no shield", (plan, access) -> Barriers.gate(Barriers.fence(Enforcer.govern(plan, access)))));
    }

    @ParameterizedTest
    @MethodSource("faultyRules")
    void theComparisonWithPostgresCatches(Likeness faulty) {
        assertCaught(faulty, Twins::differsFromPostgres);
    }

    @ParameterizedTest
    @MethodSource({"faultyRules", "faultyBarriers"})
    void theTwinsCatch(Likeness faulty) {
        assertCaught(faulty, (subject, query, user) -> Twins.showsHiddenData(subject, query, user, ""));
    }

    private interface Check {
        Optional<String> evidence(Twins.Subject subject, RandomQuery query, String user);
    }

    private static void assertCaught(Likeness faulty, Check check) {
        Random random = new Random(1);
        Optional<RandomQuery> witness = Stream.generate(() -> RandomQuery.from(random))
                .limit(MOST_TRIES)
                .filter(query -> faulty.departs("manager", query.sql()))
                .filter(query -> check.evidence(faulty, query, "manager").isPresent())
                .findFirst();

        assertThat(witness).isPresent();
        assertThat(check.evidence(Likeness.SOUND, witness.get(), "manager"))
                .as("without the fault")
                .isEmpty();
    }

    private static Named<Likeness> fault(String name, BiFunction<RelNode, Access, RelNode> steps) {
        return Named.of(name, new Likeness(steps));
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
                : Plans.withChildren(node, PlantedFaultTest::withoutRowFilters);
    }

    private static RelNode rewrite(RelNode node, UnaryOperator<RexNode> change) {
        return Plans.withExpressions(
                Plans.withChildren(node, child -> rewrite(child, change)), expression -> rewrite(expression, change));
    }

    private static RexNode rewrite(RexNode expression, UnaryOperator<RexNode> change) {
        return change.apply(Plans.withOperands(expression, operand -> rewrite(operand, change)));
    }
}
