package dev.ambit.demo.trino;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * A real Trino on loopback, deleted when the JVM ends. Its catalogs are {@code memory}, {@code lake} (Iceberg), {@code pg} (PostgreSQL),
 * {@code tpch} and {@code tpcds}. The environment's {@code AMBIT_TRINO} names the folder of an unpacked server, and {@code AMBIT_TRINO_JAVA}
 * the JDK that it needs. {@code AMBIT_TRINO} may instead be the port of a throwaway server that already runs with those catalogs.
 */
public final class Trino implements AutoCloseable {
    public static final String READER = "reader";

    /** {@link #READER} needs it only over TLS. */
    public static final String PASSWORD = "for-tests-only";

    public static final String MISSING = "there is no Trino: .ci/trino installs one, and AMBIT_TRINO must name it";

    private static final String CHOICE = System.getenv().getOrDefault("AMBIT_TRINO", "");
    private static @Nullable Trino shared;

    private final AtomicInteger names = new AtomicInteger();
    private final int port;
    private final @Nullable TrinoCluster cluster;

    private Trino(int port, @Nullable TrinoCluster cluster) {
        this.port = port;
        this.cluster = cluster;
    }

    public static boolean isInstalled() {
        return !CHOICE.isEmpty();
    }

    /** One node for all of a JVM. */
    public static synchronized Trino shared() {
        if (shared == null) {
            shared = CHOICE.matches("[0-9]+") ? new Trino(Integer.parseInt(CHOICE), null) : withWorkers(0);
        }
        return shared;
    }

    /** With any workers, the coordinator does no work itself. */
    public static Trino withWorkers(int workers) {
        if (!isInstalled()) {
            throw new IllegalStateException(MISSING);
        }
        try {
            TrinoCluster cluster = new TrinoCluster(Path.of(CHOICE).toAbsolutePath());
            cluster.start(workers);
            Trino trino = new Trino(cluster.port, cluster);
            trino.awaitNodes(workers + 1);
            return trino;
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException("Trino could not be started: " + e.getMessage(), e);
        }
    }

    /** False for a server that already ran. Only one of our own can be given a worker, or be reached over TLS. */
    public boolean isOwn() {
        return cluster != null;
    }

    /** Returns once the coordinator gives it work. */
    public TrinoNode addWorker() throws IOException, InterruptedException {
        int before = activeNodes();
        TrinoNode worker = requireNonNull(cluster).launchWorker();
        worker.awaitStart();
        awaitNodes(before + 1);
        return worker;
    }

    /** A name for a schema that no catalog has. */
    public String newName() {
        return "t" + ProcessHandle.current().pid() + "n" + names.incrementAndGet();
    }

    /** Makes a schema in a catalog, runs a script there, and returns the two names with a dot between. */
    public String create(String catalog, String script) {
        String schema = catalog + "." + newName();
        execute(schema, "CREATE SCHEMA " + schema + ";\n" + script);
        return schema;
    }

    /** Undoes {@link #create}. */
    public void drop(String schema) {
        execute(schema, "DROP SCHEMA " + schema + " CASCADE");
    }

    /** The URL for a model on {@code catalog.schema}. */
    public String url(String schema) {
        return "jdbc:trino://127.0.0.1:" + port + "/" + schema.replace('.', '/');
    }

    /** The same over TLS, where Trino asks for a password. */
    public String secureUrl(String schema) {
        TrinoCluster own = requireNonNull(cluster);
        return url(schema).replace(":" + port, ":" + own.securePort) + "?SSL=true&SSLTrustStorePath=" + own.keys()
                + "&SSLTrustStorePassword=" + PASSWORD;
    }

    /** Trino's own record of the latest query that Ambit sent for a user, with its stages and their statistics. */
    public JsonNode recordOfLatest(String user) throws SQLException {
        String queryId = history("query_id", user).get(0);
        HttpRequest request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + "/v1/query/" + queryId))
                // Java's client now and then misreads a long reply after an upgrade to HTTP/2.
                .version(HttpClient.Version.HTTP_1_1)
                .header("X-Trino-User", "admin")
                .build();
        try {
            return new ObjectMapper()
                    .readTree(HttpClient.newHttpClient()
                            .send(request, HttpResponse.BodyHandlers.ofString())
                            .body());
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    /** An expression on each row of {@code system.runtime.queries} that Ambit sent for a user, from the latest. */
    public List<String> history(String expression, String user) throws SQLException {
        return column(
                "system.runtime",
                "SELECT " + expression + " FROM queries WHERE source = 'ambit' AND strpos(query, '/* Ambit, for " + user
                        + " */') > 0 ORDER BY created DESC");
    }

    /** The first column of a query's answer. */
    public List<String> column(String schema, String sql) throws SQLException {
        List<String> values = new ArrayList<>();
        try (Connection connection = connect(schema);
                Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            while (rows.next()) {
                values.add(rows.getString(1));
            }
        }
        return values;
    }

    /** A new connection that does not lead through Ambit. */
    public Connection connect(String schema) {
        try {
            return DriverManager.getConnection(url(schema) + "?timezone=UTC&explicitPrepare=false", "admin", null);
        } catch (SQLException e) {
            throw new IllegalStateException(e.getMessage(), e);
        }
    }

    /** Runs statements, each but the last of which ends its line with a semicolon. */
    public void execute(String schema, String script) {
        try (Connection connection = connect(schema);
                Statement statement = connection.createStatement()) {
            for (String sql : script.split(";\\s*(\n|$)", -1)) {
                if (!sql.isBlank()) {
                    statement.execute(sql);
                }
            }
        } catch (SQLException e) {
            throw new IllegalStateException(e.getMessage(), e);
        }
    }

    /** As the coordinator sees them, itself included. */
    public void awaitNodes(int count) {
        Instant deadline = Instant.now().plusSeconds(90);
        while (activeNodes() != count) {
            if (Instant.now().isAfter(deadline)) {
                throw new IllegalStateException("Trino does not have " + count + " nodes");
            }
            LockSupport.parkNanos(Duration.ofMillis(300).toNanos());
        }
    }

    @Override
    public void close() {
        if (cluster != null) {
            cluster.close();
        }
    }

    /** None while the coordinator cannot yet run a query. */
    private int activeNodes() {
        try {
            return column("system.runtime", "SELECT node_id FROM nodes WHERE state = 'active'")
                    .size();
        } catch (SQLException notYet) {
            return 0;
        }
    }
}
