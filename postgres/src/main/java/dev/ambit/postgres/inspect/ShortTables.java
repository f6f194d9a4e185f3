package dev.ambit.postgres.inspect;

import dev.ambit.postgres.grammar.Quoting;
import dev.ambit.source.catalog.SchemaProbe;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The tables that were seen to hold no long value. Unlike all else in a schema, that can change with one {@code INSERT}. */
final class ShortTables {
    private static final String QUERY = "long-values";

    private final CatalogReader catalog;
    private final Set<Long> seen = new HashSet<>();

    ShortTables(CatalogReader catalog) {
        this.catalog = catalog;
    }

    /** Looks at these tables, and returns all that are now known. */
    Set<Long> lookAt(Collection<Long> tables) {
        catalog.query(QUERY, List.of(array(tables)), row -> {
            if (!row.getBoolean("is_long") && !row.wasNull()) {
                seen.add(row.getLong("table_oid"));
            }
        });
        return Set.copyOf(seen);
    }

    /** Notices when one of these tables gets its first long value. One that loses its last is merely slower than it need be. */
    SchemaProbe probe(Collection<Long> tables) {
        String sql = CatalogReader.sql(QUERY) + " HAVING bool_or(is_long)";
        String watched = array(tables.stream().filter(seen::contains).toList());
        return lease -> lease.run(() -> {
            try (PreparedStatement statement = lease.prepare(sql)) {
                statement.setString(1, watched);
                try (ResultSet grown = statement.executeQuery()) {
                    return grown.next();
                }
            }
        });
    }

    private static String array(Collection<Long> tables) {
        return Quoting.array(tables.stream().map(String::valueOf).toList());
    }
}
