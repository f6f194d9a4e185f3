package dev.ambit.agent.access;

import dev.ambit.algebra.Mask;
import dev.ambit.policy.ColumnAccess;
import dev.ambit.policy.RowCondition;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How much of a column's values a caller saw.
 *
 * @param mask as {@link Mask#spec()} spells it; null if every value is clear
 * @param clearIn the rows in which the value is clear
 */
public record ColumnSeen(@Nullable String mask, RowsSeen clearIn, boolean displayOnly) {
    /** Empty for a column that is hidden. */
    static Optional<ColumnSeen> of(ColumnAccess column, CallerRows rows) {
        return column.match(new ColumnAccess.Cases<>() {
            @Override
            public Optional<ColumnSeen> clear() {
                return Optional.of(new ColumnSeen(null, RowsSeen.everyRow(), false));
            }

            @Override
            public Optional<ColumnSeen> hidden() {
                return Optional.empty();
            }

            @Override
            public Optional<ColumnSeen> masked(ColumnAccess.Masked masked) {
                RowCondition clear = masked.clearWhere();
                return Optional.of(new ColumnSeen(
                        masked.mask().spec(),
                        clear == null ? RowsSeen.noRow() : clear.match(rows),
                        masked.displayOnly()));
            }
        });
    }

    /** Whether this shows all that {@code earlier} did. */
    boolean covers(ColumnSeen earlier) {
        return mask == null
                || (clearIn.covers(earlier.clearIn)
                        && (earlier.showsNothing()
                                || (mask.equals(earlier.mask) && (earlier.displayOnly || !displayOnly))));
    }

    private boolean showsNothing() {
        return new Mask.Full().spec().equals(mask) || new Mask.Null().spec().equals(mask);
    }
}
