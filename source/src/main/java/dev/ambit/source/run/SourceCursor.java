package dev.ambit.source.run;

import static java.util.Objects.requireNonNull;

import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.source.value.Argument;
import dev.ambit.source.value.BoundSql;
import dev.ambit.source.value.ResultColumn;
import dev.ambit.source.value.ValueType;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One query at the source, read whole or a batch at a time, within its time limit.
 *
 * <p>Only waiting on the source counts toward the limit. The driver waits exactly when a batch is used up, so the clock
 * is read there and not for each row. One thread reads; any thread may close.
 */
public final class SourceCursor implements AutoCloseable {
    public static final int DEFAULT_FETCH_SIZE = 1000;

    private static final Logger LOG = LoggerFactory.getLogger(SourceCursor.class);

    /** What a batch should take, if its rows are like those of the last one. */
    private static final long BATCH_BYTES = Math.min(Lease.MOST_BYTES / 4, 8L << 20);

    /**
     * How one query is run.
     *
     * @param fetchSize the most rows in a batch
     * @param timeZone null for the usual one
     * @param reusable whether the source may keep the statement prepared for a later query
     * @param snapshot the id of the one that it runs in; null for the latest data
     * @param user whom it runs for, to be shown in a source that keeps a history
     */
    public record Terms(
            Duration timeout,
            int fetchSize,
            @Nullable String timeZone,
            boolean reusable,
            @Nullable String snapshot,
            String user) {}

    /** What the query is doing. */
    public enum Phase {
        AWAITING_CONNECTION,
        AWAITING_SOURCE,
        /** Its reader has rows to read, and the source keeps a transaction and its locks for the rest. */
        STREAMING,
        /** All its rows are in memory, and it holds a connection but no transaction. */
        FETCHED
    }

    private final ConnectionPool pool;
    private final Cancellation cancellation;
    private final Terms terms;

    private volatile Phase phase = Phase.AWAITING_SOURCE;
    private @Nullable Lease lease;
    private @Nullable PreparedStatement statement;
    private @Nullable ResultSet rows;
    private Lease.Batch batch = new Lease.Batch(0, 0, false);
    private boolean rowsAreLarge;
    private long nanosLeft;
    private int rowsUntilFetch;

    public SourceCursor(ConnectionPool pool, Cancellation cancellation, Terms terms) {
        this.pool = pool;
        this.cancellation = cancellation;
        this.terms = terms;
        this.nanosLeft = terms.timeout().toNanos();
    }

    /** Runs the statement up to its first batch. If that is too large, it is run again and begins with one row. */
    public synchronized void stream(String sql, List<@Nullable Argument> arguments) throws SQLException {
        while (true) {
            PreparedStatement prepared = prepare(sql, arguments);
            lease().begin();
            prepared.setFetchSize(rowsAreLarge ? 1 : terms.fetchSize());
            if (execute(prepared)) {
                return;
            }
        }
    }

    /** Reads all the statement's rows in one round trip. False if they number {@code tooMany}, or are too large. */
    public synchronized boolean fetchWhole(String sql, List<@Nullable Argument> arguments, long tooMany)
            throws SQLException {
        PreparedStatement prepared = prepare(sql, arguments);
        if (!execute(prepared)) {
            return false;
        }
        if (batch.rows() >= tooMany) {
            prepared.close();
            return false;
        }
        return true;
    }

    /** Follows the statement's run, and comes before its rows are read. */
    public synchronized List<ResultColumn> columns(List<String> labels) throws SQLException {
        cancellation.check();
        return lease().run(() -> {
            List<ResultColumn> columns = ResultColumn.of(labels, row().getMetaData(), pool.values());
            if (batch.hasMore()) {
                lease().prepareToStream(row());
            } else {
                lease().endTransaction();
            }
            phase = batch.hasMore() ? Phase.STREAMING : Phase.FETCHED;
            return columns;
        });
    }

    /** Asks for the statement's columns without running it. An argument may be missing. */
    public synchronized List<ResultColumn> describe(String sql, List<@Nullable Argument> arguments, List<String> labels)
            throws SQLException {
        PreparedStatement prepared = prepare(sql, arguments);
        return await(() -> ResultColumn.of(labels, requireNonNull(lease().describe(prepared)), pool.values()));
    }

    /** The type of each {@code ?} in the statement that was described. */
    public synchronized List<String> parameterTypes() throws SQLException {
        return await(() -> {
            return lease().parameterTypes(requireNonNull(statement)).stream()
                    .map(name -> name.map(pool.values()::type)
                            .orElse(pool.values().text())
                            .name())
                    .toList();
        });
    }

    public boolean next() throws SQLException {
        cancellation.check();
        return rowsUntilFetch-- > 0 ? row().next() : fetch();
    }

    /** The current row. It leads to the connection, so it must never reach a caller. */
    public ResultSet row() {
        return requireNonNull(rows);
    }

    /** One of the current row's values, counted from 1. */
    public @Nullable String text(int column, ValueType type) throws SQLException {
        return pool.values().text(row(), column, type);
    }

    /** Any thread may ask. */
    public Phase phase() {
        return phase;
    }

    /** Cancels what is running, if anything, and gives the connection back. */
    @Override
    public void close() {
        cancellation.cancel();
        release();
    }

    private synchronized void release() {
        if (lease == null) {
            return;
        }
        try {
            if (statement != null) {
                lease.discard(statement);
            }
        } catch (SQLException e) {
            LOG.debug("A statement could not be closed", e);
        } finally {
            lease.close();
            lease = null;
        }
    }

    /** False the first time that the reply is too large. None of its rows has been given out then. */
    private boolean execute(PreparedStatement prepared) throws SQLException {
        try {
            rows = await(() -> lease().execute(prepared));
        } catch (SQLException e) {
            if (rowsAreLarge || !pool.errors().isTooLarge(e)) {
                throw e;
            }
            rowsAreLarge = true;
            release();
            return false;
        }
        noteBatch();
        return true;
    }

    private synchronized boolean fetch() throws SQLException {
        long fitting = BATCH_BYTES * batch.rows() / Math.max(1, batch.bytes());
        boolean found = await(() -> {
            row().setFetchSize((int) Math.max(1, Math.min(fitting, terms.fetchSize())));
            return lease().fetch(row());
        });
        noteBatch();
        rowsUntilFetch--;
        phase = Phase.STREAMING;
        return found;
    }

    private void noteBatch() {
        batch = lease().lastBatch();
        rowsUntilFetch = batch.hasMore() ? batch.rows() : Integer.MAX_VALUE;
    }

    private PreparedStatement prepare(String sql, List<@Nullable Argument> arguments) throws SQLException {
        cancellation.check();
        if (lease == null) {
            phase = Phase.AWAITING_CONNECTION;
            String snapshot = terms.snapshot();
            lease = snapshot == null ? pool.lease(terms.timeZone()) : pool.leaseInSnapshot(snapshot, terms.timeZone());
            phase = Phase.AWAITING_SOURCE;
        }
        BoundSql sent = pool.values().spread(new BoundSql(sql, arguments));
        statement = lease.prepareQuery(sent.sql(), terms);
        sent.bindTo(statement);
        return statement;
    }

    private Lease lease() {
        return requireNonNull(lease);
    }

    private synchronized <T> T await(Lease.Work<T> wait) throws SQLException {
        cancellation.check();
        if (nanosLeft <= 0) {
            throw timedOut();
        }
        cancellation.beginWait(lease());
        phase = Phase.AWAITING_SOURCE;
        long start = System.nanoTime();
        try {
            // Where the server enforces the whole limit by itself, most queries never need the timer.
            if (!pool.enforcesTimeout() || nanosLeft < pool.session().timeout().toNanos()) {
                cancellation.stopAfter(nanosLeft, this::timedOut);
            }
            return lease().run(wait);
        } catch (SQLException e) {
            cancellation.check();
            if (SqlState.CANCELLED.equals(e.getSQLState()) && System.nanoTime() - start >= nanosLeft) {
                throw timedOut();
            }
            throw e;
        } finally {
            cancellation.endWait();
            nanosLeft -= System.nanoTime() - start;
        }
    }

    private AmbitException timedOut() {
        return new AmbitException(
                        SqlState.CANCELLED,
                        "the query was cancelled at its time limit of "
                                + terms.timeout().toSeconds() + " s")
                .withHint("Narrow it with WHERE, or check that every join has a condition.");
    }
}
