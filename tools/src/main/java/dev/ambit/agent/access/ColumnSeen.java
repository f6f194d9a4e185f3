package dev.ambit.agent.access;

import static java.util.Objects.requireNonNullElse;

import dev.ambit.algebra.Mask;
import dev.ambit.policy.ColumnAccess;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How much of a column's values a caller saw.
 *
 * @param mask as {@link Mask#spec()} spells it, and for one in SQL a digest of the values that it names; null if every value is clear
 * @param clearIn the rows in which the value is clear
 * @param shownIn the rows in which it is clear or masked, and not just NULL
 */
public record ColumnSeen(@Nullable String mask, RowsSeen clearIn, RowsSeen shownIn, boolean displayOnly) {
    public ColumnSeen {
        // A turn that was stored without it showed the column in every row.
        shownIn = requireNonNullElse(shownIn, RowsSeen.everyRow());
    }

    /** Empty for a column that is hidden. */
    static Optional<ColumnSeen> of(ColumnAccess column, CallerRows rows) {
        return column.match(new ColumnAccess.Cases<>() {
            @Override
            public Optional<ColumnSeen> clear() {
                return Optional.of(new ColumnSeen(null, RowsSeen.everyRow(), RowsSeen.everyRow(), false));
            }

            @Override
            public Optional<ColumnSeen> hidden() {
                return Optional.empty();
            }

            @Override
            public Optional<ColumnSeen> masked(ColumnAccess.Masked masked) {
                String values = masked.expression() == null
                        ? ""
                        : Clearance.digestOf(rows.valuesIn(masked.expression().value()));
                return Optional.of(new ColumnSeen(
                        masked.mask().spec() + values,
                        masked.clearWhere().match(rows),
                        masked.shownWhere().match(rows),
                        masked.displayOnly()));
            }
        });
    }

    /** Whether this shows all that {@code earlier} did. */
    boolean covers(ColumnSeen earlier) {
        return mask == null
                || (clearIn.covers(earlier.clearIn)
                        && (earlier.showsNothing()
                                || (mask.equals(earlier.mask)
                                        && shownIn.covers(earlier.shownIn)
                                        && (earlier.displayOnly || !displayOnly))));
    }

    private boolean showsNothing() {
        return new Mask.Full().spec().equals(mask) || new Mask.Null().spec().equals(mask);
    }
}
