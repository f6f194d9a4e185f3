package dev.ambit.core;

import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes any failure fit for a caller. */
public final class Refusals {
    private static final Logger LOG = LoggerFactory.getLogger(Refusals.class);

    private Refusals() {}

    /** A fault of our own refuses the query too, and its text, which may name anything, stays in the log. */
    public static AmbitException of(Throwable e) {
        if (e instanceof AmbitException known) {
            return known;
        }
        LOG.error("A query met an internal error", e);
        if (e instanceof OutOfMemoryError) {
            return new AmbitException("53200", "Ambit ran out of memory for the query")
                    .withHint("Try again, with fewer or shorter values.");
        }
        return new AmbitException(
                SqlState.INTERNAL,
                "the query met an internal error in Ambit: " + e.getClass().getSimpleName());
    }
}
