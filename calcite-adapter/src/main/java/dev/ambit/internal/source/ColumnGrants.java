package dev.ambit.internal.source;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Sets;
import dev.ambit.postgres.Quoting;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What an account must be able to read. A table is named by its schema and its name. */
public final class ColumnGrants {
    /** No columns stand for all of them. */
    private final Map<List<String>, Set<String>> tables = new LinkedHashMap<>();

    /** With no columns, the whole table. */
    public void add(List<String> table, Collection<String> columns) {
        tables.merge(
                table,
                new LinkedHashSet<>(columns),
                (earlier, later) -> earlier.isEmpty() || later.isEmpty()
                        ? Set.of()
                        : new LinkedHashSet<>(Sets.union(earlier, later)));
    }

    /** Each table's columns, or none for all of them. */
    public Map<List<String>, Set<String>> tables() {
        return Collections.unmodifiableMap(tables);
    }

    public ColumnGrants plus(ColumnGrants other) {
        ColumnGrants both = new ColumnGrants();
        tables.forEach(both::add);
        other.tables.forEach(both::add);
        return both;
    }

    /** The SQL that makes a role with these grants and no others, a statement to a line. */
    public List<String> script(String role) {
        List<String> lines = new ArrayList<>(List.of("CREATE ROLE " + role + " LOGIN PASSWORD 'choose one';"));
        tables.keySet().stream()
                .map(table -> table.get(0))
                .distinct()
                .forEach(schema ->
                        lines.add("GRANT USAGE ON SCHEMA " + Quoting.identifier(schema) + " TO " + role + ";"));
        tables.forEach((table, columns) -> lines.add("GRANT SELECT%s ON %s.%s TO %s;"
                .formatted(
                        columns.isEmpty()
                                ? ""
                                : columns.stream().map(Quoting::identifier).collect(joining(", ", " (", ")")),
                        Quoting.identifier(table.get(0)),
                        Quoting.identifier(table.get(1)),
                        role)));
        return lines;
    }
}
