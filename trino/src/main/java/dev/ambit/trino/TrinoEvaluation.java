package dev.ambit.trino;

import dev.ambit.algebra.Defences;
import dev.ambit.sql.EvaluationRules;
import dev.ambit.sql.UnfoldedSize;
import org.apache.calcite.rel.RelNode;

/** What Trino does with a statement beyond what its text shows. No statement stays prepared, and no caller can choose a time zone. */
final class TrinoEvaluation implements EvaluationRules {
    /** Trino plans each use of a common table anew, on its coordinator, and cannot be stopped meanwhile. */
    private static final long MOST_WORK = 200_000;

    @Override
    public Defences defences() {
        return new Defences(true, Defences.Fence.POROUS, false);
    }

    @Override
    public void requireBounded(RelNode plan, int sqlLength) {
        UnfoldedSize.requireAtMost(MOST_WORK + sqlLength, plan);
    }
}
