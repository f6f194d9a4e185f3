package dev.ambit.internal.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.io.Resources;
import dev.ambit.postgres.form.SuppliedTable.Column;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The columns of each catalog table, from {@code tables.txt}. */
final class Definitions {
    private static final Map<String, List<Column>> TABLES = read();

    private Definitions() {}

    /** Each as {@code schema.table}. */
    static Set<String> names() {
        return TABLES.keySet();
    }

    static List<Column> columns(String table) {
        return requireNonNull(TABLES.get(table));
    }

    /** The names of those that do not have the same value in every row. */
    static List<String> varyingColumns(String table) {
        return columns(table).stream()
                .filter(column -> column.constant() == null)
                .map(Column::name)
                .toList();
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
