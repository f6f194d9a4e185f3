package dev.ambit.internal.source;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.net.SocketTimeoutException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.SQLTransientConnectionException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.TransactionState;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A borrowed connection on which every transaction is read-only. One that is open ends when it is given back. */
public final class Lease implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Lease.class);

    /** An exchange with the source. */
    public interface Work<T> {
        T run() throws SQLException;
    }

    /** A change to the connection, or its undoing. */
    interface Step {
        void run() throws SQLException;
    }

    interface Setup {
        void apply(Lease lease) throws SQLException;
    }

    private final Connection connection;
    private final BaseConnection driver;
    private final Deque<Step> undoings = new ArrayDeque<>(2);

    private @Nullable ReplyFilter replies;
    private boolean outOfStep;

    private Lease(Connection connection) throws SQLException {
        this.connection = connection;
        this.driver = connection.unwrap(BaseConnection.class);
    }

    /** Gives the connection back if the setup fails. */
    static Lease of(Connection connection, Setup setup) throws SQLException {
        Lease lease = new Lease(connection);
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

    /** An {@link Error} may leave a reply unread, which the next user would take for theirs. So none gets the connection. */
    public <T> T run(Work<T> work) throws SQLException {
        try {
            return work.run();
        } catch (Error e) {
            outOfStep = true;
            throw e;
        }
    }

    public PreparedStatement prepare(String sql) throws SQLException {
        return connection.prepareStatement(sql);
    }

    /** pgJDBC streams by cursor only inside a transaction, and sends {@code BEGIN} along with the next statement. */
    public void begin() throws SQLException {
        connection.setAutoCommit(false);
    }

    /** Begins a transaction that has its settings from nothing that came before, and leaves none to what comes after. */
    void beginUnder(Session session, @Nullable String timeZone) throws SQLException {
        Peer peer = peer(session);
        begin();
        String settings = peer.isDirect()
                ? session.settingsForTransaction()
                : session.settingsForPooledTransaction(
                        requireNonNullElse(timeZone, peer.timeZone()), peer.applicationName());
        awaitSession(session, () -> execute(settings));
    }

    Peer peer(Session session) throws SQLException {
        Peer known = Peer.known(driver);
        if (known != null) {
            return known;
        }
        Peer peer = awaitSession(session, () -> Peer.of(driver));
        // On a host's connection the question began a transaction, whose isolation could no longer be set.
        endTransaction();
        return peer;
    }

    /** Runs statements that the source does not keep prepared. */
    boolean execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            return statement.execute(sql);
        }
    }

    /** From here on, no reply of the source can exhaust the heap. */
    void boundReplies() throws SQLException {
        DriverInput input = new DriverInput(driver);
        replies = input.filter();
        undoOnClose(input::restore);
    }

    ReplyFilter replies() {
        return requireNonNull(replies);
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

    /** Not by the driver's own rollback, which it may keep as a named statement. */
    void endTransaction() throws SQLException {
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
                    connection.abort(Runnable::run);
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
    private <T> T awaitSession(Session session, Work<T> first) throws SQLException {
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
