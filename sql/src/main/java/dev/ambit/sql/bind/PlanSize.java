package dev.ambit.sql.bind;

import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.Plans;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.TableScan;

/**
 * Bounds the work of the passes that follow binding. A named window or a sort key's alias repeats an expression without
 * repeating its text, so that nested ones could double a plan at each level.
 */
public final class PlanSize {
    private static final int ALLOWANCE = 1_000_000;
    private static final int PER_CHARACTER = 4;

    /** A subquery or a view that is repeated is bound once, but planned for each place. */
    private static final int MOST_SCANS = 5000;

    private long left;
    private int scans;

    private PlanSize(long parts) {
        this.left = parts;
    }

    public static void requireBounded(RelNode plan, int sqlLength) {
        PlanSize size = new PlanSize(ALLOWANCE + (long) PER_CHARACTER * sqlLength);
        Plans.forEachNode(plan, node -> {
            if (node instanceof TableScan && ++size.scans > MOST_SCANS) {
                throw new AmbitException(
                        SqlState.SIZE_LIMIT, "a query can read tables in at most " + MOST_SCANS + " places");
            }
            size.count(1 + Algebra.width(node));
            Plans.expressions(node).forEach(expression -> Plans.forEachPart(expression, part -> size.count(1)));
        });
    }

    private void count(int parts) {
        left -= parts;
        if (left < 0) {
            throw new AmbitException(SqlState.SIZE_LIMIT, "the query is too large once it is spelled out");
        }
    }
}
