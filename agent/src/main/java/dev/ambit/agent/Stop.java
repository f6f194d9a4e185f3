package dev.ambit.agent;

import dev.ambit.error.AmbitException;
import dev.ambit.internal.source.Cancellation;
import org.jspecify.annotations.Nullable;

/** Ends one request's work from any thread, down to its query in the database. */
public final class Stop {
    private @Nullable AmbitException reason;
    private @Nullable Cancellation running;

    public synchronized void stop(AmbitException why) {
        if (reason == null) {
            reason = why;
            if (running != null) {
                running.cancel();
            }
        }
    }

    /** Throws once the work has been stopped. */
    public synchronized void check() {
        if (reason != null) {
            throw reason;
        }
    }

    synchronized Cancellation nextQuery() {
        check();
        running = new Cancellation();
        return running;
    }
}
