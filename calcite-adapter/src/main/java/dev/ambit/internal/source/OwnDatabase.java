package dev.ambit.internal.source;

import static java.util.Objects.requireNonNullElse;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import dev.ambit.internal.model.SourceModel;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGProperty;

/** Connects with the model's account. A pooled connection is set up once, so no query pays for its settings. */
final class OwnDatabase implements Database {
    private static final Duration LONGEST_POOL_WAIT = Duration.ofSeconds(10);
    private static final Duration LONGEST_INSPECTION = Duration.ofMinutes(2);

    /** The most bytes in one fetch: past it the query fails, and not the JVM. */
    private static final long FETCH_BYTES = Math.min(Runtime.getRuntime().maxMemory() / 16, 256L << 20);

    private final SourceModel source;

    OwnDatabase(SourceModel source) {
        this.source = source;
    }

    @Override
    public <T> T inspect(Inspection<T> inspection) throws SQLException {
        Session session = new Session(CATALOG_PATH, LONGEST_INSPECTION);
        try (Connection connection = new org.postgresql.Driver().connect(source.url(), properties(session));
                Statement statement = connection.createStatement()) {
            statement.execute(session.settingsForConnection());
            return inspection.run(connection);
        }
    }

    @Override
    public Connections connections(Session session, int size) {
        HikariConfig config = new HikariConfig();
        config.setDriverClassName(org.postgresql.Driver.class.getName());
        config.setJdbcUrl(source.url());
        config.setDataSourceProperties(properties(session));
        config.setMaximumPoolSize(size);
        config.setMinimumIdle(1);
        config.setConnectionTimeout(Math.min(session.timeout().toMillis(), LONGEST_POOL_WAIT.toMillis()));
        config.setInitializationFailTimeout(-1);

        config.setReadOnly(true);
        config.setConnectionInitSql(session.settingsForConnection());

        return new Pool(session, new HikariDataSource(config), new AtomicReference<>());
    }

    private Properties properties(Session session) {
        Properties properties = new Properties();
        PGProperty.USER.set(properties, source.username());
        PGProperty.PASSWORD.set(properties, source.password());
        PGProperty.APPLICATION_NAME.set(properties, "Ambit");
        // A value's text is then PostgreSQL's own, however often its statement has run.
        PGProperty.BINARY_TRANSFER.set(properties, false);
        PGProperty.MAX_RESULT_BUFFER.set(properties, Long.toString(FETCH_BYTES));
        PGProperty.SOCKET_TIMEOUT.set(properties, (int) session.socketTimeout().toSeconds());
        PGProperty.TCP_KEEP_ALIVE.set(properties, true);
        return properties;
    }

    /** {@code usualZone} is that of the first connection lent, which no query has changed yet. */
    private record Pool(Session session, HikariDataSource pool, AtomicReference<@Nullable String> usualZone)
            implements Connections {
        @Override
        public boolean boundsFetches() {
            return true;
        }

        @Override
        public Lease lease(@Nullable String timeZone) throws SQLException {
            Lease lease = Lease.ofOwn(pool.getConnection());
            try {
                // The driver knows the zone without asking, so only a change costs a round trip.
                String present = lease.driverConnection().getParameterStatus("TimeZone");
                usualZone.compareAndSet(null, present);
                String wanted = requireNonNullElse(timeZone, usualZone.get());
                if (!wanted.equals(present)) {
                    try (PreparedStatement statement =
                            lease.prepare("SELECT pg_catalog.set_config('TimeZone', ?, false)")) {
                        statement.setString(1, wanted);
                        statement.execute();
                    }
                }
                return lease;
            } catch (SQLException e) {
                lease.close();
                throw e;
            }
        }

        @Override
        public void close() {
            pool.close();
        }
    }
}
