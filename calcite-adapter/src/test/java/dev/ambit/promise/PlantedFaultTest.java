package dev.ambit.promise;

import com.google.common.collect.Iterables;
import com.google.common.collect.Range;
import dev.ambit.algebra.Defences;
import dev.ambit.policy.Access;
import dev.ambit.policy.barrier.Barriers;
import dev.ambit.policy.rule.Enforcer;
import dev.ambit.sql.write.Written;
import dev.ambit.testkit.random.FaultSearch;
import dev.ambit.testkit.random.Likeness;
import dev.ambit.testkit.random.Property;
import java.sql.SQLException;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The properties would be worth nothing if they passed a faulty Ambit. These faults show only in PostgreSQL's own SQL. */
class PlantedFaultTest {
    private static final FaultSearch SEARCH = new FaultSearch(Shops.SERVER);

    @AfterAll
    static void close() throws SQLException {
        SEARCH.close();
    }

    /** With these and with {@link #faultyShields}, every answer is still right. */
    static Stream<Named<Likeness>> faultyGates() {
        return Stream.of(
                fault(
                        "no gate",
                        (plan, access) -> Barriers.fence(Barriers.shield(Enforcer.govern(plan, access)), Defences.ALL)),
                misspelling("writes a gate that is never evaluated", "0 * num_nulls(", "NULL::int * num_nulls("));
    }

    static Stream<Named<Likeness>> faultyShields() {
        return Stream.of(
                fault(
                        "no shield",
                        (plan, access) -> Barriers.gate(Barriers.fence(Enforcer.govern(plan, access), Defences.ALL))),
                misspelling("writes a shield that the planner sees through", "WHEN (SELECT TRUE)", "WHEN TRUE"));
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
    @MethodSource({"leakingWriters", "mistakenWriters"})
    void theComparisonWithPostgresCatches(Likeness faulty) {
        SEARCH.assertCaught(faulty, Property.SAME_ANSWER, query -> true);
    }

    @ParameterizedTest
    @MethodSource("leakingWriters")
    void theTwinsCatch(Likeness faulty) {
        SEARCH.assertCaught(faulty, Property.NO_LEAK, query -> true);
    }

    /** Only a constant that fails can show these, so the other queries are skipped to save time. */
    @ParameterizedTest
    @MethodSource("faultyGates")
    void theTwinsCatchAMissingGate(Likeness faulty) {
        SEARCH.assertCaught(faulty, Property.NO_LEAK, query -> query.sql().contains("OR current_date::text::int"));
    }

    /** Likewise, only a pattern that fails can show these. */
    @ParameterizedTest
    @MethodSource("faultyShields")
    void theTwinsCatchAMissingShield(Likeness faulty) {
        SEARCH.assertCaught(faulty, Property.NO_LEAK, query -> query.sql().contains("\" LIKE '_ecret"));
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
}
