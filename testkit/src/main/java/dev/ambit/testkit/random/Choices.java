package dev.ambit.testkit.random;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The decisions that make one query or one schema. Zero is always the simplest, so a shorter list of smaller numbers is a
 * smaller query.
 */
public final class Choices {
    private final Iterator<Integer> numbers;

    Choices(Iterator<Integer> numbers) {
        this.numbers = numbers;
    }

    public static Choices endless(long seed) {
        return new Choices(numbers(seed).iterator());
    }

    static IntStream numbers(long seed) {
        return new SplittableRandom(seed).ints(0, Integer.MAX_VALUE);
    }

    public int below(int bound) {
        return numbers.hasNext() ? numbers.next() % bound : 0;
    }

    public boolean oneIn(int odds) {
        return below(odds) == odds - 1;
    }

    public <T> T from(List<T> options) {
        return options.get(below(options.size()));
    }

    public String of(String... options) {
        return options[below(options.length)];
    }

    /** From one to {@code most} items. */
    public <T> List<T> some(int most, Supplier<T> item) {
        return Stream.generate(item).limit(1L + below(most)).toList();
    }

    public <T> List<T> shuffled(List<T> items) {
        List<T> result = new ArrayList<>(items);
        for (int i = 0; i < result.size(); i++) {
            Collections.swap(result, i, i + below(result.size() - i));
        }
        return result;
    }
}
