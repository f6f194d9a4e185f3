package dev.ambit.testkit.database;

import com.google.common.base.Ascii;
import com.google.common.collect.Streams;
import dev.ambit.error.SqlState;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that a caller learns from a query: its labels, types and rows, or its error.
 *
 * @param sqlState null unless it failed
 * @param message null unless it failed
 */
public record QueryOutcome(
        List<String> columns,
        List<List<@Nullable String>> rows,
        @Nullable String sqlState,
        @Nullable String message) {
    /** The connection may be the server's own, or lead to it through Ambit. */
    public static QueryOutcome of(TestServer server, Connection connection, String sql) {
        try (Statement statement = connection.createStatement()) {
            statement.setEscapeProcessing(false);
            statement.execute(sql);
            return read(server, statement.getResultSet());
        } catch (SQLException e) {
            return failure(server.sqlStateOf(e), e.getMessage());
        }
    }

    public static QueryOutcome read(TestServer server, ResultSet results) throws SQLException {
        ResultSetMetaData meta = results.getMetaData();
        List<String> columns = new ArrayList<>();
        for (int i = 1; i <= meta.getColumnCount(); i++) {
            columns.add(meta.getColumnLabel(i) + " " + server.typeName(meta, i));
        }
        List<List<@Nullable String>> rows = new ArrayList<>();
        while (results.next()) {
            List<@Nullable String> row = new ArrayList<>();
            for (int i = 1; i <= columns.size(); i++) {
                row.add(results.getString(i));
            }
            rows.add(row);
        }
        return new QueryOutcome(columns, rows, null, null);
    }

    public static QueryOutcome failure(String sqlState, @Nullable String message) {
        return new QueryOutcome(List.of(), List.of(), sqlState, message);
    }

    public boolean failed() {
        return sqlState != null;
    }

    /** Whether the SQL itself was refused, for its syntax, its names or its types. */
    public boolean failedOnText() {
        return sqlState != null && sqlState.startsWith("42");
    }

    public boolean timedOut() {
        return SqlState.CANCELLED.equals(sqlState);
    }

    /** Its columns' names, without their types. */
    public List<String> labels() {
        return columns.stream()
                .map(column -> column.substring(0, column.lastIndexOf(' ')))
                .toList();
    }

    /** With other names for its columns. */
    public QueryOutcome labelled(List<String> labels) {
        List<String> renamed = Streams.zip(
                        labels.stream(),
                        columns.stream(),
                        (label, column) -> label + column.substring(column.lastIndexOf(' ')))
                .toList();
        return new QueryOutcome(renamed, rows, sqlState, message);
    }

    public QueryOutcome unordered() {
        return new QueryOutcome(
                columns,
                rows.stream().sorted(Comparator.comparing(List::toString)).toList(),
                sqlState,
                message);
    }

    public QueryOutcome withoutTrailingZeros() {
        List<List<@Nullable String>> trimmed = rows.stream()
                .map(row -> row.stream()
                        .map(cell -> cell == null || !cell.matches("-?[0-9]+\\.[0-9]+")
                                ? cell
                                : cell.replaceFirst("\\.?0+$", ""))
                        .toList())
                .toList();
        return new QueryOutcome(columns, trimmed, sqlState, message);
    }

    public QueryOutcome withoutMessage() {
        return new QueryOutcome(columns, rows, sqlState, null);
    }

    @Override
    public String toString() {
        return failed()
                ? "[" + sqlState + "] " + message
                : columns + " " + rows.size() + " rows: " + Ascii.truncate(rows.toString(), 400, "...");
    }
}
