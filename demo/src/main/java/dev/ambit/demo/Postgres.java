package dev.ambit.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.UUID;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;

/**
 * A real PostgreSQL on loopback, deleted on {@link #close()} or when the JVM ends. Every role but the superuser
 * connects without a password.
 *
 * <p>It is the installed PostgreSQL if there is one, unless the environment has {@code AMBIT_POSTGRES=embedded}. With
 * {@code AMBIT_POOLER=pgbouncer}, {@link #url} leads through a {@link PgBouncer}.
 */
public final class Postgres implements AutoCloseable {
    private static final int POOLED_SESSIONS = 20;

    private final Cluster cluster;
    private final Path home;
    private final int port;
    private final String password = UUID.randomUUID().toString();
    private @Nullable PgBouncer pooler;
    private boolean closed;

    private Postgres(Path home) throws IOException {
        this.home = home;
        this.cluster = new Cluster(home, Binaries.locate(home.resolve("postgres")));
        this.port = Programs.freePort();
    }

    public static Postgres start() {
        try {
            Postgres postgres = in(Files.createTempDirectory("ambit-postgres"));
            Runtime.getRuntime().addShutdownHook(new Thread(postgres::close, "postgres-stop"));
            postgres.create();
            return postgres;
        } catch (IOException e) {
            throw new UncheckedIOException("PostgreSQL could not be started: " + e.getMessage(), e);
        }
    }

    private static Postgres in(Path home) throws IOException {
        try {
            return new Postgres(home);
        } catch (IOException e) {
            PathUtils.deleteDirectory(home);
            throw e;
        }
    }

    private synchronized void create() throws IOException {
        cluster.create(port, password);
        cluster.start();
        if ("pgbouncer".equals(System.getenv("AMBIT_POOLER"))) {
            pooler = PgBouncer.start(this, POOLED_SESSIONS);
        }
    }

    public int port() {
        return port;
    }

    /** The URL for a model, and for any role but the superuser. */
    public synchronized String url(String database) {
        return pooler == null ? directUrl(database) : pooler.url(database);
    }

    /** The URL that never leads through a pooler. */
    public String directUrl(String database) {
        return url(port, database);
    }

    static String url(int port, String database) {
        return "jdbc:postgresql://127.0.0.1:" + port + "/" + URLEncoder.encode(database, UTF_8);
    }

    /** A new connection as the superuser. */
    public Connection connect(String database) {
        try {
            return DriverManager.getConnection(directUrl(database), "postgres", password);
        } catch (SQLException e) {
            throw new IllegalStateException(e.getMessage(), e);
        }
    }

    /** Runs one or more statements as the superuser. */
    public void execute(String database, String sql) {
        try (Connection connection = connect(database);
                Statement statement = connection.createStatement()) {
            statement.setEscapeProcessing(false);
            statement.execute(sql);
        } catch (SQLException e) {
            throw new IllegalStateException(e.getMessage(), e);
        }
    }

    /** Ends every session and stops the server, until {@link #restart()}. */
    public synchronized void stop() {
        try {
            cluster.stop();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Ends every session and starts again with the same port and data. */
    public synchronized void restart() {
        stop();
        try {
            cluster.start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A temporary folder that lives as long as the server. */
    Path home() {
        return home;
    }

    @Override
    public synchronized void close() {
        if (closed) {
            return;
        }
        closed = true;
        if (pooler != null) {
            pooler.close();
        }
        try {
            cluster.destroy();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
