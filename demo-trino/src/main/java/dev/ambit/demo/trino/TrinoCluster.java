package dev.ambit.demo.trino;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ambit.demo.Postgres;
import dev.ambit.demo.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;
import org.apache.commons.io.FileUtils;

/** Lays out and starts a coordinator and its workers, with a PostgreSQL for them to read. Closing it deletes all. */
final class TrinoCluster implements AutoCloseable {
    private final Path server;

    private final Path home = Files.createTempDirectory("ambit-trino");
    private final String secret = UUID.randomUUID().toString();
    private final List<TrinoNode> nodes = new CopyOnWriteArrayList<>();
    private final Postgres postgres = Postgres.start();
    final int port = Programs.freePort();
    final int securePort = Programs.freePort();

    TrinoCluster(Path server) throws IOException {
        this.server = server;

        Runtime.getRuntime().addShutdownHook(new Thread(this::close, "trino-stop"));
    }

    /** With no workers, the coordinator does the work. */
    void start(int workers) throws IOException, InterruptedException {
        postgres.execute("postgres", "CREATE ROLE trino LOGIN; GRANT CREATE ON DATABASE postgres TO trino");
        Files.createDirectories(home.resolve("lake"));
        Map<String, List<String>> files = filesOfNode(
                port,
                List.of(
                        "coordinator=true",
                        "node-scheduler.include-coordinator=" + (workers == 0),
                        "query.max-history=20",
                        "query.min-expire-age=20s",
                        "query.remote-task.max-error-duration=10s",
                        "http-server.https.enabled=true",
                        "http-server.https.port=" + securePort,
                        "http-server.https.keystore.path=" + makeKeys(),
                        "http-server.https.keystore.key=" + Trino.PASSWORD,
                        "http-server.authentication.type=PASSWORD",
                        "http-server.authentication.allow-insecure-over-http=true"));
        files.put(
                "password-authenticator.properties",
                List.of("password-authenticator.name=file", "file.password-file=etc/passwords"));
        files.put("passwords", List.of(Trino.READER + ":" + hashOf(Trino.PASSWORD)));
        nodes.add(TrinoNode.launch(server, home.resolve("coordinator"), files));
        for (int i = 0; i < workers; i++) {
            launchWorker();
        }
        for (TrinoNode node : nodes) {
            node.awaitStart();
        }
    }

    TrinoNode launchWorker() throws IOException {
        int own = Programs.freePort();
        TrinoNode worker =
                TrinoNode.launch(server, home.resolve("worker" + own), filesOfNode(own, List.of("coordinator=false")));
        nodes.add(worker);
        return worker;
    }

    Path keys() {
        return home.resolve("keys.p12");
    }

    @Override
    public void close() {
        nodes.forEach(TrinoNode::kill);
        postgres.close();
        FileUtils.deleteQuietly(home.toFile());
    }

    private Map<String, List<String>> filesOfNode(int own, List<String> role) {
        List<String> config = new ArrayList<>(role);
        config.addAll(List.of(
                "http-server.http.port=" + own,
                "discovery.uri=http://127.0.0.1:" + port,
                "node.environment=test",
                "node.id=n" + own,
                "node.bind-ip=127.0.0.1",
                "node.internal-address=127.0.0.1",
                "internal-communication.shared-secret=" + secret,
                "http-server.log.enabled=false"));
        Map<String, List<String>> files = new HashMap<>(Map.of("config.properties", config));
        files.put("catalog/memory.properties", List.of("connector.name=memory"));
        files.put("catalog/tpch.properties", List.of("connector.name=tpch", "tpch.column-naming=STANDARD"));
        files.put("catalog/tpcds.properties", List.of("connector.name=tpcds"));
        files.put(
                "catalog/pg.properties",
                List.of(
                        "connector.name=postgresql",
                        "connection-url=" + postgres.directUrl("postgres"),
                        "connection-user=trino"));
        files.put(
                "catalog/lake.properties",
                List.of(
                        "connector.name=iceberg",
                        "iceberg.catalog.type=TESTING_FILE_METASTORE",
                        "hive.metastore.catalog.dir=local:///",
                        "fs.native-local.enabled=true",
                        "local.location=" + home.resolve("lake")));
        return files;
    }

    private Path makeKeys() throws IOException, InterruptedException {
        Process keytool = new ProcessBuilder(
                        TrinoNode.program("keytool"),
                        "-genkeypair",
                        "-keyalg",
                        "RSA",
                        "-dname",
                        "CN=localhost",
                        "-ext",
                        "san=ip:127.0.0.1",
                        "-storepass",
                        Trino.PASSWORD,
                        "-keystore",
                        keys().toString())
                .redirectErrorStream(true)
                .start();
        String said = new String(keytool.getInputStream().readAllBytes(), UTF_8);
        if (keytool.waitFor() != 0) {
            throw new IOException(said);
        }
        return keys();
    }

    /** As Trino's file of passwords has it. */
    private String hashOf(String password) throws IOException {
        byte[] salt = secret.getBytes(UTF_8);
        try {
            byte[] hash = SecretKeyFactory.getInstance("PBKDF2WithHmacSHA1")
                    .generateSecret(new PBEKeySpec(password.toCharArray(), salt, 1000, 160))
                    .getEncoded();
            return "1000:" + HexFormat.of().formatHex(salt) + ":"
                    + HexFormat.of().formatHex(hash);
        } catch (GeneralSecurityException e) {
            throw new IOException(e);
        }
    }
}
