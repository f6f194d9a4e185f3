package dev.ambit.internal.source;

import static com.google.common.base.Preconditions.checkArgument;

import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.TransactionState;

/** Borrows the host's connections and leaves each as it was found: every setting lasts for one transaction. */
final class HostDatabase implements Database {
    private final DataSource dataSource;

    HostDatabase(DataSource dataSource) {
        this.dataSource = dataSource;
    }

    @Override
    public <T> T inspect(Inspection<T> inspection) throws SQLException {
        try (Connection connection = borrow()) {
            boolean autoCommit = connection.getAutoCommit();
            connection.setAutoCommit(true);
            String hostPath = swapSearchPath(connection, CATALOG_PATH);
            try {
                return inspection.run(connection);
            } finally {
                swapSearchPath(connection, hostPath);
                connection.setAutoCommit(autoCommit);
            }
        }
    }

    @Override
    public Connections connections(Session session, int size) {
        String settings = session.settingsForTransaction();
        return new Connections() {
            @Override
            public Session session() {
                return session;
            }

            @Override
            public boolean boundsFetches() {
                return false;
            }

            @Override
            public Lease lease(@Nullable String timeZone) throws SQLException {
                checkArgument(timeZone == null, "a host's connections keep their time zone");
                return begin(settings, (int) session.socketTimeout().toMillis());
            }

            @Override
            public void close() {
                // The DataSource is the host's to close.
            }
        };
    }

    private Lease begin(String settings, int socketMillis) throws SQLException {
        Connection connection = borrow();
        Lease lease = null;
        try {
            boolean autoCommit = connection.getAutoCommit();
            int hostMillis = connection.getNetworkTimeout();
            connection.setAutoCommit(false);
            lease = Lease.ofHost(connection, () -> {
                connection.setAutoCommit(autoCommit);
                connection.setNetworkTimeout(Runnable::run, hostMillis);
            });
            connection.setNetworkTimeout(Runnable::run, socketMillis);
            try (Statement statement = connection.createStatement()) {
                statement.execute(settings);
            }
            return lease;
        } catch (SQLException | RuntimeException e) {
            if (lease == null) {
                connection.close();
            } else {
                lease.close();
            }
            throw e;
        }
    }

    private Connection borrow() throws SQLException {
        Connection connection = dataSource.getConnection();
        try {
            if (!connection.isWrapperFor(BaseConnection.class)) {
                throw new AmbitException(SqlState.BAD_MODEL, "the host's DataSource does not give pgJDBC connections");
            }
            // Ending our transaction would throw away the host's work.
            if (connection.unwrap(BaseConnection.class).getTransactionState() != TransactionState.IDLE) {
                throw new AmbitException(
                                SqlState.BAD_MODEL,
                                "the host's DataSource gave a connection that is inside a transaction")
                        .withHint("Give Ambit the pool itself, not a proxy that joins the current transaction.");
            }
            return connection;
        } catch (SQLException | RuntimeException e) {
            connection.close();
            throw e;
        }
    }

    private static String swapSearchPath(Connection connection, String path) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(
                "SELECT pg_catalog.current_setting('search_path'), pg_catalog.set_config('search_path', ?, false)")) {
            statement.setString(1, path);
            try (ResultSet row = statement.executeQuery()) {
                row.next();
                return row.getString(1);
            }
        }
    }
}
