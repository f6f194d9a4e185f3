package dev.ambit;

import java.util.List;

/**
 * What a query becomes for one caller. It shows the policies' conditions, so it is for whoever holds the model.
 *
 * @param planBefore the algebra as the caller wrote it
 * @param planAfter the algebra with filters, masks and barriers
 * @param sentSql what the source would be sent; the policies' values are bound to its {@code ?}
 * @param rollups for each, why it is or is not used
 */
public record Explanation(
        String planBefore,
        String planAfter,
        String sentSql,
        List<Lineage> lineage,
        List<String> notices,
        List<String> rollups) {
    public Explanation(
            String planBefore, String planAfter, String sentSql, List<Lineage> lineage, List<String> notices) {
        this(planBefore, planAfter, sentSql, lineage, notices, List.of());
    }

    /** An output column, and each {@code table.column} that it is made from, marked if that is masked. */
    public record Lineage(String label, List<String> origins) {}
}
