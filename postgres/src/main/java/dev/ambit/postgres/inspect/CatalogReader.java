package dev.ambit.postgres.inspect;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import dev.ambit.source.catalog.Inspector;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;

/** Runs this package's queries, which are among its resources. */
final class CatalogReader {

    interface RowReader {
        void read(ResultSet row) throws SQLException;
    }

    private final Connection connection;

    CatalogReader(Connection connection) {
        this.connection = connection;
    }

    void query(String name, List<String> parameters, RowReader reader) {
        try (PreparedStatement statement = connection.prepareStatement(sql(name))) {
            for (int i = 0; i < parameters.size(); i++) {
                statement.setString(i + 1, parameters.get(i));
            }
            try (ResultSet rows = statement.executeQuery()) {
                while (rows.next()) {
                    reader.read(rows);
                }
            }
        } catch (SQLException e) {
            throw new Inspector.Failure(e);
        }
    }

    static String sql(String name) {
        try {
            return Resources.toString(Resources.getResource(CatalogReader.class, name + ".sql"), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static List<String> texts(ResultSet row, String column) throws SQLException {
        return List.of((String[]) row.getArray(column).getArray());
    }
}
