package dev.ambit.postgres.inspect;

import com.google.common.collect.HashMultimap;
import com.google.common.collect.SetMultimap;
import dev.ambit.algebra.SourceType;
import dev.ambit.postgres.allow.BuiltInTypes;
import dev.ambit.source.catalog.StoredTable;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Tells which stored values are {@link SourceType#isShort() short}: those with a declared length, and those that an index limits.
 * The index is also why it matters, since a call such as {@code lower(email)} can use one only inside a fence.
 */
final class ShortValues {
    /** Both are by a table's name and its column's. */
    private final Set<List<String>> columns = new HashSet<>();

    private final SetMultimap<List<String>, String> members = HashMultimap.create();

    private ShortValues() {}

    static ShortValues read(CatalogReader catalog, String schema) {
        ShortValues known = new ShortValues();
        catalog.query("short-values", List.of(schema), row -> {
            List<String> column = List.of(row.getString("table_name"), row.getString("name"));
            String member = row.getString("member");
            if (member == null) {
                known.columns.add(column);
            } else {
                known.members.put(column, member);
            }
        });
        return known;
    }

    /** The column's type, with what is known of its values' lengths. */
    SourceType mark(SourceType type, String table, StoredTable.Column column) {
        List<String> key = List.of(table, column.name());
        if (type.name().equals("jsonb")) {
            return type.withShortMembers(members.get(key));
        }
        return column.precision() > 0 || columns.contains(key) ? BuiltInTypes.asShort(type) : type;
    }
}
