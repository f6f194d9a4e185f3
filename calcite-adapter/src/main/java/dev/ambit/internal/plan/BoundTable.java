package dev.ambit.internal.plan;

import dev.ambit.internal.catalog.StoredTable;
import dev.ambit.policy.TablePolicy;
import java.util.List;

/**
 * One entry under {@code tables}, checked against the source.
 *
 * @param definitionCanFail whether the source can fail while it computes the table, and quote a value that is hidden
 * @param policyCanFail whether its {@code where} can, on hidden rows too
 * @param footing what its protection rests on, in this table and in others
 */
record BoundTable(
        StoredTable stored,
        TablePolicy policy,
        boolean definitionCanFail,
        boolean policyCanFail,
        List<Footing> footing) {}
