package dev.ambit.core.engine;

import dev.ambit.core.QueryObserver;
import dev.ambit.core.audit.Audit;
import dev.ambit.core.audit.Outcome;
import org.jspecify.annotations.Nullable;

/** Tells the audit and the metrics how one query goes. */
record QueryReport(Audit.Entry audit, QueryObserver observer, String entrance, long since) {
    void answered() {
        observer.answered(System.nanoTime() - since);
    }

    void end(Outcome outcome, @Nullable String sqlState, long rows) {
        audit.end(outcome, sqlState, rows);
        observer.ended(entrance, outcome.word(), rows);
    }
}
