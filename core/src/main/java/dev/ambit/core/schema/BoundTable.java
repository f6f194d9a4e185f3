package dev.ambit.core.schema;

import dev.ambit.policy.TablePolicy;
import dev.ambit.source.catalog.StoredTable;
import java.util.List;

/**
 * One entry under {@code tables}, checked against the source.
 *
 * @param definitionCanFail whether the source can fail while it computes the table, and quote a value that is hidden
 * @param policyCanFail whether its {@code where} can, on hidden rows too
 * @param protectedNames the names that its protection rests on, in this table and in others
 */
public record BoundTable(
        StoredTable stored,
        TablePolicy policy,
        boolean definitionCanFail,
        boolean policyCanFail,
        List<ProtectedNames> protectedNames) {}
