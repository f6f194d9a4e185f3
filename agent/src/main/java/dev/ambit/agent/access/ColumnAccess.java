package dev.ambit.agent.access;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.ambit.algebra.Mask;
import dev.ambit.policy.Access;
import dev.ambit.policy.Caller;
import dev.ambit.policy.ColumnMask;
import dev.ambit.policy.TablePolicy;
import org.jspecify.annotations.Nullable;

/**
 * How much of a column's values a caller sees.
 *
 * @param mask as {@link Mask#spec()} spells it; null if every value is clear
 * @param clearFor the rows in which the mask is lifted, if any
 */
@JsonInclude(JsonInclude.Include.NON_DEFAULT)
public record ColumnAccess(@Nullable String mask, @Nullable Ownership clearFor, boolean displayOnly) {
    static ColumnAccess of(TablePolicy table, String column, Access access, Caller caller) {
        ColumnMask mask = access.maskOn(table, column);
        if (mask == null) {
            return new ColumnAccess(null, null, false);
        }
        return new ColumnAccess(
                mask.mask().spec(),
                access.kind().everyMask() ? null : Ownership.of(mask.ownerColumn(), caller),
                mask.displayOnly());
    }

    /** Whether this shows all that {@code earlier} did. */
    boolean covers(ColumnAccess earlier) {
        return mask == null
                || (Ownership.covers(clearFor, earlier.clearFor)
                        && (earlier.showsNothing()
                                || (mask.equals(earlier.mask) && (earlier.displayOnly || !displayOnly))));
    }

    private boolean showsNothing() {
        return new Mask.Full().spec().equals(mask) || new Mask.Null().spec().equals(mask);
    }
}
