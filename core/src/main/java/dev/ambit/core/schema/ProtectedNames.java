package dev.ambit.core.schema;

import dev.ambit.source.catalog.Inspector;
import dev.ambit.source.catalog.StoredTable;
import dev.ambit.source.catalog.ViewQuery;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The names that a table's masks and row policy refer to, and what they meant when the model was loaded. If the columns
 * {@code email} and {@code name} later swap names, a mask on "email" still applies, but to the wrong column. So the
 * table is refused once these no longer hold.
 *
 * @param query null unless the table is a view
 * @param columns may include names that the table lacked. Those must stay absent, or a new column could take over a
 *     name by which a policy's condition meant a column of another table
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

    /**
     * What must stay the same about a column. That includes being generated: a column that no longer is still holds the
     * values that were generated, perhaps from a masked column.
     */
    private static Optional<List<Object>> identity(StoredTable table, String name) {
        return table.column(name)
                .map(column -> List.of(
                        column.number(),
                        column.type().schema(),
                        column.type().name(),
                        column.generatedFrom().isEmpty()));
    }
}
