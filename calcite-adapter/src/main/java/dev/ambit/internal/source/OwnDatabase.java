package dev.ambit.internal.source;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.primitives.Ints;
import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import dev.ambit.internal.model.SourceModel;
import java.sql.PreparedStatement;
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
final class OwnDatabase implements Database {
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

    private final SourceModel source;

    OwnDatabase(SourceModel source) {
        this.source = source;
    }

    @Override
    public <T> T inspect(Inspection<T> inspection) throws SQLException {
        Properties properties = properties(InspectionConnection.SESSION);
        return InspectionConnection.run(Lease.of(new Driver().connect(url(), properties), lease -> {}), inspection);
    }

    @Override
    public Connections connections(Session session, int size) {
        HikariConfig config = new HikariConfig();
        config.setDriverClassName(Driver.class.getName());
        config.setJdbcUrl(url() + "&preparedStatementCacheSizeMiB="
                + cacheMibOfEach(size, Runtime.getRuntime().maxMemory()));
        config.setDataSourceProperties(properties(session));
        config.setMaximumPoolSize(size);
        config.setMinimumIdle(1);
        config.setConnectionTimeout(session.longestWait().toMillis());
        config.setInitializationFailTimeout(-1);
        config.setReadOnly(true);
        return new Pool(session, new HikariDataSource(config), prepareThreshold());
    }

    /**
     * pgJDBC bounds each connection's statements alone, in whole MiB. A pool's caches together aim at a thirty-second of
     * the heap, and never pass an eighth.
     */
    static long cacheMibOfEach(int connections, long heapBytes) {
        long share = (heapBytes >> 20) / connections;
        return share < 8 ? 0 : Math.max(1, Math.min(share / 32, MOST_CACHE_MIB));
    }

    private String url() {
        return source.url() + (source.url().contains("?") ? "&" : "?") + DRIVER_SETTINGS;
    }

    /** The URL's or the driver's, which holds on a direct connection. A negative one would ask for binary values. */
    private int prepareThreshold() {
        Properties written = requireNonNullElse(Driver.parseURL(source.url(), null), new Properties());
        return Math.abs(requireNonNullElse(
                Ints.tryParse(requireNonNull(PGProperty.PREPARE_THRESHOLD.getOrDefault(written))), 0));
    }

    private Properties properties(Session session) {
        Properties properties = new Properties();
        PGProperty.USER.set(properties, source.username());
        PGProperty.PASSWORD.set(properties, source.password());
        PGProperty.APPLICATION_NAME.set(properties, "Ambit");
        PGProperty.SOCKET_TIMEOUT.set(properties, (int) session.socketTimeout().toSeconds());
        PGProperty.TCP_KEEP_ALIVE.set(properties, true);
        return properties;
    }

    private record Pool(Session session, HikariDataSource pool, int prepareThreshold) implements Connections {
        @Override
        public Lease lease(@Nullable String timeZone) throws SQLException {
            return Lease.of(pool.getConnection(), lease -> {
                Peer known = Peer.known(lease.driverConnection());
                Peer peer = known != null ? known : setUp(lease);
                if (peer.isDirect()) {
                    setZone(lease, requireNonNullElse(timeZone, peer.timeZone()));
                } else {
                    lease.beginUnder(session, timeZone);
                }
                lease.boundReplies();
            });
        }

        @Override
        public void close() {
            pool.close();
        }

        /** A connection that is known has been set up, so one that fails here is closed. */
        private Peer setUp(Lease lease) throws SQLException {
            BaseConnection driver = lease.driverConnection();
            try {
                Peer peer = lease.peer(session);
                if (peer.isDirect()) {
                    lease.execute(session.settingsForConnection());
                    driver.setPrepareThreshold(prepareThreshold);
                }
                return peer;
            } catch (SQLException | RuntimeException e) {
                driver.close();
                throw e;
            }
        }

        /** The driver knows the zone without asking, so only a change costs a round trip. */
        private static void setZone(Lease lease, String zone) throws SQLException {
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
