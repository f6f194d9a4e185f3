package dev.ambit.internal.catalog;

import dev.ambit.postgres.Quoting;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;

/** Asks the source, in one statement, whether anything about some tables has changed. */
public final class SchemaVersion {
    private static final String SQL = CatalogReader.sql("version");

    private final String schemas;
    private final String names;

    /** Each table is named by its schema and its name. */
    public SchemaVersion(Collection<List<String>> tables) {
        this.schemas = Quoting.array(tables.stream().map(table -> table.get(0)).toList());
        this.names = Quoting.array(tables.stream().map(table -> table.get(1)).toList());
    }

    /** Makes a statement on a connection whose search path is that for catalogs. */
    public interface Preparer {
        PreparedStatement prepare(String sql) throws SQLException;
    }

    /** Text that means nothing, but is equal as long as nothing has changed. */
    public String read(Preparer connection) throws SQLException {
        try (PreparedStatement statement = connection.prepare(SQL)) {
            statement.setString(1, schemas);
            statement.setString(2, names);
            try (ResultSet row = statement.executeQuery()) {
                row.next();
                return row.getString(1);
            }
        }
    }
}
