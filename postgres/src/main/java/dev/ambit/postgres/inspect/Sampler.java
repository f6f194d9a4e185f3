package dev.ambit.postgres.inspect;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.ambit.postgres.grammar.Quoting;
import dev.ambit.source.catalog.StoredTable;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Reads the first values of a table's text columns. */
final class Sampler {
    private static final int ROWS = 200;
    private static final int CHARACTERS = 2000;
    private static final int SECONDS = 5;
    private static final Set<String> TEXTS =
            Set.of("text", "varchar", "bpchar", "citext", "json", "jsonb", "_text", "_varchar");

    private Sampler() {}

    /** Empty if the table is slow, or the account may not read these columns. */
    static Optional<Map<String, List<String>>> read(
            Connection connection, StoredTable table, Predicate<String> wanted) {
        List<String> columns = table.columns().stream()
                .filter(column -> TEXTS.contains(column.type().name()))
                .map(StoredTable.Column::name)
                .filter(wanted)
                .toList();
        String sql = columns.stream()
                        .map(column -> "left(" + Quoting.identifier(column) + "::text, " + CHARACTERS + ")")
                        .collect(joining(", ", "SELECT ", " FROM "))
                + table.table().getQualifiedName().stream()
                        .map(Quoting::identifier)
                        .collect(joining("."))
                + " LIMIT " + ROWS;
        Map<String, List<String>> values = new HashMap<>();
        try (Statement statement = connection.createStatement()) {
            statement.setQueryTimeout(SECONDS);
            try (ResultSet rows = statement.executeQuery(sql)) {
                while (rows.next()) {
                    for (int i = 0; i < columns.size(); i++) {
                        String value =
                                requireNonNullElse(rows.getString(i + 1), "").strip();
                        if (!value.isEmpty()) {
                            values.computeIfAbsent(columns.get(i), unused -> new ArrayList<>())
                                    .add(value);
                        }
                    }
                }
            }
            return Optional.of(values);
        } catch (SQLException e) {
            return Optional.empty();
        }
    }
}
