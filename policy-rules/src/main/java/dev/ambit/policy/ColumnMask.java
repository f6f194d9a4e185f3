package dev.ambit.policy;

import dev.ambit.algebra.Mask;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How the model masks one column. {@link Access#column} says what that comes to for a caller.
 *
 * @param clearFor the roles that see the real value
 * @param displayOnly whether a query may only show the masked value, and not filter, join, group, sort or aggregate it
 * @param ownerColumn where it holds the caller's id, the value is clear; null if it never is
 */
public record ColumnMask(
        Mask mask,
        Set<String> clearFor,
        boolean displayOnly,
        @Nullable String ownerColumn) {
    public ColumnMask(Mask mask, Set<String> clearFor, boolean displayOnly) {
        this(mask, clearFor, displayOnly, null);
    }

    public ColumnMask {
        clearFor = Set.copyOf(clearFor);
    }

    /** Whether any caller's answer can depend on the stored value. */
    public boolean readsValue() {
        return !clearFor.isEmpty() || ownerColumn != null || mask.readsValue();
    }
}
