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
 * Tells which of a schema's stored values are {@link SourceType#isShort() short}: those with a declared length, those that an index
 * limits, and the texts of {@link ShortTables}. It matters for speed: a call such as {@code lower(email)} must otherwise stay
 * outside the fence, where it can use no index.
 */
final class ShortValues {
    private record Place(long table, String column) {}

    private final Set<Long> tables;
    private final Set<Place> columns = new HashSet<>();
    private final SetMultimap<Place, String> members = HashMultimap.create();

    ShortValues(CatalogReader catalog, String schema, Set<Long> shortTables) {
        this.tables = shortTables;
        catalog.query("short-by-index", List.of(schema), row -> {
            Place place = new Place(row.getLong("table_oid"), row.getString("name"));
            String member = row.getString("member");
            if (member == null) {
                columns.add(place);
            } else {
                members.put(place, member);
            }
        });
    }

    /** The column's type, with what is known of its values' lengths. */
    SourceType mark(SourceType type, long table, StoredTable.Column column) {
        Place place = new Place(table, column.name());
        if (type.name().equals("jsonb")) {
            // Its text can be far longer than what is stored, so only an index on that text says anything.
            return type.withShortMembers(members.get(place));
        }
        boolean isShort = column.precision() > 0 || tables.contains(table) || columns.contains(place);
        return isShort ? BuiltInTypes.asShort(type) : type;
    }
}
