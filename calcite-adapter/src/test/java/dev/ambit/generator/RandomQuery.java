package dev.ambit.generator;

import java.util.List;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.RandomDistribution;

/**
 * A valid query on the shop that has one right answer.
 *
 * @param ordered whether the order of its rows is part of that answer
 * @param risky whether it can fail on what the caller sees; all others can fail only on what is hidden
 */
public record RandomQuery(String sql, boolean ordered, boolean risky) {
    private static final int MOST_CHOICES = 600;
    private static final int RANGE = 55_440;

    /** It shrinks by way of the choices that made it. */
    public static Arbitrary<RandomQuery> arbitrary() {
        return Arbitraries.integers()
                .between(0, RANGE - 1)
                .withDistribution(RandomDistribution.uniform())
                .withoutEdgeCases()
                .list()
                .ofMaxSize(MOST_CHOICES)
                .withSizeDistribution(RandomDistribution.uniform())
                .withoutEdgeCases()
                .map(RandomQuery::of);
    }

    public static RandomQuery from(Random random) {
        return of(random.ints(MOST_CHOICES, 0, RANGE).boxed().toList());
    }

    private static RandomQuery of(List<Integer> choices) {
        return new Queries(new Choices(choices)).whole();
    }

    @Override
    public String toString() {
        return sql;
    }
}
