package dev.ambit.policy;

import dev.ambit.algebra.Mask;
import org.jspecify.annotations.Nullable;

/** How much of a column one kind of caller sees. */
public sealed interface ColumnAccess {
    ColumnAccess CLEAR = new Clear();
    ColumnAccess HIDDEN = new Hidden();

    /** One method for each kind of access, so that a new kind does not compile until each has dealt with it. */
    interface Cases<T> {
        T clear();

        T hidden();

        T masked(Masked masked);
    }

    <T> T match(Cases<T> cases);

    /** The real value, in every row. */
    record Clear() implements ColumnAccess {
        @Override
        public <T> T match(Cases<T> cases) {
            return cases.clear();
        }
    }

    /** The column does not exist for them. */
    record Hidden() implements ColumnAccess {
        @Override
        public <T> T match(Cases<T> cases) {
            return cases.hidden();
        }
    }

    /**
     * The value under a mask.
     *
     * @param clearWhere the rows in which the mask is lifted; null if there are none
     * @param displayOnly whether a query may only show the value, and not filter, join, group, sort or aggregate it
     * @param forItsInputs whether the model gives it no mask, but it is generated from a column that is masked or hidden
     */
    record Masked(Mask mask, RowCondition.@Nullable OwnedBy clearWhere, boolean displayOnly, boolean forItsInputs)
            implements ColumnAccess {
        /** Whether the masked value has the column's own type; if not, it is text. */
        public boolean keepsType() {
            return mask instanceof Mask.Null;
        }

        @Override
        public <T> T match(Cases<T> cases) {
            return cases.masked(this);
        }
    }
}
