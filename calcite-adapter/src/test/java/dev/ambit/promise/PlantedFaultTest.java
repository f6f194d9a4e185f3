package dev.ambit.promise;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import com.google.common.collect.Range;
import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.Mask;
import dev.ambit.algebra.MaskFunction;
import dev.ambit.algebra.Operators;
import dev.ambit.algebra.Plans;
import dev.ambit.generator.RandomQuery;
import dev.ambit.generator.schema.RandomSchema;
import dev.ambit.policy.Access;
import dev.ambit.policy.barrier.Barriers;
import dev.ambit.policy.rule.Enforcer;
import dev.ambit.sql.write.Written;
import java.sql.SQLException;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The properties would be worth nothing if they passed a faulty Ambit. */
class PlantedFaultTest {
    private static final int MOST_TRIES = 20_000;
    private static final Pattern FAILING_CONSTANT = Pattern.compile("OR current_date::text::int|LIKE '_ecret");
    private static final List<Twins> SCHEMAS = LongStream.rangeClosed(1, 6)
            .mapToObj(seed -> new Twins(new RandomSchema(seed)))
            .toList();

    @AfterAll
    static void close() throws SQLException {
        for (Twins twins : SCHEMAS) {
            twins.close();
        }
    }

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

    /** These show what is hidden, and so change answers too. */
    static Stream<Named<Likeness>> leakingWriters() {
        return Stream.of(
                misspelling("writes no fence", " OFFSET '0'", ""),
                misspelling("writes a mask that keeps too much", ", 3) || '****'", ", 30) || '****'"),
                Named.of(
                        "writes a row filter that is always true",
                        new Likeness(Likeness.SOUND.steps(), PlantedFaultTest::withLastFilterTrue)));
    }

    static Stream<Named<Likeness>> writersWithoutBarriers() {
        return Stream.of(
                misspelling("writes a gate that is never evaluated", "0 * num_nulls(", "NULL::int * num_nulls("),
                misspelling("writes a shield that the planner sees through", "WHEN (SELECT TRUE)", "WHEN TRUE"));
    }

    /** These show nothing that is hidden. */
    static Stream<Named<Likeness>> mistakenWriters() {
        return Stream.of(
                misspelling("writes an inner join for a left one", " LEFT JOIN ", " JOIN "),
                misspelling("writes a left join for a full one", " FULL JOIN ", " LEFT JOIN "),
                misspelling("writes no DISTINCT", "SELECT DISTINCT t", "SELECT t"),
                misspelling("writes UNION for UNION ALL", " UNION ALL ", " UNION "),
                misspelling("sorts the other way", " DESC", " ASC"),
                misspelling("sorts NULL last", " NULLS FIRST", " NULLS LAST"),
                misspelling("drops a number's scale", "2.50", "2.5"));
    }

    @ParameterizedTest
    @MethodSource({"faultyRules", "leakingWriters", "mistakenWriters"})
    void theComparisonWithPostgresCatches(Likeness faulty) {
        assertCaught(faulty, Property.SAME_ANSWER, query -> true);
    }

    @ParameterizedTest
    @MethodSource({"faultyRules", "leakingWriters"})
    void theTwinsCatch(Likeness faulty) {
        assertCaught(faulty, Property.NO_LEAK, query -> true);
    }

    /** Only a constant or a pattern that fails can show these, so the other queries are skipped to save time. */
    @ParameterizedTest
    @MethodSource({"faultyBarriers", "writersWithoutBarriers"})
    void theTwinsCatchAMissingGateOrShield(Likeness faulty) {
        assertCaught(
                faulty,
                Property.NO_LEAK,
                query -> FAILING_CONSTANT.matcher(query.sql()).find());
    }

    private static void assertCaught(Likeness faulty, Property property, Predicate<RandomQuery> worthTrying) {
        assertThat(IntStream.range(0, MOST_TRIES).anyMatch(number -> {
                    Twins twins = SCHEMAS.get(number % SCHEMAS.size());
                    RandomQuery query = Survey.recipe(twins.schema(), number).query();
                    return worthTrying.test(query)
                            && faulty.departs(twins, query)
                            && property.judge(faulty, twins, query).isBroken()
                            && property.judge(Likeness.SOUND, twins, query) instanceof Judgement.Kept;
                }))
                .as("some query breaks %s with the fault, and keeps it without", property)
                .isTrue();
    }

    private static Named<Likeness> fault(String name, BiFunction<RelNode, Access, RelNode> steps) {
        return Named.of(name, new Likeness(steps, Written::sql));
    }

    private static Named<Likeness> misspelling(String name, String right, String wrong) {
        return Named.of(
                name,
                new Likeness(Likeness.SOUND.steps(), written -> written.sql().replace(right, wrong)));
    }

    private static String withLastFilterTrue(Written written) {
        StringBuilder sql = new StringBuilder(written.sql());
        if (!written.policies().isEmpty()) {
            Range<Integer> filter = Iterables.getLast(written.policies());
            sql.insert(filter.upperEndpoint(), " OR TRUE)").insert(filter.lowerEndpoint(), "(");
        }
        return sql.toString();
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
