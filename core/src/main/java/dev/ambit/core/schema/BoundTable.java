package dev.ambit.core.schema;

import dev.ambit.policy.TablePolicy;
import dev.ambit.source.catalog.StoredTable;
import dev.ambit.source.value.ResultColumn;
import java.util.List;
import java.util.Map;

/**
 * One entry under {@code tables}, checked against the source.
 *
 * @param definitionCanFail whether the source can fail while it computes the table, and quote a value that is hidden
 * @param policyCanFail whether one of its conditions can, on hidden rows too
 * @param protectedNames the names that its protection rests on, in this table and in others
 * @param maskResults what the source makes of each mask that is written in SQL, by column
 */
public record BoundTable(
        StoredTable stored,
        TablePolicy policy,
        boolean definitionCanFail,
        boolean policyCanFail,
        List<ProtectedNames> protectedNames,
        Map<String, ResultColumn> maskResults) {}
