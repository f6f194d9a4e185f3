package dev.ambit.testkit.random;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import java.util.stream.Stream;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Looks for a random query that shows a planted fault. The properties would be worth nothing if they passed a faulty Ambit. */
public final class FaultSearch implements AutoCloseable {
    private record Trial(Twins twins, RandomQuery query) {}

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
        var unused = find(faulty, property, worthTrying);
    }

    /** The plan check must also refuse the plan with which the fault breaks the property. */
    public void assertCaughtAndRefused(Likeness faulty, Property property) {
        Trial found = find(faulty, property, query -> true);
        assertThatThrownBy(() -> faulty.check(found.twins, found.query), "the plan check passes %s", found.query)
                .hasMessageContaining("failed a check");
    }

    private Trial find(Likeness faulty, Property property, Predicate<RandomQuery> worthTrying) {
        return trials(property)
                .filter(trial -> worthTrying.test(trial.query)
                        && faulty.departs(trial.twins, trial.query)
                        && property.judge(faulty, trial.twins, trial.query).isBroken()
                        && property.judge(Likeness.SOUND, trial.twins, trial.query) instanceof Judgement.Kept)
                .findFirst()
                .orElseThrow(() -> new AssertionError("no query breaks " + property + " with the fault, and keeps it without"));
    }

    private Stream<Trial> trials(Property property) {
        Stream<Trial> listings = schemas.stream().flatMap(twins -> twins.listingsFor(property).stream().map(listing -> new Trial(twins, listing)));
        Stream<Trial> random = IntStream.range(0, property == Property.UNION_OF_ROLES ? 0 : MOST_TRIES).mapToObj(number -> {
            Twins twins = schemas.get(number % schemas.size());
            return new Trial(twins, Recipe.of(twins.schema(), number).query());
        });
        return Stream.concat(listings, random);
    }

    @Override
    public void close() throws SQLException {
        for (Twins twins : schemas) {
            twins.close();
        }
    }
}
