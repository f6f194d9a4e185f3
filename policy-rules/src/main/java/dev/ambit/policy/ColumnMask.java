package dev.ambit.policy;

import dev.ambit.algebra.Mask;
import java.util.Set;

/**
 * How one column is masked.
 *
 * @param clearFor the roles that see the real value
 * @param displayOnly whether a query may only show the masked value, and not filter, join, group, sort or aggregate it
 */
public record ColumnMask(Mask mask, Set<String> clearFor, boolean displayOnly) {
    public ColumnMask {
        clearFor = Set.copyOf(clearFor);
    }
}
