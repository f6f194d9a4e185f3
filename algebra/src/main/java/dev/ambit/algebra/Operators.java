package dev.ambit.algebra;

import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSpecialOperator;

/** The operators that the rules add to a plan. Each source's writer has a spelling for them. */
public final class Operators {
    /** {@code POLICY(condition)} marks a row policy's condition, which reads raw rows and is not the caller's to see. */
    public static final SqlOperator POLICY = new SqlSpecialOperator("POLICY", SqlKind.OTHER);

    /**
     * {@code JOINED(column IN (SELECT key FROM parent ...))} is a part of a policy's condition that the source need not
     * test, since the query joins the row to such a parent anyway.
     */
    public static final SqlOperator JOINED = new SqlSpecialOperator("JOINED", SqlKind.OTHER);

    /** {@code MEMBER(value, array)} tells whether an array holds a value. */
    public static final SqlOperator MEMBER = new SqlSpecialOperator("MEMBER", SqlKind.OTHER);

    /**
     * {@code OPAQUE(value)} is the same value, written so that the source's planner can tell nothing about it. It
     * makes the shield and the anchors.
     */
    public static final SqlOperator OPAQUE = new SqlSpecialOperator("OPAQUE", SqlKind.OTHER);

    /** {@code COMPUTED(column)} marks a column that the source computes as it is read, in a way that can fail. */
    public static final SqlOperator COMPUTED = new SqlSpecialOperator("COMPUTED", SqlKind.OTHER);

    /**
     * {@code COMMON(a, b, ...)} converts its operands as {@code x IN (a, b, ...)} would, where {@code x} has the call's
     * type. A {@link Gate} evaluates it, so that a conversion which fails does so before any row is read.
     */
    public static final SqlOperator COMMON = new SqlSpecialOperator("COMMON", SqlKind.OTHER);

    /**
     * {@code UNLESS(condition, value)} evaluates the value only if the condition is not true. A {@link Gate} uses it
     * for a constant after {@code OR}, which the query itself may skip. Its result means nothing.
     */
    public static final SqlOperator UNLESS = new SqlSpecialOperator("UNLESS", SqlKind.OTHER);

    /** {@code ONLY_WHERE(condition, value)} is the value where the condition is true, and NULL elsewhere. */
    public static final SqlOperator ONLY_WHERE = new SqlSpecialOperator("ONLY_WHERE", SqlKind.OTHER);

    /** {@code AS_TEXT(value)} is any value's text. It cannot fail. */
    public static final SqlOperator AS_TEXT = new SqlSpecialOperator("AS_TEXT", SqlKind.OTHER);

    private Operators() {}

    public static RexNode policy(RexNode condition) {
        return Algebra.call(SourceType.BOOLEAN, POLICY, List.of(condition));
    }

    public static RexNode opaque(RexNode value) {
        return Algebra.call(value.getType(), OPAQUE, List.of(value));
    }

    public static boolean isCall(RexNode expression, SqlOperator operator) {
        return expression instanceof RexCall call && call.getOperator().equals(operator);
    }

    /**
     * Whether a node is a <i>policy filter</i>: the row filter that a rule has put on a scan, and none of the caller's.
     */
    public static boolean isPolicyFilter(RelNode node) {
        return node instanceof Filter filter && isCall(filter.getCondition(), POLICY);
    }
}
