package dev.ambit.rollout;

import static java.util.stream.Collectors.joining;

import dev.ambit.internal.source.ColumnGrants;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Compares what the account may read with what the model needs. */
final class Privileges {
    private static final int MOST_NAMED = 10;

    /** Of every table outside PostgreSQL's own schemas and extensions, the columns that the account may and may not read. */
    private static final String COLUMNS = """
            SELECT n.nspname, c.relname, a.attname, has_schema_privilege(n.oid, 'USAGE') AND has_column_privilege(c.oid, a.attnum, 'SELECT')
            FROM pg_class c
            JOIN pg_namespace n ON n.oid = c.relnamespace
            JOIN pg_attribute a ON a.attrelid = c.oid AND a.attnum > 0 AND NOT a.attisdropped
            WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f') AND n.nspname !~ '^(pg_|information_schema$)'
              AND NOT EXISTS (SELECT FROM pg_depend d WHERE d.classid = 'pg_class'::regclass AND d.objid = c.oid AND d.deptype = 'e')
            ORDER BY 1, 2, a.attnum
            """;

    private Privileges() {}

    /** The warnings. Which columns the directory needs is not known, so its tables may have any. */
    static List<String> of(Connection connection, ColumnGrants needed, ColumnGrants directory) throws SQLException {
        Set<String> missing = new LinkedHashSet<>();
        Set<String> surplus = new LinkedHashSet<>();
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(COLUMNS)) {
            while (rows.next()) {
                List<String> table = List.of(rows.getString(1), rows.getString(2));
                Set<String> columns = needed.tables().get(table);
                boolean isNeeded = columns != null && (columns.isEmpty() || columns.contains(rows.getString(3)));
                String name = String.join(".", table) + (columns == null ? "" : "." + rows.getString(3));
                if (isNeeded && !rows.getBoolean(4)) {
                    missing.add(name);
                } else if (!isNeeded
                        && rows.getBoolean(4)
                        && !directory.tables().containsKey(table)) {
                    surplus.add(name);
                }
            }
        }
        return Stream.concat(
                        warning("the account cannot read what the model needs: ", missing),
                        warning("the account can read more than the model needs: ", surplus))
                .toList();
    }

    private static Stream<String> warning(String lead, Set<String> names) {
        return names.isEmpty()
                ? Stream.empty()
                : Stream.of(lead
                        + names.stream().limit(MOST_NAMED).collect(joining(", "))
                        + (names.size() > MOST_NAMED ? " and " + (names.size() - MOST_NAMED) + " more" : ""));
    }
}
