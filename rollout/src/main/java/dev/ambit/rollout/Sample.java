package dev.ambit.rollout;

import dev.ambit.source.catalog.Inspector;
import dev.ambit.source.catalog.StoredTable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** A table's first values, by column. They are only ever matched against patterns. */
record Sample(Map<String, List<String>> values) {

    static final Sample NONE = new Sample(Map.of());

    /** Empty if the table is slow, or the account may not read these columns. */
    static Optional<Sample> read(Inspector source, StoredTable table, Predicate<String> wanted) {
        return source.sample(table, wanted).map(Sample::new);
    }

    List<String> of(String column) {
        return values.getOrDefault(column, List.of());
    }

    /** By column, in the table's order. */
    Map<String, Personal.Finding> personal(StoredTable table) {
        Map<String, Personal.Finding> found = new LinkedHashMap<>();
        table.columns()
                .forEach(column ->
                        Personal.in(column, of(column.name())).ifPresent(finding -> found.put(column.name(), finding)));
        return found;
    }

    @Override
    public String toString() {
        return "Sample of " + values.keySet();
    }
}
