package dev.ambit.policy;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.plan.RelOptTable;
import org.jspecify.annotations.Nullable;

/**
 * The policy of one table.
 *
 * @param stored the table with all its columns
 * @param rows null if every caller sees every row
 * @param hidden the columns that do not exist for any caller
 */
public record TablePolicy(
        RelOptTable stored, @Nullable RowPolicy rows, Set<String> hidden, Map<String, ColumnMask> masks) {
    public TablePolicy {
        hidden = Set.copyOf(hidden);
        masks = Map.copyOf(masks);
    }

    public String name() {
        return nameOf(stored);
    }

    /** A table's name without its schema. */
    public static String nameOf(RelOptTable table) {
        List<String> name = table.getQualifiedName();
        return name.get(name.size() - 1);
    }
}
