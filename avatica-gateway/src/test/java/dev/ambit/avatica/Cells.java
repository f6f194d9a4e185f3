package dev.ambit.avatica;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.Function;

/** Rows as the objects that a driver gives. */
final class Cells {
    private Cells() {}

    /** As far as the protocol is exact: to the millisecond, and with arrays of any kind alike. */
    static List<String> of(Connection connection, String sql) {
        try {
            return read(connection, sql, value -> text(value).replaceAll("(\\d\\d:\\d\\d:\\d\\d)\\.\\d+", "$1"));
        } catch (SQLException e) {
            return List.of(e.getSQLState());
        }
    }

    static List<String> withClasses(Connection connection, String sql) throws SQLException {
        return read(
                connection,
                sql,
                value -> value == null
                        ? "null"
                        : (value instanceof java.sql.Array
                                        ? "Array"
                                        : value.getClass().getSimpleName()) + " " + text(value));
    }

    private static List<String> read(Connection connection, String sql, Function<Object, String> show)
            throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            List<String> rows = new ArrayList<>();
            while (result.next()) {
                StringJoiner row = new StringJoiner("|");
                for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
                    row.add(show.apply(result.getObject(i)));
                }
                rows.add(row.toString());
            }
            return rows;
        }
    }

    private static String text(Object value) {
        try {
            if (value instanceof java.sql.Array array) {
                return Arrays.toString((Object[]) array.getArray());
            }
            return value instanceof byte[] bytes ? Arrays.toString(bytes) : String.valueOf(value);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }
}
