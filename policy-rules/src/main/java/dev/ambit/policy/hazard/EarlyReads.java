package dev.ambit.policy.hazard;

import dev.ambit.algebra.Indexes;
import dev.ambit.algebra.Operators;
import dev.ambit.algebra.Plans;
import dev.ambit.algebra.Trait;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rex.RexSubQuery;

/**
 * MySQL's planner reads a row that a condition names by its key, and tries the other conditions on it, so as to know how many rows to expect.
 * It leaves out a policy that holds a subquery, which is then <em>late</em>:
 *
 * <pre>{@code WHERE depot IN (SELECT ...) AND id = 7 AND mark = 'guess'}</pre>
 *
 * <p>If the guess at the hidden row 7 is wrong, the planner knows that this is empty, and chooses another plan. One plan may reach an
 * expression that fails where the other does not, and so the error would tell whether the guess is right. Therefore, where a query that
 * can fail compares a key of such a table, only conditions on that key go inside its fence.
 */
public final class EarlyReads {
    private EarlyReads() {}

    /** Whether a node is a late policy filter. That of a source's view may be, and so may one that calls a stored function. */
    public static boolean isLatePolicy(RelNode node) {
        return Operators.isPolicyFilter(node)
                && (Indexes.areUnknown(scanUnder(node))
                        || Plans.contains(
                                ((Filter) node).getCondition(),
                                part -> part instanceof RexSubQuery || Trait.STORED.of(part)));
    }

    /** Whether a part of a plan is one table with a late policy, and with conditions of the caller's. */
    public static boolean isLookup(RelNode rows) {
        boolean isFiltered = false;
        RelNode node = rows;
        for (;
                node instanceof Project || (node instanceof Filter && !Operators.isPolicyFilter(node));
                node = node.getInput(0)) {
            isFiltered |= node instanceof Filter;
        }
        return isFiltered && isLatePolicy(node);
    }

    /** The table of a policy filter. */
    public static TableScan scanUnder(RelNode node) {
        return node instanceof TableScan scan ? scan : scanUnder(node.getInput(0));
    }
}
