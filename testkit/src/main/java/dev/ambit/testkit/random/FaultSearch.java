package dev.ambit.testkit.random;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Looks for a random query that shows a planted fault. The properties would be worth nothing if they passed a faulty Ambit. */
public final class FaultSearch implements AutoCloseable {
    private static final int SCHEMAS = 6;
    private static final int MOST_TRIES = 20_000;

    private final List<Twins> schemas;

    public FaultSearch(RandomTestServer server) {
        this.schemas = LongStream.rangeClosed(1, SCHEMAS)
                .mapToObj(seed -> new Twins(server, seed))
                .toList();
    }

    /** Queries that are not {@code worthTrying} are skipped, to save time. */
    public void assertCaught(Likeness faulty, Property property, Predicate<RandomQuery> worthTrying) {
        assertThat(IntStream.range(0, MOST_TRIES).anyMatch(number -> {
                    Twins twins = schemas.get(number % schemas.size());
                    RandomQuery query = Recipe.of(twins.schema(), number).query();
                    return worthTrying.test(query)
                            && faulty.departs(twins, query)
                            && property.judge(faulty, twins, query).isBroken()
                            && property.judge(Likeness.SOUND, twins, query) instanceof Judgement.Kept;
                }))
                .as("some query breaks %s with the fault, and keeps it without", property)
                .isTrue();
    }

    @Override
    public void close() throws SQLException {
        for (Twins twins : schemas) {
            twins.close();
        }
    }
}
