package dev.ambit.internal.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads the source's catalog, a schema at a time. It is used only while a model is being bound, and keeps what it has read. */
public final class CatalogReader {
    /** Carries a failure through the binder, which asks for tables as it meets their names. */
    public static final class Failure extends RuntimeException {
        private final SQLException failure;

        Failure(SQLException failure) {
            super(failure);
            this.failure = failure;
        }

        public SQLException failure() {
            return failure;
        }
    }

    interface RowReader {
        void read(ResultSet row) throws SQLException;
    }

    private final Connection connection;
    private final Map<String, Map<String, StoredTable>> schemas = new HashMap<>();

    private final Map<Long, ViewQuery> views = new HashMap<>();

    public CatalogReader(Connection connection) {
        this.connection = connection;
    }

    /** A schema's tables and views, by name. */
    public Map<String, StoredTable> tables(String schema) {
        return schemas.computeIfAbsent(schema, unused -> TableReader.read(this, schema));
    }

    /** Empty unless the table is a view. */
    public Optional<ViewQuery> queryOf(StoredTable table) {
        if (table.kind() == StoredTable.Kind.VIEW && !views.containsKey(table.oid())) {
            query(
                    "view",
                    List.of(Long.toString(table.oid())),
                    row -> views.put(table.oid(), new ViewQuery(row.getString("sql"), row.getString("digest"))));
        }
        return Optional.ofNullable(views.get(table.oid()));
    }

    /** Those of every schema that has been asked for. */
    public Stream<StoredTable> tablesRead() {
        return schemas.values().stream().flatMap(tables -> tables.values().stream());
    }

    /** Runs one of this package's queries, which are among its resources. */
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
            throw new Failure(e);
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
