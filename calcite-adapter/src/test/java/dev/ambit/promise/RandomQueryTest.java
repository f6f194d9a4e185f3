package dev.ambit.promise;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.generator.RandomQuery;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

/** The promise, on queries that nobody thought of. The number of tries and the seed are in {@code junit-platform.properties}. */
class RandomQueryTest {
    @Property
    void theAnswerIsPostgresOwnOnWhatIsVisible(@ForAll("queries") RandomQuery query, @ForAll("users") String user) {
        assertThat(Twins.differsFromPostgres(Twins.AMBIT, query, user)).isEmpty();
    }

    @Property
    void nothingHiddenChangesTheOutcome(
            @ForAll("queries") RandomQuery query,
            @ForAll("users") String user,
            @ForAll("plannerOptions") String options) {
        assertThat(Twins.showsHiddenData(Twins.AMBIT, query, user, options)).isEmpty();
    }

    @Provide
    Arbitrary<RandomQuery> queries() {
        return RandomQuery.arbitrary();
    }

    @Provide
    Arbitrary<String> users() {
        return Arbitraries.of(Twins.USERS);
    }

    @Provide
    Arbitrary<String> plannerOptions() {
        return Arbitraries.of(Twins.PLANNER_OPTIONS);
    }
}
