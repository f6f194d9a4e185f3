package dev.ambit.policy;

import com.google.common.collect.SetMultimap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What one of the model's views may see beyond what its caller may. Tables are named as in the model.
 *
 * @param sees for each table, the columns that are clear inside the view
 * @param allRowsOf the tables that are free of the scope inside the view
 * @param grantedTo the roles for which the view exists; null for everybody
 */
public record ViewPolicy(
        SetMultimap<String, String> sees,
        Set<String> allRowsOf,
        @Nullable Set<String> grantedTo) {
    /** Whether the view sees more than its caller, and must therefore be a {@link dev.ambit.algebra.SealedView}. */
    public boolean seesMore() {
        return !sees.isEmpty() || !allRowsOf.isEmpty();
    }
}
