package dev.ambit.postgres.connect;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.primitives.Ints;
import com.zaxxer.hikari.HikariDataSource;
import dev.ambit.postgres.grammar.Quoting;
import dev.ambit.source.run.ConnectionPool;
import dev.ambit.source.run.HikariPools;
import dev.ambit.source.run.Lease;
import dev.ambit.source.run.PoolUsage;
import dev.ambit.source.run.SessionSettings;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Properties;
import org.jspecify.annotations.Nullable;
import org.postgresql.Driver;
import org.postgresql.PGProperty;
import org.postgresql.core.BaseConnection;

/**
 * Connects with the model's account. A direct connection is set up once and keeps statements prepared, so no query pays
 * for either. Through a pooler, each query is a transaction that brings its own settings.
 */
final class OwnConnector implements Connector {
    /**
     * What the model's URL cannot change, since the last value in a URL counts. No statement is named until the
     * connection is known to be direct, parameters stay apart from the SQL, and a value's text is PostgreSQL's own.
     */
    private static final String DRIVER_SETTINGS = String.join(
            "&",
            "prepareThreshold=0",
            "preferQueryMode=extended",
            "binaryTransfer=false",
            "binaryTransferEnable=",
            "readOnlyMode=transaction",
            "autosave=never",
            "defaultRowFetchSize=0",
            "adaptiveFetch=false",
            // The application's name then goes with the sign-in, and not in a SET.
            "assumeMinServerVersion=14");

    private static final int MOST_CACHE_MIB = 5;

    private final String url;
    private final @Nullable String username;
    private final @Nullable String password;

    OwnConnector(String url, @Nullable String username, @Nullable String password) {
        this.url = url;
        this.username = username;
        this.password = password;
    }

    @Override
    public <T> T inspect(Inspection<T> inspection) throws SQLException {
        Properties properties = properties(InspectionConnection.SESSION);
        return InspectionConnection.run(
                PostgresLease.of(new Driver().connect(driverUrl(), properties), lease -> {}), inspection);
    }

    @Override
    public ConnectionPool pool(SessionSettings session, int size) {
        String bounded = driverUrl() + "&preparedStatementCacheSizeMiB="
                + cacheMibOfEach(size, Runtime.getRuntime().maxMemory());
        return new Pool(
                session,
                HikariPools.open(Driver.class, bounded, properties(session), session, size),
                prepareThreshold());
    }

    /**
     * pgJDBC bounds each connection's statements alone, in whole MiB. A pool's caches together aim at a thirty-second of
     * the heap, and never pass an eighth.
     */
    static long cacheMibOfEach(int connections, long heapBytes) {
        long share = (heapBytes >> 20) / connections;
        return share < 8 ? 0 : Math.max(1, Math.min(share / 32, MOST_CACHE_MIB));
    }

    private String driverUrl() {
        return url + (url.contains("?") ? "&" : "?") + DRIVER_SETTINGS;
    }

    /** The URL's or the driver's, which holds on a direct connection. A negative one would ask for binary values. */
    private int prepareThreshold() {
        Properties written = requireNonNullElse(Driver.parseURL(url, null), new Properties());
        return Math.abs(requireNonNullElse(
                Ints.tryParse(requireNonNull(PGProperty.PREPARE_THRESHOLD.getOrDefault(written))), 0));
    }

    private Properties properties(SessionSettings session) {
        Properties properties = new Properties();
        PGProperty.USER.set(properties, username);
        PGProperty.PASSWORD.set(properties, password);
        PGProperty.APPLICATION_NAME.set(properties, "Ambit");
        PGProperty.SOCKET_TIMEOUT.set(properties, (int) session.socketTimeout().toSeconds());
        PGProperty.TCP_KEEP_ALIVE.set(properties, true);
        return properties;
    }

    private static final class Pool extends PostgresPool {
        private final HikariDataSource pool;
        private final int prepareThreshold;

        Pool(SessionSettings session, HikariDataSource pool, int prepareThreshold) {
            super(session);
            this.pool = pool;
            this.prepareThreshold = prepareThreshold;
        }

        @Override
        public PoolUsage usage() {
            return HikariPools.usage(pool);
        }

        @Override
        public PostgresLease lease(@Nullable String timeZone) throws SQLException {
            return lease(timeZone, "");
        }

        @Override
        public Exported exportSnapshot() throws SQLException {
            PostgresLease lease = lease(null, PostgresLease.REPEATABLE_READ);
            try (PreparedStatement export = lease.prepare("SELECT pg_catalog.pg_export_snapshot()");
                    ResultSet id = export.executeQuery()) {
                id.next();
                return new Exported(id.getString(1), lease);
            } catch (SQLException | RuntimeException | Error e) {
                lease.close();
                throw e;
            }
        }

        @Override
        public Lease leaseInSnapshot(String id, @Nullable String timeZone) throws SQLException {
            return lease(
                    timeZone, PostgresLease.REPEATABLE_READ + "SET TRANSACTION SNAPSHOT " + Quoting.string(id) + "; ");
        }

        /** Unless {@code isolation} is empty, it begins a transaction with those statements. */
        private PostgresLease lease(@Nullable String timeZone, String isolation) throws SQLException {
            return PostgresLease.of(pool.getConnection(), lease -> {
                OtherEnd known = OtherEnd.known(lease.driverConnection());
                OtherEnd end = known != null ? known : setUp(lease);
                if (end.isDirect()) {
                    setZone(lease, requireNonNullElse(timeZone, end.timeZone()));
                }
                if (!end.isDirect() || !isolation.isEmpty()) {
                    lease.beginUnder(session(), timeZone, isolation);
                }
                lease.boundReplies();
            });
        }

        @Override
        public void close() {
            pool.close();
        }

        /** A connection that is known has been set up, so one that fails here is closed. */
        private OtherEnd setUp(PostgresLease lease) throws SQLException {
            BaseConnection driver = lease.driverConnection();
            try {
                OtherEnd end = lease.otherEnd(session());
                if (end.isDirect()) {
                    lease.execute(new SettingsSql(session()).forConnection());
                    driver.setPrepareThreshold(prepareThreshold);
                }
                return end;
            } catch (SQLException | RuntimeException e) {
                driver.close();
                throw e;
            }
        }

        /** The driver knows the zone without asking, so only a change costs a round trip. */
        private static void setZone(PostgresLease lease, String zone) throws SQLException {
            if (!zone.equals(lease.driverConnection().getParameterStatus("TimeZone"))) {
                try (PreparedStatement statement =
                        lease.prepare("SELECT pg_catalog.set_config('TimeZone', ?, false)")) {
                    statement.setString(1, zone);
                    statement.execute();
                }
            }
        }
    }
}
