package dev.ambit.policy;

import dev.ambit.algebra.Mask;
import java.util.Set;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * How the model masks one column. {@link Access#column} says what that comes to for a caller.
 *
 * @param clearFor the roles that see the real value
 * @param displayOnly whether a query may only show the masked value, and not filter, join, group, sort or aggregate it
 * @param ownerColumn where it holds the caller's id, the value is clear; null if it never is
 * @param lookupFor the roles that may use {@code MATCHES} on the column; null for everybody
 * @param expression null unless the mask is a {@link Mask.Sql} that has been bound
 */
public record ColumnMask(
        Mask mask,
        Set<String> clearFor,
        boolean displayOnly,
        @Nullable String ownerColumn,
        @Nullable Set<String> lookupFor,
        @Nullable Expression expression) {
    /**
     * The expression of a {@link Mask.Sql}, bound on the stored row.
     *
     * @param hasColumnsType whether the source gives it the column's own type
     */
    public record Expression(RexNode value, boolean hasColumnsType, boolean canFail) {}

    public ColumnMask(Mask mask, Set<String> clearFor, boolean displayOnly) {
        this(mask, clearFor, displayOnly, null, Set.of(), null);
    }

    public ColumnMask {
        clearFor = Set.copyOf(clearFor);
    }

    public ColumnMask with(Expression bound) {
        return new ColumnMask(mask, clearFor, displayOnly, ownerColumn, lookupFor, bound);
    }

    /** Whether any caller's answer can depend on the stored value. */
    public boolean readsValue() {
        return !clearFor.isEmpty()
                || ownerColumn != null
                || mask.readsValue()
                || lookupFor == null
                || !lookupFor.isEmpty();
    }
}
