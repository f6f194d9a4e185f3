package dev.ambit.algebra;

import java.util.Set;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlOperator;

/** What the rules need to know of an operator or an aggregate function. A source's binder declares it. */
public enum Trait {
    /** It gives a result for any values of its operands, and never an error. */
    TOTAL,
    /**
     * It compares its first operand with each of the others, or with the elements of its second. Whatever the source
     * converts for that cannot fail, unless it is a number that overflows.
     */
    COMPARISON,
    /** A comparison that holds only if its two operands are equal. */
    EQUALITY,
    /** It does not hold if its first operand is NULL. */
    REJECTS_NULL,
    /** It holds only if its first operand equals one of the rows of its second, which is a subquery. */
    MEMBERSHIP,
    /** A comparison that first converts all its other operands to one type, as {@code IN} does. */
    LIST,
    /** The source's planner may run it on a column's statistics, which include hidden rows' values. */
    ESTIMATED,
    /** Two calls with the same operands may differ. */
    VOLATILE,
    /** It may give any number of rows for one input row, as {@code unnest} does. */
    SET_RETURNING,
    /** It has an {@code OVER} clause, and so reads other rows than its own. */
    WINDOW,
    /** It never fails, but may leave a warning. That counts as failing where warnings are read: see {@link #CUT}. */
    WARNS,

    /**
     * The source may cut its result short, and say so only in a warning. The statement's warnings are then read, and since their number
     * is limited, those that hidden rows cause could crowd that one out.
     */
    CUT,

    /** Its result has more digits while it is used than once it is stored, as a quotient does in MySQL. */
    ROUNDED,

    /** It is a function that was added to the source, and that a planner does not try by itself. */
    STORED,

    /** It is an aggregate of a metric's, so the caller has asked for a figure that a rollup may give. */
    MEASURED,

    /** It is no value, but a function that is given to another, as {@code x -> x + 1} is. */
    LAMBDA,
    /** It is a {@code COLLATE} clause, which changes how the expression around it compares. */
    COLLATION,
    /** It makes a value of a type that was added to the source, or may do so. Such a type can have a collation of its own. */
    OWN_TYPE,
    /** It fails only where its result lies outside its type's range, as a sum of integers may. */
    OVERFLOWS;

    /** An operator or function that declares its traits. */
    public interface Declared {
        Set<Trait> traits();
    }

    public boolean of(SqlOperator operator) {
        return operator instanceof Declared declared && declared.traits().contains(this);
    }

    /** Whether the expression is itself a call of an operator with this trait. */
    public boolean of(RexNode expression) {
        return expression instanceof RexCall call && of(call.getOperator());
    }

    /** Whether the expression or any operand, short of subqueries, has this trait. */
    public boolean within(RexNode expression) {
        return Plans.contains(expression, this::of);
    }
}
