package dev.ambit.source.run;

import dev.ambit.error.AmbitException;
import org.jspecify.annotations.Nullable;

/** Ends one request's work from any thread, down to its query in the database. */
public final class Stop {
    private @Nullable AmbitException reason;
    private Runnable stopStep = () -> {};

    public synchronized void stop(AmbitException why) {
        if (reason == null) {
            reason = why;
            stopStep.run();
        }
    }

    public synchronized boolean isStopped() {
        return reason != null;
    }

    /** Throws once the work has been stopped. */
    public synchronized void check() {
        if (reason != null) {
            throw reason;
        }
    }

    /** Says how the work's next step is stopped. Throws if it is too late to begin one. */
    public synchronized void nextStep(Runnable howToStop) {
        check();
        stopStep = howToStop;
    }

    public Cancellation nextQuery() {
        Cancellation query = new Cancellation();
        nextStep(query::cancel);
        return query;
    }
}
