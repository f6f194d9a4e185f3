package dev.ambit.testkit.random;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;

/** The numbers from which a query is made. Any others make a query too, which is what lets one shrink. */
record Recipe(RandomSchema schema, List<Integer> numbers) {
    private static final int MOST_NUMBERS = 600;
    private static final int MOST_TRIALS = 1500;

    /** The recipe of one of a schema's queries, which are numbered from zero. */
    static Recipe of(RandomSchema schema, int number) {
        long seed = (schema.seed() << 24) + number;
        int length = 1 + Choices.endless(~seed).below(MOST_NUMBERS);
        return new Recipe(schema, Choices.numbers(seed).limit(length).boxed().toList());
    }

    RandomQuery query() {
        return schema.query(new Choices(numbers.iterator()));
    }

    /** A query that is as short as can be found, and of which {@code holds} is still true. */
    RandomQuery shrink(Predicate<RandomQuery> holds) {
        Recipe best = this;
        int trials = 0;
        for (int span : new int[] {256, 64, 16, 8, 4, 2, 1, 8, 4, 3, 2, 1}) {
            for (int start = best.numbers.size() - span; start >= 0 && trials < MOST_TRIALS; start--) {
                int length = best.query().sql().length();
                for (Recipe other : best.simplerAt(start, span)) {
                    RandomQuery query = other.query();
                    if (query.sql().length() < length) {
                        trials++;
                        if (holds.test(query)) {
                            best = other;
                            break;
                        }
                    }
                }
                start -= span / 2;
            }
        }
        return best.query();
    }

    /** Without some of the numbers, and with zeros in their place. */
    private List<Recipe> simplerAt(int start, int span) {
        int end = Math.min(start + span, numbers.size());
        List<Integer> without = new ArrayList<>(numbers);
        without.subList(start, end).clear();
        List<Integer> zeroed = new ArrayList<>(numbers);
        Collections.fill(zeroed.subList(start, end), 0);
        return List.of(new Recipe(schema, without), new Recipe(schema, zeroed));
    }
}
