package dev.ambit.internal.plan;

/**
 * A query to plan.
 *
 * @param questionMarks whether {@code ?} is a parameter and {@code ??} an operator, as in a JDBC prepared statement
 * @param rowLimit the most rows that the source should return
 * @param everyMask whether masks apply even where the caller's roles clear them
 */
public record Request(String sql, boolean questionMarks, long rowLimit, boolean everyMask) {
    public Request(String sql, boolean questionMarks, long rowLimit) {
        this(sql, questionMarks, rowLimit, false);
    }
}
