package dev.ambit.internal.engine;

import static java.util.Objects.requireNonNull;

import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.internal.audit.Audit;
import dev.ambit.internal.audit.Outcome;
import dev.ambit.internal.plan.Plan;
import dev.ambit.internal.source.Argument;
import dev.ambit.internal.source.Description;
import dev.ambit.internal.source.ResultColumn;
import dev.ambit.internal.source.SourceCursor;
import dev.ambit.internal.source.SourceErrors;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One query from its audit start to its end, which comes once, by whichever way and thread. */
final class Execution {
    /** How it ended: with every row read unless there is an {@code error}, which each further read repeats. */
    private record Ending(@Nullable Supplier<AmbitException> error) {}

    private static final long NOT_STARTED = -1;
    private static final Ending COMPLETE = new Ending(null);
    private static final Ending CLOSED =
            new Ending(() -> new AmbitException(SqlState.BAD_CURSOR, "the result is closed"));

    private final SourceCursor cursor;
    private final RowLimit limit;
    private final Audit.Entry audit;
    private final Consumer<Execution> onEnd;
    private final AtomicReference<@Nullable Ending> ending = new AtomicReference<>();
    private Plan plan;
    private long rows;
    private boolean truncated;

    // Progress is sampled when somebody asks, so that reading a row costs no look at the clock.
    private long rowsSeen = NOT_STARTED;
    private long seenAt;

    Execution(Plan plan, SourceCursor cursor, RowLimit limit, Audit.Entry audit, Consumer<Execution> onEnd) {
        this.plan = plan;
        this.cursor = cursor;
        this.limit = limit;
        this.audit = audit;
        this.onEnd = onEnd;
    }

    Answer stream(Admitted query) {
        try {
            plan = query.plan();
            cursor.stream(plan.sql(), query.arguments());
            return answer();
        } catch (SQLException | RuntimeException e) {
            throw fail(e);
        }
    }

    /** Reads the whole answer at once. If it has {@code tooMany} rows, {@code longer} is streamed in its place. */
    Answer fetchWhole(Admitted query, long tooMany, Supplier<Admitted> longer) {
        try {
            return cursor.fetchWhole(plan.sql(), query.arguments(), tooMany) ? answer() : stream(longer.get());
        } catch (SQLException | RuntimeException e) {
            throw fail(e);
        }
    }

    Description describe(List<@Nullable Argument> arguments) {
        try {
            List<ResultColumn> columns = ResultColumn.of(plan.labels(), cursor.describe(plan.sql(), arguments));
            List<String> sentTypes = plan.parameterCount() == 0 ? List.of() : cursor.parameterTypes();
            close(Outcome.DESCRIBED);
            return new Description(columns, plan.ownParameterTypes(sentTypes));
        } catch (SQLException | RuntimeException e) {
            throw fail(e);
        }
    }

    boolean next() {
        if (ending.get() == null) {
            try {
                boolean more = cursor.next();
                if (more && rows < limit.rows()) {
                    rows++;
                    return true;
                }
                if (more && !limit.wanted()) {
                    throw limit.exceeded();
                }
                truncated = more;
                end(COMPLETE, Outcome.OK, null);
            } catch (SQLException | RuntimeException e) {
                throw fail(e);
            }
        }
        Supplier<AmbitException> error = requireNonNull(ending.get()).error();
        if (error != null) {
            throw error.get();
        }
        return false;
    }

    ResultSet row() {
        return cursor.row();
    }

    boolean isTruncated() {
        return truncated;
    }

    void close(Outcome outcome) {
        end(CLOSED, outcome, null);
    }

    /** Ends the query if no row has been read for that long. Its reader, if there still is one, gets an error. */
    void abandonIfIdleFor(Duration idle) {
        if (isIdleFor(idle)) {
            String reason = "the result was not read for " + idle.toSeconds() + " s, and its connection was needed";
            end(
                    new Ending(() -> new AmbitException(SqlState.CANCELLED, reason)
                            .withHint("Run the query again, and read or close its result promptly.")),
                    Outcome.ABANDONED,
                    SqlState.CANCELLED);
        }
    }

    AmbitException fail(Exception cause) {
        AmbitException error = cause instanceof SQLException e ? SourceErrors.of(e, plan) : Engine.asRefusal(cause);
        end(new Ending(() -> error), Outcome.FAILED, error.sqlState());
        return error;
    }

    private Answer answer() throws SQLException {
        noteProgress();
        return new Answer(this, ResultColumn.of(plan.labels(), cursor.row().getMetaData()), plan.notices());
    }

    private synchronized boolean isIdleFor(Duration idle) {
        if (rowsSeen == NOT_STARTED) {
            return false;
        }
        if (rowsSeen != rows) {
            noteProgress();
        }
        return System.nanoTime() - seenAt >= idle.toNanos();
    }

    private synchronized void noteProgress() {
        rowsSeen = rows;
        seenAt = System.nanoTime();
    }

    private void end(Ending how, Outcome outcome, @Nullable String sqlState) {
        if (ending.compareAndSet(null, how)) {
            try {
                cursor.close();
            } finally {
                audit.end(outcome, sqlState, rows);
                onEnd.accept(this);
            }
        }
    }
}
