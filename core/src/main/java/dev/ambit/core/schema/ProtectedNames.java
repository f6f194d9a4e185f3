package dev.ambit.core.schema;

import dev.ambit.source.catalog.Inspector;
import dev.ambit.source.catalog.StoredTable;
import dev.ambit.source.catalog.ViewQuery;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The names that a protection rests on, and what they meant when the model was loaded. If {@code email} and {@code name} swap
 * names, a mask on "email" still applies, but to the wrong column.
 *
 * @param query null unless the table is a view
 * @param columns one that the table lacked must stay absent, or it could capture a name in a policy's condition
 */
record ProtectedNames(StoredTable table, @Nullable ViewQuery query, Set<String> columns) {
    static ProtectedNames of(StoredTable table, Set<String> columns, Inspector inspector) {
        return new ProtectedNames(table, inspector.queryOf(table).orElse(null), columns);
    }

    boolean stillHold(Inspector inspector) {
        StoredTable now =
                inspector.tables(table.table().schemaName()).get(table.table().getName());
        return now != null
                && now.id() == table.id()
                && (query == null
                        || inspector
                                .queryOf(now)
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
