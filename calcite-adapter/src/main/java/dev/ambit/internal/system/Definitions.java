package dev.ambit.internal.system;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import com.google.common.io.Resources;
import dev.ambit.postgres.Quoting;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** The columns of each catalog table, from {@code tables.txt}, and the SQL that gives a table its rows. */
final class Definitions {
    /** {@code usual} is the value of every row that gives none of its own. */
    private record Column(
            String name, String type, @Nullable String usual) {}

    private static final Map<String, List<Column>> TABLES = read();

    private Definitions() {}

    /** Each as {@code schema.table}. */
    static Set<String> names() {
        return TABLES.keySet();
    }

    /** Each column travels as one array, whose length the source's planner knows. */
    static String sql(String table, Rows rows) {
        List<Column> columns = requireNonNull(TABLES.get(table));
        checkArgument(
                Lists.transform(columns, Column::name).containsAll(rows.columns()),
                "%s lacks one of %s",
                table,
                rows.columns());
        StringJoiner outputs = new StringJoiner(", ", "SELECT ", " FROM ");
        for (Column column : columns) {
            String name = Quoting.identifier(column.name());
            String value = rows.columns().contains(column.name())
                    ? name
                    : column.usual() == null ? "NULL" : Quoting.string(column.usual());
            outputs.add("CAST(" + value + " AS " + column.type() + ") AS " + name);
        }
        return outputs
                + (rows.columns().isEmpty()
                        ? "(SELECT WHERE false) t"
                        : rows.columns().stream()
                                        .map(name -> Quoting.string(rows.array(name)) + "::text[]")
                                        .collect(joining(", ", "unnest(", ") t "))
                                + rows.columns().stream()
                                        .map(Quoting::identifier)
                                        .collect(joining(", ", "(", ")")));
    }

    static List<String> lines(String resource) {
        try {
            return Resources.readLines(Resources.getResource(Definitions.class, resource), UTF_8).stream()
                    .filter(line -> !line.isBlank() && !line.startsWith("#"))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Map<String, List<Column>> read() {
        Map<String, List<Column>> tables = new LinkedHashMap<>();
        List<Column> columns = new ArrayList<>();
        for (String line : lines("tables.txt")) {
            if (line.startsWith("[")) {
                columns = new ArrayList<>();
                tables.put(line.substring(1, line.length() - 1), columns);
            } else {
                for (String entry : Splitter.on(' ').split(line)) {
                    List<String> parts = Splitter.on(CharMatcher.anyOf(":=")).splitToList(entry);
                    columns.add(new Column(
                            parts.get(0),
                            parts.get(1).replace("char", "\"char\""),
                            parts.size() > 2 ? parts.get(2) : null));
                }
            }
        }
        return tables;
    }
}
