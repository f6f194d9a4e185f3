package dev.ambit.postgres.connect;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ambit.source.run.Lease;
import dev.ambit.source.run.SessionSettings;
import dev.ambit.source.run.SourceCursor;
import java.net.SocketTimeoutException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGStatement;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.TransactionState;
import org.postgresql.core.TypeInfo;
import org.postgresql.jdbc.PgResultSet;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One of pgJDBC's connections, with the changes that must be undone before it goes back.
 *
 * <p>Statements are made on the driver's own connection. A host's pool may parse, rewrite or keep those that pass through
 * it, and Druid's wall filter refuses much of PostgreSQL's SQL.
 */
final class PostgresLease implements Lease {
    static final String REPEATABLE_READ = "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ; ";

    private static final Logger LOG = LoggerFactory.getLogger(PostgresLease.class);

    /** A change to the connection, or its undoing. */
    interface Step {
        void run() throws SQLException;
    }

    interface Setup {
        void apply(PostgresLease lease) throws SQLException;
    }

    private final Connection connection;
    private final BaseConnection driver;
    private final Deque<Step> undoings = new ArrayDeque<>(2);

    private @Nullable ReplyFilter replies;
    private boolean outOfStep;

    private PostgresLease(Connection connection) throws SQLException {
        this.connection = connection;
        this.driver = connection.unwrap(BaseConnection.class);
    }

    /** Gives the connection back if the setup fails. */
    static PostgresLease of(Connection connection, Setup setup) throws SQLException {
        PostgresLease lease = new PostgresLease(connection);
        try {
            return lease.run(() -> {
                setup.apply(lease);
                return lease;
            });
        } catch (SQLException | RuntimeException | Error e) {
            lease.close();
            throw e;
        }
    }

    @Override
    public <T> T run(Work<T> work) throws SQLException {
        try {
            return work.run();
        } catch (Error e) {
            outOfStep = true;
            throw e;
        }
    }

    @Override
    public PreparedStatement prepare(String sql) throws SQLException {
        return driver.prepareStatement(sql);
    }

    @Override
    public PreparedStatement prepareQuery(String sql, SourceCursor.Terms terms) throws SQLException {
        // The source reads a literal's time zone when it prepares, so each zone needs a statement of its own.
        PreparedStatement statement = prepare(terms.timeZone() == null ? sql : sql + " -- " + terms.timeZone());
        if (!terms.reusable()) {
            statement.unwrap(PGStatement.class).setPrepareThreshold(0);
        }
        return statement;
    }

    @Override
    public @Nullable ResultSetMetaData describe(PreparedStatement statement) throws SQLException {
        return Describer.columnsOf(statement);
    }

    @Override
    public ResultSet execute(PreparedStatement statement) throws SQLException {
        return statement.executeQuery();
    }

    /** The driver would ask about a type when it first reads a value of it, but cannot while a fetch is split. */
    @Override
    public void prepareToStream(ResultSet rows) throws SQLException {
        TypeInfo types = driver.getTypeInfo();
        for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
            int type = rows.unwrap(PgResultSet.class).getColumnOID(column);
            if (types.getSQLType(requireNonNull(types.getPGType(type))) == java.sql.Types.ARRAY) {
                types.getArrayDelimiter(type);
                types.getSQLType(requireNonNull(types.getPGType(types.getPGArrayElement(type))));
            }
        }
    }

    @Override
    public boolean fetch(ResultSet rows) throws SQLException {
        return requireNonNull(replies).fetching(rows::next);
    }

    @Override
    public Batch lastBatch() {
        return requireNonNull(replies).batch();
    }

    @Override
    public void cancel() throws SQLException {
        driver.cancelQuery();
    }

    /** pgJDBC streams by cursor only inside a transaction, and sends {@code BEGIN} along with the next statement. */
    @Override
    public void begin() throws SQLException {
        connection.setAutoCommit(false);
    }

    /**
     * Begins a transaction under its own settings. It inherits none from earlier users of the session, and leaves none
     * behind.
     */
    void beginUnder(SessionSettings session, @Nullable String timeZone) throws SQLException {
        beginUnder(session, timeZone, "");
    }

    /** The same, and all of its statements see the same data. */
    void beginSnapshotUnder(SessionSettings session) throws SQLException {
        beginUnder(session, null, REPEATABLE_READ);
    }

    /** {@code isolation} is the statements that must come first in it. */
    void beginUnder(SessionSettings session, @Nullable String timeZone, String isolation) throws SQLException {
        OtherEnd end = otherEnd(session);
        begin();
        SettingsSql sql = new SettingsSql(session);
        String settings = end.isDirect()
                ? sql.forTransaction()
                : sql.forPooledTransaction(requireNonNullElse(timeZone, end.timeZone()), end.applicationName());
        awaitSession(session, () -> execute(isolation + settings));
    }

    OtherEnd otherEnd(SessionSettings session) throws SQLException {
        OtherEnd known = OtherEnd.known(driver);
        if (known != null) {
            return known;
        }
        OtherEnd end = awaitSession(session, () -> OtherEnd.of(driver));
        // On a host's connection the question began a transaction, whose isolation could no longer be set.
        endTransaction();
        return end;
    }

    /** Runs statements that the source does not keep prepared. */
    boolean execute(String sql) throws SQLException {
        try (Statement statement = driver.createStatement()) {
            return statement.execute(sql);
        }
    }

    /** From here on, no reply of the source can exhaust the heap. */
    void boundReplies() throws SQLException {
        DriverInput input = new DriverInput(driver);
        replies = input.filter();
        undoOnClose(input::restore);
    }

    void undoOnClose(Step undoing) {
        undoings.push(undoing);
    }

    Connection connection() {
        return connection;
    }

    BaseConnection driverConnection() {
        return driver;
    }

    boolean isInTransaction() {
        return driver.getTransactionState() != TransactionState.IDLE;
    }

    /**
     * Ends the transaction without the driver's own rollback, which it may keep as a named statement in a pooler's
     * session.
     */
    @Override
    public void endTransaction() throws SQLException {
        if (isInTransaction()) {
            execute("ROLLBACK");
        }
    }

    @Override
    public void close() {
        try (connection) {
            boolean isRestored = false;
            try {
                isRestored = restore();
            } finally {
                if (!isRestored) {
                    // Its state is unknown, so nobody may use it again.
                    driver.abort(Runnable::run);
                }
            }
        } catch (SQLException e) {
            LOG.debug("A broken connection was dropped", e);
        }
    }

    private boolean restore() throws SQLException {
        if (outOfStep || (replies != null && replies.isBehind())) {
            driver.cancelQuery();
            return false;
        }
        endTransaction();
        for (Step undoing : undoings) {
            undoing.run();
        }
        return true;
    }

    /** A pooler holds a transaction's first statement back until it has a free session, and no limit of the server's counts that. */
    private <T> T awaitSession(SessionSettings session, Work<T> first) throws SQLException {
        waitAtMost(session.longestWait());
        try {
            return first.run();
        } catch (SQLException e) {
            throw e.getCause() instanceof SocketTimeoutException
                    ? new SQLTransientConnectionException("no session became free in time")
                    : e;
        } finally {
            if (!driver.isClosed()) {
                waitAtMost(session.socketTimeout());
            }
        }
    }

    private void waitAtMost(Duration time) throws SQLException {
        driver.setNetworkTimeout(Runnable::run, (int) time.toMillis());
    }
}
