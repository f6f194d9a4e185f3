package dev.ambit.internal.directory;

import dev.ambit.error.AmbitException;
import dev.ambit.internal.model.DirectoryModel;
import dev.ambit.internal.model.Model;
import dev.ambit.internal.source.ColumnGrants;
import dev.ambit.internal.source.Database;
import dev.ambit.postgres.NamedParameters;
import dev.ambit.postgres.Quoting;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;

/** Finds the tables that the directory's queries read: PostgreSQL locks each one when it parses them. */
public final class DirectoryTables {
    /** What a view reads is locked too, but needs no grant. */
    private static final String LOCKED = """
            WITH locked AS (SELECT relation FROM pg_catalog.pg_locks WHERE pid = pg_catalog.pg_backend_pid())
            SELECT n.nspname, c.relname
            FROM pg_catalog.pg_class c JOIN pg_catalog.pg_namespace n ON n.oid = c.relnamespace
            WHERE c.oid IN (TABLE locked) AND c.relkind IN ('r', 'p', 'v', 'm', 'f') AND n.nspname <> 'pg_catalog'
              AND NOT EXISTS (
                SELECT FROM pg_catalog.pg_rewrite r JOIN pg_catalog.pg_depend d ON d.objid = r.oid
                WHERE r.ev_class IN (TABLE locked) AND r.ev_class <> c.oid AND d.refobjid = c.oid)
            ORDER BY 1, 2
            """;

    private DirectoryTables() {}

    /** The tables of the model's source. The connection is an inspection's, and is left with the catalog's search path. */
    public static ColumnGrants of(Model model, Connection connection) {
        if (model.directory().source() != null) {
            return new ColumnGrants();
        }
        try (Statement statement = connection.createStatement()) {
            statement.execute("SET LOCAL search_path = "
                    + Quoting.identifier(model.source().schema()) + ", pg_temp");
            try {
                parse(model.directory(), connection);
                return locked(statement);
            } finally {
                statement.execute("SET LOCAL search_path = " + Database.CATALOG_PATH);
            }
        } catch (SQLException | AmbitException brokenQuery) {
            // This only completes advice. The query is reported in its place when the directory is opened.
            return new ColumnGrants();
        }
    }

    private static void parse(DirectoryModel directory, Connection connection) throws SQLException {
        for (String sql : Arrays.asList(
                directory.account(),
                directory.roles(),
                directory.departments(),
                directory.tree(),
                directory.password(),
                directory.roleDepartments(),
                directory.users())) {
            if (sql != null) {
                try (PreparedStatement statement =
                        connection.prepareStatement(NamedParameters.parse(sql).jdbcSql())) {
                    // Unlike asking for its columns, this keeps its locks.
                    statement.getParameterMetaData();
                }
            }
        }
    }

    private static ColumnGrants locked(Statement statement) throws SQLException {
        ColumnGrants tables = new ColumnGrants();
        try (ResultSet rows = statement.executeQuery(LOCKED)) {
            while (rows.next()) {
                tables.add(List.of(rows.getString(1), rows.getString(2)), List.of());
            }
        }
        return tables;
    }
}
