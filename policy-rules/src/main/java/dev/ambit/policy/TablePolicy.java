package dev.ambit.policy;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.plan.RelOptTable;
import org.jspecify.annotations.Nullable;

/**
 * The policy of one table.
 *
 * @param name as the model has it
 * @param stored the table with all its columns
 * @param rows null if every caller sees every row
 * @param hidden the columns that do not exist for any caller
 * @param grantedTo the roles for which the table exists; null for everybody
 */
public record TablePolicy(
        String name,
        RelOptTable stored,
        @Nullable RowPolicy rows,
        Set<String> hidden,
        Map<String, ColumnMask> masks,
        @Nullable Set<String> grantedTo) {
    public TablePolicy {
        hidden = Set.copyOf(hidden);
        masks = Map.copyOf(masks);
    }

    /** A table for everybody, under its own name. */
    public TablePolicy(
            RelOptTable stored, @Nullable RowPolicy rows, Set<String> hidden, Map<String, ColumnMask> masks) {
        this(nameOf(stored), stored, rows, hidden, masks, null);
    }

    /** A table's name without its schema. */
    public static String nameOf(RelOptTable table) {
        List<String> name = table.getQualifiedName();
        return name.get(name.size() - 1);
    }
}
