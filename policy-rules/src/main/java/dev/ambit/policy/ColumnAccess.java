package dev.ambit.policy;

import dev.ambit.algebra.Mask;
import dev.ambit.algebra.SourceType;
import org.apache.calcite.rel.type.RelDataType;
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
     * The value under a mask. Both conditions are tested on visible rows only.
     *
     * @param expression null unless the mask is a {@link Mask.Sql}
     * @param clearWhere the rows in which the mask is lifted
     * @param shownWhere the rows outside which the value is NULL, since no role that gives them has the column
     * @param displayOnly whether a query may only show the value, and not filter, join, group, sort or aggregate it
     * @param forItsInputs whether the model gives it no mask, but it is generated from a column that is masked or hidden
     */
    record Masked(
            Mask mask,
            ColumnMask.@Nullable Expression expression,
            RowCondition clearWhere,
            RowCondition shownWhere,
            boolean displayOnly,
            boolean forItsInputs)
            implements ColumnAccess {
        public boolean isEverClear() {
            return !clearWhere.equals(RowCondition.NEVER);
        }

        /** Whether the value becomes text. One column has one type, so an expression of another type does beside clear values. */
        public boolean isText() {
            return expression == null ? !mask.keepsType() : isEverClear() && !expression.hasColumnsType();
        }

        /** What is known of the value's type, given the column's. */
        RelDataType type(RelDataType column) {
            if (isText()) {
                return SourceType.of(column).asText();
            }
            return expression == null
                    ? column
                    : isEverClear() ? SourceType.UNKNOWN : expression.value().getType();
        }

        public boolean canFail() {
            return expression != null && expression.canFail();
        }

        @Override
        public <T> T match(Cases<T> cases) {
            return cases.masked(this);
        }
    }
}
