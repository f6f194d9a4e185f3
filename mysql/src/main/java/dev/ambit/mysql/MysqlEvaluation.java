package dev.ambit.mysql;

import dev.ambit.algebra.Defences;
import dev.ambit.sql.EvaluationRules;
import dev.ambit.sql.UnfoldedSize;
import org.apache.calcite.rel.RelNode;

/** What MySQL does with a statement beyond what its text shows. No statement stays prepared, and no caller can choose a time zone. */
final class MysqlEvaluation implements EvaluationRules {
    /** The server merges derived tables by reference, but then evaluates a column anew for each use. */
    private static final long MOST_WORK = 1_000_000;

    @Override
    public Defences defences() {
        return new Defences(false, Defences.Fence.STORING, true);
    }

    /** Each use of a common table is parsed and prepared again, before the time limit counts. */
    @Override
    public void requireBounded(RelNode plan, int sqlLength) {
        UnfoldedSize.requireAtMost(MOST_WORK + sqlLength, plan);
    }
}
