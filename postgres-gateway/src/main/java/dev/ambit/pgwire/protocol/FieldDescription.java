package dev.ambit.pgwire.protocol;

import dev.ambit.postgres.system.Inventory;
import dev.ambit.postgres.system.Type;
import dev.ambit.source.catalog.ListedTable;
import dev.ambit.source.value.ResultColumn;
import java.util.ArrayList;
import java.util.List;

/**
 * A result's column as a client is told of it.
 *
 * @param table the oid of the table or view whose column it is, or 0
 * @param number that column's, or 0
 */
public record FieldDescription(String label, Type type, int modifier, int table, int number) {
    public static List<FieldDescription> allOf(List<ResultColumn> columns, Inventory inventory) {
        List<FieldDescription> all = new ArrayList<>(columns.size());
        for (ResultColumn column : columns) {
            Type type = inventory.types().named(column.typeName());
            int modifier = type.modifier(column.precision(), column.scale());
            ResultColumn.Home home = column.home();
            Inventory.Relation table = home == null ? null : inventory.relation(home.schema(), home.table());
            int number = table == null || home == null
                    ? 0
                    : table.numbers(List.of(home.column())).get(0);
            if (table == null || number == 0) {
                all.add(new FieldDescription(column.label(), type, modifier, 0, 0));
            } else {
                // The expression of a mask has lost the size that the column declares.
                ListedTable.Column listed = table.table().columns().get(number - 1);
                all.add(new FieldDescription(
                        column.label(),
                        type,
                        modifier < 0 ? type.modifier(listed.precision(), listed.scale()) : modifier,
                        table.oid(),
                        number));
            }
        }
        return all;
    }

    /** Whether a client reads both alike. A table's number may change with the model. */
    public boolean isReadLike(FieldDescription other) {
        return label.equals(other.label) && type.equals(other.type) && modifier == other.modifier;
    }
}
