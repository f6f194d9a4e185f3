package dev.ambit.sql;

import dev.ambit.algebra.SourceType;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;

/** What a source does with a statement that its text does not show. */
public interface EvaluationRules {
    /** Refuses a plan that would grow without bound in the source's planner. */
    void requireBounded(RelNode plan, int sqlLength);

    /** Whether a prepared statement would keep the day on which it was prepared, as it does for {@code 'today'}. */
    boolean namesTheDay(RelNode plan);

    /** Whether this one call or value, its operands aside, may depend on the session's time zone. */
    boolean mayReadTimeZone(RexNode part);

    /** Whether the text of a value of this type may depend on the session's time zone. */
    boolean mayHoldTime(SourceType type);
}
