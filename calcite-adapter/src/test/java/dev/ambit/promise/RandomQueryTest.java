package dev.ambit.promise;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.generator.RandomQuery;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.lifecycle.AddLifecycleHook;
import net.jqwik.api.lifecycle.AroundPropertyHook;
import net.jqwik.api.lifecycle.PropagationMode;
import net.jqwik.api.lifecycle.PropertyExecutionResult;
import net.jqwik.api.lifecycle.PropertyExecutor;
import net.jqwik.api.lifecycle.PropertyLifecycleContext;

/** The promise, on queries that nobody thought of. {@code docs/design.md} says how to run more, or others. */
@AddLifecycleHook(value = RandomQueryTest.Seed.class, propagateTo = PropagationMode.ALL_DESCENDANTS)
class RandomQueryTest {
    /** jqwik itself takes a seed only from an annotation. */
    static final class Seed implements AroundPropertyHook {
        @Override
        public PropertyExecutionResult aroundProperty(PropertyLifecycleContext context, PropertyExecutor property)
                throws Throwable {
            context.attributes().setSeed(System.getProperty("seed", "20261226"));
            return property.execute();
        }
    }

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
