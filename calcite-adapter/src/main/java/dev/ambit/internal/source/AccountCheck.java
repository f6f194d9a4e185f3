package dev.ambit.internal.source;

import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.postgres.Quoting;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Refuses an account that could write. Read-only transactions are one line of defence; its grants are another. */
public final class AccountCheck {
    /** Every role that the account can become counts, whether or not it inherits from it. */
    private static final String POWERS = """
            WITH reach AS (SELECT oid, rolsuper FROM pg_roles WHERE pg_has_role(session_user, oid, 'MEMBER'))
            SELECT session_user, EXISTS (SELECT FROM reach WHERE rolsuper), (
              SELECT min(c.relname::text)
              FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace CROSS JOIN reach r
              WHERE n.nspname = ? AND c.relname::text = ANY (?)
                AND (c.relowner = r.oid
                  OR has_table_privilege(r.oid, c.oid, 'DELETE, TRUNCATE')
                  OR has_any_column_privilege(r.oid, c.oid, 'INSERT, UPDATE')))
            """;

    private AccountCheck() {}

    /**
     * Throws with the SQL for a read-only role.
     *
     * @param columnsRead each table's columns that the role needs
     * @param directoryTables the tables that it needs besides, by schema
     */
    public static void requireReadOnly(
            Connection connection,
            String schema,
            Set<String> exposed,
            Map<String, List<String>> columnsRead,
            Supplier<Map<String, List<String>>> directoryTables)
            throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(POWERS)) {
            statement.setString(1, schema);
            statement.setArray(2, connection.createArrayOf("text", exposed.toArray()));
            try (ResultSet row = statement.executeQuery()) {
                row.next();
                boolean superuser = row.getBoolean(2);
                String writable = row.getString(3);
                if (superuser || writable != null) {
                    String power =
                            superuser ? "is, or can become, a superuser" : "can write the table \"" + writable + "\"";
                    throw new AmbitException(
                                    SqlState.BAD_MODEL, "source: the account \"" + row.getString(1) + "\" " + power)
                            .withHint(advice(schema, columnsRead, directoryTables.get()));
                }
            }
        }
    }

    private static String advice(
            String schema, Map<String, List<String>> columnsRead, Map<String, List<String>> directoryTables) {
        List<String> lines = new ArrayList<>();
        lines.add("Connect as a read-only role, or set source.allowWritableAccount to true. This makes such a role:");
        lines.add("  CREATE ROLE ambit_reader LOGIN PASSWORD 'choose one';");
        lines.add("  GRANT USAGE ON SCHEMA " + Quoting.identifier(schema) + " TO ambit_reader;");
        columnsRead.forEach((table, columns) -> lines.add("  GRANT SELECT%s ON %s.%s TO ambit_reader;"
                .formatted(columnList(columns), Quoting.identifier(schema), Quoting.identifier(table))));
        if (!directoryTables.isEmpty()) {
            lines.add("  -- For the directory's queries, which may need only some of these tables' columns:");
        }
        directoryTables.forEach((home, tables) -> {
            if (!home.equals(schema)) {
                lines.add("  GRANT USAGE ON SCHEMA " + Quoting.identifier(home) + " TO ambit_reader;");
            }
            tables.forEach(table -> lines.add("  GRANT SELECT ON %s.%s TO ambit_reader;"
                    .formatted(Quoting.identifier(home), Quoting.identifier(table))));
        });
        return String.join("\n", lines);
    }

    private static String columnList(List<String> columns) {
        return columns.isEmpty()
                ? ""
                : columns.stream().map(Quoting::identifier).collect(Collectors.joining(", ", " (", ")"));
    }
}
