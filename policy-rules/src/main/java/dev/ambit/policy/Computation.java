package dev.ambit.policy;

import java.util.Map;
import java.util.Set;

/**
 * What the source works out by itself when a table is read, as it does for a view or a generated column.
 *
 * @param leavesRowsOut whether the table is a view, whose own conditions may hide rows whatever the model says
 * @param failingColumns those whose value the source computes on demand, in a way that can fail
 * @param generatedFrom for each generated column that the model leaves open, the columns that it is computed from
 */
public record Computation(boolean leavesRowsOut, Set<String> failingColumns, Map<String, Set<String>> generatedFrom) {
    public static final Computation NONE = new Computation(false, Set.of(), Map.of());

    public Computation {
        failingColumns = Set.copyOf(failingColumns);
        generatedFrom = Map.copyOf(generatedFrom);
    }
}
