package dev.ambit.source.catalog;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Maps;
import com.google.common.primitives.Ints;
import dev.ambit.source.run.ErrorReader;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One row of a query on the catalog, as text. */
public record CatalogRow(List<@Nullable String> values) {
    public static final int SAMPLED_CHARACTERS = 2000;
    private static final int SAMPLED_ROWS = 200;
    private static final int SAMPLE_SECONDS = 2;

    public static List<CatalogRow> query(Connection connection, String sql, List<String> arguments) {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            return all(statement, arguments);
        } catch (SQLException e) {
            throw new Inspector.Failure(e);
        }
    }

    public static List<CatalogRow> all(PreparedStatement statement, List<String> arguments) throws SQLException {
        for (int i = 0; i < arguments.size(); i++) {
            statement.setString(i + 1, arguments.get(i));
        }
        List<CatalogRow> rows = new ArrayList<>();
        try (ResultSet result = statement.executeQuery()) {
            int columns = result.getMetaData().getColumnCount();
            while (result.next()) {
                List<@Nullable String> values = new ArrayList<>();
                for (int i = 1; i <= columns; i++) {
                    values.add(result.getString(i));
                }
                rows.add(new CatalogRow(values));
            }
        }
        return rows;
    }

    /** Does {@link Inspector#sample}. {@code beginning} gives the SQL for the first {@link #SAMPLED_CHARACTERS} of a column, and {@code table} is SQL too. */
    public static Optional<Map<String, List<String>>> sample(
            Connection connection,
            List<String> columns,
            UnaryOperator<String> beginning,
            String table,
            ErrorReader errors) {
        if (columns.isEmpty()) {
            return Optional.of(Map.of());
        }
        String sql = columns.stream()
                .map(beginning)
                .collect(joining(", ", "SELECT ", " FROM " + table + " LIMIT " + SAMPLED_ROWS));
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            statement.setQueryTimeout(SAMPLE_SECONDS);
            List<CatalogRow> rows = all(statement, List.of());
            return Optional.of(Maps.toMap(
                    columns,
                    column -> rows.stream()
                            .map(row -> row.text(columns.indexOf(column)))
                            .filter(value -> !value.isBlank())
                            .toList()));
        } catch (SQLException e) {
            if (errors.complaint(e).isEmpty()) {
                throw new Inspector.Failure(e);
            }
            return Optional.empty();
        }
    }

    /** Counted from 0; empty for NULL. */
    public String text(int column) {
        return requireNonNullElse(values.get(column), "");
    }

    /** 0 for NULL. */
    public int number(int column) {
        return text(column).isEmpty() ? 0 : Ints.saturatedCast(Long.parseLong(text(column)));
    }
}
