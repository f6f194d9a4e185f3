package dev.ambit.postgres.inspect;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/** Finds out whether an account could write. */
final class AccountCheck {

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
    static Optional<String> powerToWrite(Connection connection, Collection<List<String>> tables) throws SQLException {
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
}
