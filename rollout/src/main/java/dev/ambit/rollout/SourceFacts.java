package dev.ambit.rollout;

import dev.ambit.internal.catalog.StoredTable;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What the source does to a table behind the model's back, by the table's schema and name. */
record SourceFacts(Set<List<String>> withRowSecurity, Set<List<String>> parts) {
    private static final String SQL = """
        SELECT n.nspname, c.relname, c.relrowsecurity, EXISTS (SELECT FROM pg_inherits i WHERE i.inhrelid = c.oid)
        FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
        WHERE c.relkind IN ('r', 'p', 'f')
        """;

    static SourceFacts read(Connection connection) throws SQLException {
        SourceFacts facts = new SourceFacts(new HashSet<>(), new HashSet<>());
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(SQL)) {
            while (rows.next()) {
                List<String> table = List.of(rows.getString(1), rows.getString(2));
                if (rows.getBoolean(3)) {
                    facts.withRowSecurity.add(table);
                }
                if (rows.getBoolean(4)) {
                    facts.parts.add(table);
                }
            }
        }
        return facts;
    }

    /** Whether it is a partition, or inherits, so that its rows show in another table too. */
    boolean isPart(StoredTable table) {
        return parts.contains(table.table().getQualifiedName());
    }

    Optional<String> warning(String name, StoredTable table) {
        return withRowSecurity.contains(table.table().getQualifiedName())
                ? Optional.of(name
                        + " has PostgreSQL's own row security, which may keep further rows from the model's account")
                : Optional.empty();
    }
}
