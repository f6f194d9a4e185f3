package dev.ambit.generator;

import java.util.List;
import java.util.stream.Stream;

/**
 * What an expression may name.
 *
 * @param own its own query's columns
 * @param computed its own query's aggregates and computed keys, which a subquery may not name
 * @param outer the enclosing queries' columns
 */
record NamesInScope(
        List<SeenTable> commonTables, List<SeenColumn> own, List<SeenColumn> computed, List<SeenColumn> outer) {
    static final NamesInScope EMPTY = new NamesInScope(List.of(), List.of(), List.of(), List.of());

    static <T> List<T> concat(List<T> first, List<T> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }

    NamesInScope with(List<SeenColumn> columns) {
        return new NamesInScope(commonTables, columns, List.of(), outer);
    }

    NamesInScope withTable(SeenTable table) {
        List<SeenTable> others = commonTables.stream()
                .filter(each -> !each.name().equals(table.name()))
                .toList();
        return new NamesInScope(concat(others, List.of(table)), own, computed, outer);
    }

    NamesInScope forSubquery() {
        return new NamesInScope(commonTables, List.of(), List.of(), concat(own, outer));
    }

    /** An aggregate of outer columns alone would belong to the outer query. */
    NamesInScope withoutOuter() {
        return new NamesInScope(commonTables, own, computed, List.of());
    }
}
