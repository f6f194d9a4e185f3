package dev.ambit.semantics.metric;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;

import dev.ambit.core.VisibleModel;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** The {@code WITH} tables of the statement that is being written. */
final class WithTables {
    private final Set<String> taken;
    private final Map<String, String> tables = new LinkedHashMap<>();

    /** One of these must not hide a table that a filter or a metric reads. */
    WithTables(VisibleModel model) {
        this.taken = model.tables().stream()
                .map(table -> table.name().toLowerCase(Locale.ROOT))
                .collect(toCollection(HashSet::new));
    }

    /** Gives the table's name, which is {@code wish} unless that is taken. */
    String add(String wish, String sql) {
        String name = wish;
        for (int number = 2; !taken.add(name); number++) {
            name = wish + "_" + number;
        }
        tables.put(name, sql);
        return name;
    }

    String before(String query) {
        return tables.entrySet().stream()
                        .map(table -> table.getKey() + " AS (\n" + table.getValue() + ")")
                        .collect(joining(",\n", "WITH ", "\n"))
                + query;
    }
}
