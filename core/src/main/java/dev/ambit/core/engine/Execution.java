package dev.ambit.core.engine;

import static java.util.Objects.requireNonNull;

import dev.ambit.core.Answer;
import dev.ambit.core.Refusals;
import dev.ambit.core.audit.Outcome;
import dev.ambit.core.plan.Plan;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.source.run.ErrorReader;
import dev.ambit.source.run.SourceCursor;
import dev.ambit.source.value.Argument;
import dev.ambit.source.value.Description;
import dev.ambit.source.value.ResultColumn;
import dev.ambit.source.value.ValueType;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One query from its audit start to its end, which comes once, by whichever way and thread. */
final class Execution implements Holding {
    /** How it ended: with every row read unless there is an {@code error}, which each further read repeats. */
    private record Ending(@Nullable Supplier<AmbitException> error) {}

    private static final Ending COMPLETE = new Ending(null);
    private static final Ending CLOSED =
            new Ending(() -> new AmbitException(SqlState.BAD_CURSOR, "the result is closed"));

    private final SourceCursor cursor;
    private final ErrorReader errors;
    private final RowLimit limit;
    private final QueryReport report;
    private final Consumer<Holding> onEnd;
    private final AtomicReference<@Nullable Ending> ending = new AtomicReference<>();
    private Plan plan;
    private long rows;
    private boolean truncated;

    Execution(
            Plan plan,
            SourceCursor cursor,
            ErrorReader errors,
            RowLimit limit,
            QueryReport report,
            Consumer<Holding> onEnd) {
        this.plan = plan;
        this.cursor = cursor;
        this.errors = errors;
        this.limit = limit;
        this.report = report;
        this.onEnd = onEnd;
    }

    Answer stream(Admitted query) {
        try {
            plan = query.plan();
            cursor.stream(plan.sql(), query.arguments());
            return answer(query);
        } catch (SQLException | RuntimeException | Error e) {
            throw fail(e);
        }
    }

    /** Reads the whole answer at once. If it has {@code tooMany} rows, {@code longer} is streamed in its place. */
    Answer fetchWhole(Admitted query, long tooMany, Supplier<Admitted> longer) {
        try {
            return cursor.fetchWhole(plan.sql(), query.arguments(), tooMany) ? answer(query) : stream(longer.get());
        } catch (SQLException | RuntimeException | Error e) {
            throw fail(e);
        }
    }

    Description describe(List<@Nullable Argument> arguments) {
        try {
            List<ResultColumn> columns = cursor.describe(plan.sql(), arguments, plan.labels());
            List<String> sentTypes = plan.parameterCount() == 0 ? List.of() : cursor.parameterTypes();
            close(Outcome.DESCRIBED);
            return new Description(ResultColumn.at(plan.homes(), columns), plan.ownParameterTypes(sentTypes));
        } catch (SQLException | RuntimeException | Error e) {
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
            } catch (SQLException | RuntimeException | Error e) {
                throw fail(e);
            }
        }
        Supplier<AmbitException> error = requireNonNull(ending.get()).error();
        if (error != null) {
            throw error.get();
        }
        return false;
    }

    @Nullable
    String text(int column, ValueType type) throws SQLException {
        return cursor.text(column, type);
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

    @Override
    public long progress() {
        return rows;
    }

    @Override
    public SourceCursor.Phase phase() {
        return cursor.phase();
    }

    @Override
    public void abandon(String reason) {
        end(
                new Ending(() -> new AmbitException(SqlState.CANCELLED, reason)
                        .withHint("Run the query again, and read or close its result promptly.")),
                Outcome.ABANDONED,
                SqlState.CANCELLED);
    }

    @Override
    public AmbitException fail(Throwable cause) {
        AmbitException error = cause instanceof SQLException e ? plan.errors().apply(e, errors) : Refusals.of(cause);
        end(new Ending(() -> error), Outcome.FAILED, error.sqlState());
        return error;
    }

    private Answer answer(Admitted query) throws SQLException {
        report.answered();
        return new StreamedAnswer(this, ResultColumn.at(plan.homes(), cursor.columns(plan.labels())), query.notices());
    }

    private void end(Ending how, Outcome outcome, @Nullable String sqlState) {
        if (ending.compareAndSet(null, how)) {
            try {
                cursor.close();
            } finally {
                try {
                    report.end(outcome, sqlState, rows);
                } finally {
                    onEnd.accept(this);
                }
            }
        }
    }
}
