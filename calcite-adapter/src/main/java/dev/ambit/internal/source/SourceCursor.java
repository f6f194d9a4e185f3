package dev.ambit.internal.source;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGStatement;
import org.postgresql.jdbc.PgResultSet;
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

    /**
     * How one query is run.
     *
     * @param timeZone null for the usual one
     * @param reusable whether the source may keep the statement prepared for a later query
     */
    public record Terms(
            Duration timeout, int fetchSize, @Nullable String timeZone, boolean reusable) {}

    private interface Wait<T> {
        T run() throws SQLException;
    }

    private final Connections connections;
    private final Cancellation cancellation;
    private final Terms terms;
    private final int fetchSize;

    private @Nullable Lease lease;
    private @Nullable PreparedStatement statement;
    private @Nullable ResultSet rows;
    private long nanosLeft;
    private int rowsUntilFetch;

    public SourceCursor(Connections connections, Cancellation cancellation, Terms terms) {
        this.connections = connections;
        this.cancellation = cancellation;
        this.terms = terms;
        this.fetchSize = terms.fetchSize();
        this.nanosLeft = terms.timeout().toNanos();
    }

    /** Runs the statement up to its first batch. */
    public synchronized void stream(String sql, List<@Nullable Argument> arguments) throws SQLException {
        PreparedStatement prepared = prepare(sql, arguments, ResultSet.TYPE_FORWARD_ONLY);
        requireNonNull(lease).begin();
        prepared.setFetchSize(fetchSize);
        rows = execute(prepared);
        rowsUntilFetch = fetchSize;
    }

    /** Reads all the statement's rows in one round trip. False if they number {@code tooMany}, or are too large. */
    public synchronized boolean fetchWhole(String sql, List<@Nullable Argument> arguments, long tooMany)
            throws SQLException {
        PreparedStatement prepared = prepare(sql, arguments, ResultSet.TYPE_SCROLL_INSENSITIVE);
        ResultSet all;
        try {
            all = execute(prepared);
        } catch (SQLException e) {
            if (!SourceErrors.isTooLarge(e)) {
                throw e;
            }
            release();
            return false;
        }
        if (all.last() && all.getRow() >= tooMany) {
            prepared.close();
            return false;
        }
        all.beforeFirst();
        rows = all;
        rowsUntilFetch = Integer.MAX_VALUE;
        return true;
    }

    /** Asks for the statement's columns without running it. An argument may be missing. */
    public synchronized ResultSetMetaData describe(String sql, List<@Nullable Argument> arguments) throws SQLException {
        return await(prepare(sql, arguments, ResultSet.TYPE_FORWARD_ONLY)::getMetaData);
    }

    /** The type of each {@code ?} in the statement that was described. */
    public synchronized List<String> parameterTypes() throws SQLException {
        ParameterMetaData parameters = await(requireNonNull(statement)::getParameterMetaData);
        List<String> types = new ArrayList<>();
        for (int i = 1; i <= parameters.getParameterCount(); i++) {
            types.add(ResultColumn.shortName(requireNonNullElse(parameters.getParameterTypeName(i), "text")));
        }
        return types;
    }

    public boolean next() throws SQLException {
        cancellation.check();
        if (rowsUntilFetch-- > 0) {
            return row().next();
        }
        rowsUntilFetch = fetchSize - 1;
        return await(row()::next);
    }

    /** The current row. It leads to the connection, so it must never reach a caller. */
    public ResultSet row() {
        return requireNonNull(rows);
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
                statement.close();
            }
        } catch (SQLException e) {
            LOG.debug("A statement could not be closed", e);
        } finally {
            lease.close();
            lease = null;
        }
    }

    /** Gives the driver's own result set: a pool's proxy would take a getter's error for a broken connection. */
    private ResultSet execute(PreparedStatement prepared) throws SQLException {
        return await(prepared::executeQuery).unwrap(PgResultSet.class);
    }

    private PreparedStatement prepare(String sql, List<@Nullable Argument> arguments, int resultType)
            throws SQLException {
        cancellation.check();
        lease = lease == null ? connections.lease(terms.timeZone()) : lease;
        // The source reads a literal's time zone when it prepares, so each zone needs a statement of its own.
        statement = lease.prepare(terms.timeZone() == null ? sql : sql + " -- " + terms.timeZone(), resultType);
        if (!terms.reusable()) {
            statement.unwrap(PGStatement.class).setPrepareThreshold(0);
        }
        for (int i = 0; i < arguments.size(); i++) {
            Argument argument = arguments.get(i);
            if (argument != null) {
                argument.bind(statement, i + 1);
            }
        }
        return statement;
    }

    private synchronized <T> T await(Wait<T> wait) throws SQLException {
        cancellation.check();
        if (nanosLeft <= 0) {
            throw timedOut();
        }
        cancellation.beginWait(requireNonNull(lease).driverConnection());
        long start = System.nanoTime();
        try {
            // The server enforces the whole limit by itself, so most queries never need the timer.
            if (nanosLeft < connections.session().timeout().toNanos()) {
                cancellation.stopAfter(nanosLeft, this::timedOut);
            }
            return wait.run();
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
