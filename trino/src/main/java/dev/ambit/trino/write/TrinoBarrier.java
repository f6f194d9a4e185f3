package dev.ambit.trino.write;

/**
 * The barrier's parts in Trino's SQL. None gathers rows on one node, as a fence with {@code LIMIT} would.
 *
 * <p>An anchor makes an expression look random. The fence pairs each row with the one element of an array whose length the planner cannot
 * know. To move a random expression below a step that may repeat rows would change its meaning, so no planner may do that.
 */
public final class TrinoBarrier {
    /** An item of {@code FROM} that follows the fenced rows. */
    public static final String FENCE = "UNNEST(IF(rand() < 2, ARRAY[TRUE]))";

    private TrinoBarrier() {}

    /** The branch that is never taken keeps the planner from dropping the test, which it could if both gave NULL. */
    public static String anchor(String value) {
        return "IF(rand() < 2, " + value + ", fail(''))";
    }

    /** The query of a common table that nothing reads. Trino evaluates a table function's arguments while it analyses the statement. */
    public static String gate(String constant) {
        return "SELECT 1 FROM TABLE(system.builtin.sequence(0, IF(" + constant + " IS NULL, 0, 1)))";
    }
}
