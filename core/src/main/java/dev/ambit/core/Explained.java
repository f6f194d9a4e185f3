package dev.ambit.core;

import dev.ambit.algebra.Notice;
import dev.ambit.policy.lineage.Lineage;
import java.util.List;

/**
 * What a query becomes for one caller. Of the four texts, only {@code shownSql} is for callers.
 *
 * @param before the algebra as the caller wrote it
 * @param after the algebra with filters, masks and barriers
 * @param shownSql the SQL that is sent, with placeholders for the policies' conditions
 * @param limited the tables whose rows the policy limits
 * @param scope the one that limits them, or {@code MIXED} if no one scope tells it all
 */
public record Explained(
        String before,
        String after,
        String sentSql,
        String shownSql,
        List<String> labels,
        Lineage lineage,
        List<Notice> notices,
        List<RowRule> rules,
        List<RollupVerdict> rollups,
        List<String> limited,
        String scope) {}
