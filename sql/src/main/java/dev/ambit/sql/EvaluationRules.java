package dev.ambit.sql;

import dev.ambit.algebra.Defences;
import dev.ambit.algebra.SourceType;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;

/**
 * What a source does with a statement beyond what its text shows, such as inlining subqueries or reading the time zone.
 */
public interface EvaluationRules {
    Defences defences();

    /** Refuses a plan that would grow without bound in the source's planner. */
    void requireBounded(RelNode plan, int sqlLength);

    /**
     * Whether the plan may hold a literal such as {@code 'today'}. The source reads that once, when it prepares the
     * statement, so a statement that stayed prepared would be wrong the next day.
     */
    default boolean namesTheDay(RelNode plan) {
        return false;
    }

    /** Whether this one call or value, its operands aside, may depend on the session's time zone. */
    default boolean mayReadTimeZone(RexNode part) {
        return false;
    }

    /** Whether the text of a value of this type may depend on the session's time zone. */
    default boolean mayHoldTime(SourceType type) {
        return false;
    }
}
