package dev.ambit.internal.plan;

import dev.ambit.internal.catalog.CatalogReader;
import dev.ambit.internal.catalog.StoredTable;
import dev.ambit.internal.catalog.ViewQuery;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Names that a protection rests on, and what they meant when the model was loaded. If {@code email} and {@code name} swap
 * names, a mask on "email" still applies, but to the wrong column.
 *
 * @param query null unless the table is a view
 * @param columns one that the table lacked must stay absent, or it could capture a name in a policy's condition
 */
record Footing(StoredTable table, @Nullable ViewQuery query, Set<String> columns) {
    static Footing of(StoredTable table, Set<String> columns, CatalogReader catalog) {
        return new Footing(table, catalog.queryOf(table).orElse(null), columns);
    }

    boolean holdsIn(CatalogReader catalog) {
        StoredTable now =
                catalog.tables(table.table().schemaName()).get(table.table().getName());
        return now != null
                && now.oid() == table.oid()
                && (query == null
                        || catalog.queryOf(now)
                                .filter(current -> current.keepsColumnsOf(query))
                                .isPresent())
                && columns.stream().allMatch(name -> identity(table, name).equals(identity(now, name)));
    }

    /** A column that is no longer generated still holds what was generated. */
    private static Optional<List<Object>> identity(StoredTable table, String name) {
        return table.column(name)
                .map(column -> List.of(
                        column.number(),
                        column.type().schema(),
                        column.type().name(),
                        column.generatedFrom().isEmpty()));
    }
}
