package dev.ambit.mysql.inspect;

import static java.util.Objects.requireNonNullElse;

import com.google.common.primitives.Ints;
import dev.ambit.source.catalog.Inspector;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One row of a query on the catalog, as text. */
record CatalogRow(List<@Nullable String> values) {
    static List<CatalogRow> query(Connection connection, String sql, List<String> arguments) {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            return all(statement, arguments);
        } catch (SQLException e) {
            throw new Inspector.Failure(e);
        }
    }

    static List<CatalogRow> all(PreparedStatement statement, List<String> arguments) throws SQLException {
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

    /** Counted from 0; empty for NULL. */
    String text(int column) {
        return requireNonNullElse(values.get(column), "");
    }

    /** 0 for NULL. */
    int number(int column) {
        return text(column).isEmpty() ? 0 : Ints.saturatedCast(Long.parseLong(text(column)));
    }
}
