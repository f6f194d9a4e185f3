package dev.ambit.internal.engine;

import dev.ambit.internal.audit.Outcome;
import dev.ambit.internal.source.ResultColumn;
import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.sql.ResultSet;
import java.util.List;

/**
 * A query's rows as they arrive. Its connection goes back after the last row, on an error, on {@link #close()}, or when
 * the garbage collector finds it dropped.
 */
public final class Answer implements AutoCloseable {
    static final Cleaner CLEANER = Cleaner.create();

    private final Execution execution;
    private final List<ResultColumn> columns;
    private final List<String> notices;
    private final Cleaner.Cleanable abandon;

    Answer(Execution execution, List<ResultColumn> columns, List<String> notices) {
        this.execution = execution;
        this.columns = columns;
        this.notices = notices;
        this.abandon = CLEANER.register(this, () -> execution.close(Outcome.ABANDONED));
    }

    public List<ResultColumn> columns() {
        return columns;
    }

    public List<String> notices() {
        return notices;
    }

    /** False only after the whole answer, or as much as was asked for: after a failure it throws again. */
    public boolean next() {
        try {
            return execution.next();
        } finally {
            Reference.reachabilityFence(this);
        }
    }

    /** The driver's current row, for its getters. It leads to the connection, so it must never reach a caller. */
    public ResultSet row() {
        return execution.row();
    }

    /** Whether there were more rows than were asked for; known once {@link #next()} is false. */
    public boolean isTruncated() {
        return execution.isTruncated();
    }

    @Override
    public void close() {
        execution.close(Outcome.OK);
        abandon.clean();
    }
}
