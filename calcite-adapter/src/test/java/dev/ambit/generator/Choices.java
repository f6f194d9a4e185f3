package dev.ambit.generator;

import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The decisions that make one query. Zero is always the simplest, so a shorter list of smaller numbers is a smaller query. */
final class Choices {
    private final Iterator<Integer> numbers;

    Choices(List<Integer> numbers) {
        this.numbers = numbers.iterator();
    }

    int below(int bound) {
        return numbers.hasNext() ? numbers.next() % bound : 0;
    }

    boolean oneIn(int odds) {
        return below(odds) == odds - 1;
    }

    <T> T from(List<T> options) {
        return options.get(below(options.size()));
    }

    String of(String... options) {
        return options[below(options.length)];
    }

    /** From one to {@code most} items. */
    <T> List<T> some(int most, Supplier<T> item) {
        return Stream.generate(item).limit(1L + below(most)).toList();
    }
}
