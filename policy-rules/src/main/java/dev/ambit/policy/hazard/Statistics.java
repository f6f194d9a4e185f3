package dev.ambit.policy.hazard;

import dev.ambit.algebra.Closure;
import dev.ambit.algebra.Operators;
import dev.ambit.algebra.Plans;
import dev.ambit.algebra.Trait;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;

/**
 * Tells which operands the shield must wrap. The source's planner keeps samples of each column's values, hidden rows'
 * among them, and tries operators such as {@code LIKE} on them.
 */
public final class Statistics {
    private Statistics() {}

    /** Whether the planner may have samples of an operand: a column, or an expression that is indexed. */
    public static boolean mayExistFor(RexNode operand) {
        return Closure.subquery(operand) == null
                && !Operators.isCall(operand, Operators.OPAQUE)
                && !Trait.SET_RETURNING.within(operand)
                && Plans.contains(operand, part -> part instanceof RexInputRef || part instanceof RexFieldAccess);
    }
}
