package dev.ambit.promise;

import com.google.common.base.Ascii;
import dev.ambit.generator.RandomQuery;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** All that a caller learns from a query: its labels, types and rows, or its error. */
record QueryOutcome(List<String> columns, List<List<String>> rows, String sqlState, String message) {
    static QueryOutcome of(Connection connection, String sql) {
        try (Statement statement = connection.createStatement()) {
            statement.setEscapeProcessing(false);
            statement.execute(sql);
            return read(statement.getResultSet());
        } catch (SQLException e) {
            return new QueryOutcome(List.of(), List.of(), e.getSQLState(), e.getMessage());
        }
    }

    static QueryOutcome of(Connection connection, RandomQuery query) {
        if (query.parameters().isEmpty()) {
            return of(connection, query.sql());
        }
        try (PreparedStatement statement = connection.prepareStatement(query.sql())) {
            for (int i = 0; i < query.parameters().size(); i++) {
                query.parameters().get(i).bind(statement, i + 1);
            }
            return read(statement.executeQuery());
        } catch (SQLException e) {
            return new QueryOutcome(List.of(), List.of(), e.getSQLState(), e.getMessage());
        }
    }

    static QueryOutcome read(ResultSet results) throws SQLException {
        ResultSetMetaData meta = results.getMetaData();
        List<String> columns = new ArrayList<>();
        for (int i = 1; i <= meta.getColumnCount(); i++) {
            columns.add(meta.getColumnLabel(i) + " " + typeOf(meta, i));
        }
        List<List<String>> rows = new ArrayList<>();
        while (results.next()) {
            List<String> row = new ArrayList<>();
            for (int i = 1; i <= columns.size(); i++) {
                row.add(results.getString(i));
            }
            rows.add(row);
        }
        return new QueryOutcome(columns, rows, null, null);
    }

    /** In Ambit a whole row is a record, and {@code pg_typeof} and a mask give text. */
    private static String typeOf(ResultSetMetaData meta, int column) throws SQLException {
        return meta.getColumnType(column) == java.sql.Types.STRUCT
                ? "record"
                : meta.getColumnTypeName(column).replace("varchar", "text").replace("regtype", "text");
    }

    boolean failed() {
        return sqlState != null;
    }

    boolean failedOnText() {
        return failed() && sqlState.startsWith("42");
    }

    boolean timedOut() {
        return "57014".equals(sqlState);
    }

    /** PostgreSQL cannot run every valid {@code FULL JOIN}. */
    boolean isUnplannable() {
        return failed() && message.contains("FULL JOIN is only supported");
    }

    QueryOutcome unordered() {
        return new QueryOutcome(
                columns,
                rows.stream().sorted(Comparator.comparing(List::toString)).toList(),
                sqlState,
                message);
    }

    QueryOutcome withoutTrailingZeros() {
        List<List<String>> trimmed = rows.stream()
                .map(row -> row.stream()
                        .map(cell -> cell == null || !cell.matches("-?[0-9]+\\.[0-9]+")
                                ? cell
                                : cell.replaceFirst("\\.?0+$", ""))
                        .toList())
                .toList();
        return new QueryOutcome(columns, trimmed, sqlState, message);
    }

    QueryOutcome withoutMessage() {
        return new QueryOutcome(columns, rows, sqlState, null);
    }

    @Override
    public String toString() {
        return failed()
                ? "[" + sqlState + "] " + message
                : columns + " " + rows.size() + " rows: " + Ascii.truncate(rows.toString(), 400, "...");
    }
}
