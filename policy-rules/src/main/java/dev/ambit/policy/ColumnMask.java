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

    /** Whether the masked value has the column's own type; if not, it is text. */
    public boolean keepsType() {
        return mask instanceof Mask.Null;
    }

    /** Whether any caller's answer can depend on the stored value. */
    public boolean readsValue() {
        return !clearFor.isEmpty() || !(mask instanceof Mask.Null || mask instanceof Mask.Full);
    }
}
