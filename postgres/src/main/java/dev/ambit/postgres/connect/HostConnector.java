package dev.ambit.postgres.connect;

import static com.google.common.base.Preconditions.checkArgument;

import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.source.run.ConnectionPool;
import dev.ambit.source.run.SessionSettings;
import java.sql.Connection;
import java.sql.SQLException;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.postgresql.core.TransactionState;
import org.postgresql.jdbc.AutoSave;
import org.postgresql.jdbc.PgConnection;
import org.postgresql.jdbc.PreferQueryMode;

/** Borrows the host's connections and leaves each as it was found: every setting lasts for one transaction. */
final class HostConnector implements Connector {
    private interface Setter<T> {
        void set(T value) throws SQLException;
    }

    private final DataSource dataSource;

    HostConnector(DataSource dataSource) {
        this.dataSource = dataSource;
    }

    @Override
    public <T> T inspect(Inspection<T> inspection) throws SQLException {
        return InspectionConnection.run(PostgresLease.of(borrow(), HostConnector::setDriverAside), inspection);
    }

    @Override
    public ConnectionPool pool(SessionSettings session, int size) {
        return new PostgresPool(session) {

            @Override
            public PostgresLease lease(@Nullable String timeZone) throws SQLException {
                checkArgument(timeZone == null, "a host's connections keep their time zone");
                return PostgresLease.of(borrow(), lease -> {
                    setDriverAside(lease);
                    lease.beginUnder(session, null);
                    lease.boundReplies();
                });
            }

            @Override
            public void close() {
                // The DataSource is the host's to close.
            }
        };
    }

    /**
     * Turns off, while Ambit has the connection, what a host's driver may be set to do: name statements, ask for binary
     * values, and write parameters into the SQL.
     */
    private static void setDriverAside(PostgresLease lease) throws SQLException {
        Connection connection = lease.connection();
        PgConnection driver = connection.unwrap(PgConnection.class);
        swap(lease, driver.getPrepareThreshold(), 0, driver::setPrepareThreshold);
        swap(lease, driver.getForceBinary(), false, driver::setForceBinary);
        swap(lease, driver.getDefaultFetchSize(), 0, driver::setDefaultFetchSize);
        swap(lease, driver.getAdaptiveFetch(), false, driver::setAdaptiveFetch);
        swap(lease, driver.getAutosave(), AutoSave.NEVER, driver::setAutosave);
        swap(
                lease,
                driver.getPreferQueryMode(),
                PreferQueryMode.EXTENDED,
                driver.getQueryExecutor()::setPreferQueryMode);
        swap(lease, connection.getAutoCommit(), false, connection::setAutoCommit);
        int hostMillis = driver.getNetworkTimeout();
        lease.undoOnClose(() -> driver.setNetworkTimeout(Runnable::run, hostMillis));
    }

    private static <T> void swap(PostgresLease lease, T hosts, T ours, Setter<T> setter) throws SQLException {
        if (!hosts.equals(ours)) {
            setter.set(ours);
            lease.undoOnClose(() -> setter.set(hosts));
        }
    }

    private Connection borrow() throws SQLException {
        Connection connection = dataSource.getConnection();
        try {

            // Ending our transaction would throw away the host's work.
            if (connection.unwrap(PgConnection.class).getTransactionState() != TransactionState.IDLE) {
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
}
