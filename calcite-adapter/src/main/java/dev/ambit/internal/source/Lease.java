package dev.ambit.internal.source;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.PGStatement;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A borrowed connection on which every transaction is read-only. One that is open ends when it is given back. */
public final class Lease implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Lease.class);

    /** What must be undone after the transaction, to leave the connection as it was found. */
    interface Restore {
        void run() throws SQLException;
    }

    private final Connection connection;
    private final @Nullable Restore restore;

    private Lease(Connection connection, @Nullable Restore restore) {
        this.connection = connection;
        this.restore = restore;
    }

    static Lease ofOwn(Connection connection) {
        return new Lease(connection, null);
    }

    static Lease ofHost(Connection connection, Restore restore) {
        return new Lease(connection, restore);
    }

    public PreparedStatement prepare(String sql) throws SQLException {
        return prepare(sql, ResultSet.TYPE_FORWARD_ONLY);
    }

    PreparedStatement prepare(String sql, int resultType) throws SQLException {
        PreparedStatement statement = connection.prepareStatement(sql, resultType, ResultSet.CONCUR_READ_ONLY);
        if (restore != null) {
            // A host's driver may turn to binary values and other fetch sizes once a statement repeats.
            PGStatement driver = statement.unwrap(PGStatement.class);
            driver.setPrepareThreshold(0);
            driver.setAdaptiveFetch(false);
        }
        return statement;
    }

    /** pgJDBC streams by cursor only inside a transaction, and sends {@code BEGIN} along with the next statement. */
    public void begin() throws SQLException {
        connection.setAutoCommit(false);
    }

    PGConnection driverConnection() throws SQLException {
        return connection.unwrap(PGConnection.class);
    }

    @Override
    public void close() {
        try (connection) {
            endTransaction();
        } catch (SQLException e) {
            LOG.debug("A broken connection was dropped", e);
        }
    }

    private void endTransaction() throws SQLException {
        try {
            if (!connection.getAutoCommit()) {
                connection.rollback();
            }
            if (restore != null) {
                restore.run();
            }
        } catch (SQLException e) {
            // Its state is unknown, so nobody may use it again.
            connection.abort(Runnable::run);
            throw e;
        }
    }
}
