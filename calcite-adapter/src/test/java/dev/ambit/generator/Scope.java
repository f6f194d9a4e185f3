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
record Scope(List<Table> commonTables, List<Column> own, List<Column> computed, List<Column> outer) {
    static final Scope EMPTY = new Scope(List.of(), List.of(), List.of(), List.of());

    static <T> List<T> concat(List<T> first, List<T> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }

    Scope with(List<Column> columns) {
        return new Scope(commonTables, columns, List.of(), outer);
    }

    Scope withTable(Table table) {
        List<Table> others = commonTables.stream()
                .filter(each -> !each.name().equals(table.name()))
                .toList();
        return new Scope(concat(others, List.of(table)), own, computed, outer);
    }

    Scope forSubquery() {
        return new Scope(commonTables, List.of(), List.of(), concat(own, outer));
    }

    /** An aggregate of outer columns alone would belong to the outer query. */
    Scope withoutOuter() {
        return new Scope(commonTables, own, computed, List.of());
    }
}
