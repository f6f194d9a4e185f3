package dev.ambit.internal.source;

import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Refuses an account that could write. Read-only transactions are one line of defence; its grants are another. */
public final class AccountCheck {
    /** The name of the role that Ambit proposes. */
    public static final String READER = "ambit_reader";

    /** Every role that the account can become counts, whether or not it inherits from it. */
    private static final String POWERS = """
            WITH reach AS (SELECT oid, rolsuper FROM pg_roles WHERE pg_has_role(session_user, oid, 'MEMBER'))
            SELECT session_user, EXISTS (SELECT FROM reach WHERE rolsuper), (
              SELECT min(c.relname::text)
              FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace CROSS JOIN reach r
              WHERE (n.nspname::text, c.relname::text) IN (SELECT * FROM unnest(?::text[], ?::text[]))
                AND (c.relowner = r.oid
                  OR has_table_privilege(r.oid, c.oid, 'DELETE, TRUNCATE')
                  OR has_any_column_privilege(r.oid, c.oid, 'INSERT, UPDATE')))
            """;

    private AccountCheck() {}

    /** How the account could write any of the tables, each named by its schema and its name, if it could. */
    public static Optional<String> powerToWrite(Connection connection, Collection<List<String>> tables)
            throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(POWERS)) {
            statement.setArray(
                    1,
                    connection.createArrayOf(
                            "text", tables.stream().map(table -> table.get(0)).toArray()));
            statement.setArray(
                    2,
                    connection.createArrayOf(
                            "text", tables.stream().map(table -> table.get(1)).toArray()));
            try (ResultSet row = statement.executeQuery()) {
                row.next();
                String account = "the account \"" + row.getString(1) + "\" ";
                return row.getBoolean(2)
                        ? Optional.of(account + "is, or can become, a superuser")
                        : Optional.ofNullable(row.getString(3))
                                .map(table -> account + "can write the table \"" + table + "\"");
            }
        }
    }

    /** Throws with the SQL for a read-only role, which has the {@code needed} grants. */
    public static void requireReadOnly(
            Connection connection, Collection<List<String>> exposed, Supplier<ColumnGrants> needed)
            throws SQLException {
        Optional<String> power = powerToWrite(connection, exposed);
        if (power.isPresent()) {
            throw new AmbitException(SqlState.BAD_MODEL, "source: " + power.get())
                    .withHint(
                            "Connect as a read-only role, or set source.allowWritableAccount to true. This makes such a role:\n  "
                                    + String.join("\n  ", needed.get().script(READER)));
        }
    }
}
