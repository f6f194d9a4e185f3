package dev.ambit.core.engine;

import dev.ambit.core.Query;
import dev.ambit.core.model.Limits;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;

/**
 * The most rows that a caller gets.
 *
 * @param wanted whether the caller asked to stop there; if not, one more row is an error
 */
record RowLimit(long rows, boolean wanted) {
    static RowLimit of(Limits limits, Query.Options options) {
        return options.stopAfter() > 0 && options.stopAfter() <= limits.maxRows()
                ? new RowLimit(options.stopAfter(), true)
                : new RowLimit(limits.maxRows(), false);
    }

    /** One more than the limit, which shows whether it was passed. */
    long rowsToAsk() {
        return rows + 1;
    }

    AmbitException exceeded() {
        return new AmbitException(SqlState.SIZE_LIMIT, "the result has more than " + rows + " rows, which is the limit")
                .withHint("Aggregate, narrow the query with WHERE, or add a LIMIT.");
    }
}
