package dev.ambit.policy;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.calcite.plan.RelOptTable;
import org.jspecify.annotations.Nullable;

/**
 * The policy of one table.
 *
 * @param name as the model has it
 * @param stored the table with all its columns
 * @param hidden the columns that do not exist for any caller
 * @param columnGrants for each column that exists only for some roles, those roles
 * @param grantedTo the roles for which the table exists; null for everybody
 */
public record TablePolicy(
        String name,
        RelOptTable stored,
        RowPolicy rows,
        Set<String> hidden,
        Map<String, ColumnMask> masks,
        Map<String, Set<String>> columnGrants,
        @Nullable Set<String> grantedTo,
        Computation computation,
        Fencing fencing) {
    public TablePolicy {
        hidden = Set.copyOf(hidden);
        masks = Map.copyOf(masks);
    }

    /** A table for everybody, under its own name. */
    public TablePolicy(RelOptTable stored, RowPolicy rows, Set<String> hidden, Map<String, ColumnMask> masks) {
        this(nameOf(stored), stored, rows, hidden, masks, Map.of(), null, Computation.NONE, Fencing.AS_NEEDED);
    }

    /** Whether a column is masked, missing, or NULL for want of its inputs, for some callers who see the table. */
    public boolean isSensitive(String column) {
        Predicate<String> isProtected = each -> masks.containsKey(each) || columnGrants.containsKey(each);
        return isProtected.test(column)
                || isGeneratedFrom(column, each -> hidden.contains(each) || isProtected.test(each));
    }

    /** Whether a column is generated from one that is {@code unseen}. */
    public boolean isGeneratedFrom(String column, Predicate<String> unseen) {
        // A table that inherits may generate it from a column of its own, which callers do not have either.
        return computation.generatedFrom().getOrDefault(column, Set.of()).stream()
                .anyMatch(input -> unseen.test(input)
                        || !stored.getRowType().getFieldNames().contains(input));
    }

    /** A table's name without its schema. */
    static String nameOf(RelOptTable table) {
        List<String> name = table.getQualifiedName();
        return name.get(name.size() - 1);
    }
}
