package dev.ambit.postgres.inspect;

import dev.ambit.postgres.grammar.Quoting;
import dev.ambit.source.catalog.SchemaProbe;
import dev.ambit.source.run.Lease;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;

/** Compares a digest of all that the catalog says of some tables. */
final class SchemaVersion implements SchemaProbe {
    private static final String SQL = CatalogReader.sql("version");

    private final String schemas;
    private final String names;
    private final String first;

    SchemaVersion(Collection<List<String>> tables, Connection connection) throws SQLException {
        this.schemas = Quoting.array(tables.stream().map(table -> table.get(0)).toList());
        this.names = Quoting.array(tables.stream().map(table -> table.get(1)).toList());
        this.first = read(connection.prepareStatement(SQL));
    }

    @Override
    public boolean hasChanged(Lease lease) throws SQLException {
        return !lease.run(() -> read(lease.prepare(SQL))).equals(first);
    }

    private String read(PreparedStatement statement) throws SQLException {
        try (statement) {
            statement.setString(1, schemas);
            statement.setString(2, names);
            try (ResultSet row = statement.executeQuery()) {
                row.next();
                return row.getString(1);
            }
        }
    }
}
