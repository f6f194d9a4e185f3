package dev.ambit.demo;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/**
 * The installed PgBouncer in transaction mode, on loopback in front of a {@link Postgres}. It ends on {@link #close()}
 * or with the JVM. It knows no password, so the superuser cannot come this way.
 */
public final class PgBouncer implements AutoCloseable {
    /** Sessions take turns, so that a client seldom gets the same one twice. Idle ones end soon, as tests make many databases. */
    private static final String SETTINGS = """
            [databases]
            * = host=127.0.0.1 port=%1$s auth_user=pooler%2$s

            [pgbouncer]
            listen_addr = 127.0.0.1
            listen_port = %2$s
            unix_socket_dir =
            auth_type = trust
            auth_file = users.txt
            auth_query = SELECT rolname::text, '' FROM pg_catalog.pg_roles WHERE rolname = $1
            pool_mode = transaction
            default_pool_size = %3$s
            max_client_conn = 1000
            server_round_robin = 1
            server_idle_timeout = 10
            server_login_retry = 1
            ignore_startup_parameters = extra_float_digits, options
            log_connections = 0
            log_disconnections = 0
            """;

    private final Process process;
    private final int port;

    private PgBouncer(Process process, int port) {
        this.process = process;
        this.port = port;
    }

    public static boolean isInstalled() {
        return program().isPresent();
    }

    /** With at most that many sessions for each role and database. */
    public static PgBouncer start(Postgres postgres, int sessions) {
        try {
            Path program = program().orElseThrow(() -> new IOException("it is not installed"));
            int port = Programs.freePort();
            postgres.execute("postgres", "CREATE ROLE pooler" + port + " LOGIN");
            Path home = Files.createDirectory(postgres.home().resolve("pgbouncer" + port));
            Files.writeString(home.resolve("users.txt"), "");
            Files.writeString(home.resolve("pgbouncer.ini"), SETTINGS.formatted(postgres.port(), port, sessions));
            Programs.handOver(home);
            Path log = home.resolve("pgbouncer.log");
            PgBouncer pooler = new PgBouncer(
                    Programs.in(home, List.of(program.toString(), "pgbouncer.ini"))
                            .redirectOutput(log.toFile())
                            .start(),
                    port);
            Runtime.getRuntime().addShutdownHook(new Thread(pooler::close, "pgbouncer-stop"));
            while (!pooler.isListening()) {
                if (!pooler.process.isAlive()) {
                    throw new IOException(Files.readString(log));
                }
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(20));
            }
            return pooler;
        } catch (IOException e) {
            throw new UncheckedIOException("PgBouncer could not be started: " + e.getMessage(), e);
        }
    }

    public String url(String database) {
        return Postgres.url(port, database);
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }

    private boolean isListening() throws IOException {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            return socket.isConnected();
        } catch (ConnectException e) {
            return false;
        }
    }

    /** Debian puts it in a folder that only root has on the path. */
    private static Optional<Path> program() {
        String path = System.getenv().getOrDefault("PATH", "") + File.pathSeparator + "/usr/sbin";
        return Stream.of(path.split(File.pathSeparator))
                .map(folder -> Path.of(folder, "pgbouncer"))
                .filter(program -> program.isAbsolute() && Files.isExecutable(program))
                .findFirst();
    }
}
