package dev.ambit.testkit.random;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.SQLException;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Looks for a random query that shows a planted fault. The properties would be worth nothing if they passed a faulty Ambit. */
public final class FaultSearch implements AutoCloseable {
    private record Trial(Twins twins, RandomQuery query) {}

    /** Most faults show on the first few, and a schema's databases are made only when it is reached. */
    private static final int SCHEMAS = 20;

    private static final int QUERIES_PER_SCHEMA = 3000;
    private static final int TRIES_PER_VISIT = 30;

    private final List<Twins> schemas;

    public FaultSearch(RandomTestServer server) {
        this.schemas = LongStream.rangeClosed(1, SCHEMAS)
                .mapToObj(seed -> new Twins(server, seed))
                .toList();
    }

    /** Queries that are not {@code worthTrying} are skipped, to save time. */
    public void assertCaught(Likeness faulty, Property property, Predicate<RandomQuery> worthTrying) {
        var unused = find(faulty, property, worthTrying);
    }

    /** The plan check must also refuse the plan with which the fault breaks the property. */
    public void assertCaughtAndRefused(Likeness faulty, Property property) {
        Trial found = find(faulty, property, query -> true);
        assertThatThrownBy(() -> faulty.check(found.twins(), found.query()), "the plan check passes %s", found.query())
                .hasMessageContaining("failed a check");
    }

    /**
     * Some faults need a rare schema and some a rare query, so each round takes in one more schema and goes on with the earlier
     * ones. A schema is dropped if the fault changes none of its first queries, as when its model lacks the key.
     */
    private Trial find(Likeness faulty, Property property, Predicate<RandomQuery> worthTrying) {
        Map<Twins, Iterator<RandomQuery>> untried = new LinkedHashMap<>();
        for (Twins next : schemas) {
            if (queries(next, property)
                    .filter(worthTrying)
                    .limit(TRIES_PER_VISIT)
                    .anyMatch(query -> faulty.departs(next, query))) {
                untried.put(next, queries(next, property).filter(worthTrying).iterator());
            }
            for (Map.Entry<Twins, Iterator<RandomQuery>> visit : untried.entrySet()) {
                Twins twins = visit.getKey();
                for (int i = 0; i < TRIES_PER_VISIT && visit.getValue().hasNext(); i++) {
                    RandomQuery query = visit.getValue().next();
                    if (faulty.departs(twins, query)
                            && property.judge(faulty, twins, query).isBroken()
                            && property.judge(Likeness.SOUND, twins, query) instanceof Judgement.Kept) {
                        return new Trial(twins, query);
                    }
                }
            }
        }
        throw new AssertionError("no query breaks " + property + " with the fault, and keeps it without");
    }

    private static Stream<RandomQuery> queries(Twins twins, Property property) {
        return Stream.concat(
                twins.listingsFor(property).stream(),
                IntStream.range(0, property == Property.UNION_OF_ROLES ? 0 : QUERIES_PER_SCHEMA)
                        .mapToObj(number -> Recipe.of(twins.schema(), number).query()));
    }

    @Override
    public void close() throws SQLException {
        for (Twins twins : schemas) {
            twins.close();
        }
    }
}
