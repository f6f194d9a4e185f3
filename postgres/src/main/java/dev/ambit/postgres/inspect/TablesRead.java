package dev.ambit.postgres.inspect;

import dev.ambit.error.AmbitException;
import dev.ambit.postgres.connect.SettingsSql;
import dev.ambit.postgres.grammar.PostgresGrammar;
import dev.ambit.source.catalog.ColumnGrants;
import dev.ambit.sql.NamedParameters;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/** Finds the tables that some queries read: PostgreSQL locks each one when it parses them. */
final class TablesRead {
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

    private TablesRead() {}

    /** The connection is an inspection's, and is left with the catalog's search path. */
    static ColumnGrants by(List<String> queries, String schema, Connection connection) {
        try (Statement statement = connection.createStatement()) {
            statement.execute("SET LOCAL search_path = " + SettingsSql.searchPath(List.of(schema)));
            try {
                for (String sql : queries) {
                    try (PreparedStatement query = connection.prepareStatement(
                            NamedParameters.parse(PostgresGrammar.INSTANCE, sql).jdbcSql())) {
                        // Unlike asking for its columns, this keeps its locks.
                        query.getParameterMetaData();
                    }
                }
                return locked(statement);
            } finally {
                statement.execute("SET LOCAL search_path = " + SettingsSql.searchPath(List.of()));
            }
        } catch (SQLException | AmbitException brokenQuery) {
            // This only completes advice. The query is reported in its place when the directory is opened.
            return new ColumnGrants();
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
