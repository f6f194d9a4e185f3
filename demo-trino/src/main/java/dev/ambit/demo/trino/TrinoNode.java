package dev.ambit.demo.trino;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** One process of a Trino on loopback, until it is killed or the JVM ends. */
public final class TrinoNode {
    private static final Duration LONGEST_START = Duration.ofMinutes(5);
    private static final List<String> PLUGINS =
            List.of("geospatial", "iceberg", "memory", "password-authenticators", "postgresql", "tpcds", "tpch");

    private final Process process;
    private final Path log;

    private TrinoNode(Process process, Path log) {
        this.process = process;
        this.log = log;
    }

    /** {@code files} are those under {@code etc}, each with its lines. It returns before the node is ready. */
    static TrinoNode launch(Path server, Path folder, Map<String, List<String>> files) throws IOException {
        Files.createDirectories(folder.resolve("etc/catalog"));
        for (Map.Entry<String, List<String>> file : files.entrySet()) {
            Files.write(folder.resolve("etc").resolve(file.getKey()), file.getValue());
        }
        // Each plugin takes a second to load, so only these are linked.
        for (String plugin : PLUGINS) {
            Files.createSymbolicLink(
                    Files.createDirectories(folder.resolve("plugin")).resolve(plugin),
                    server.resolve("plugin").resolve(plugin));
        }
        List<String> command = List.of(
                program("java"),
                "-Xms2g",
                "-Xmx4g",
                "-XX:+UseParallelGC",
                "-XX:ReservedCodeCacheSize=512m",
                "-XX:PerMethodRecompilationCutoff=10000",
                "-XX:PerBytecodeRecompilationCutoff=10000",
                "-Djdk.attach.allowAttachSelf=true",
                "--add-modules=jdk.incubator.vector",
                "--enable-native-access=ALL-UNNAMED",
                "-Dconfig=etc/config.properties",
                "-cp",
                server + "/lib/*",
                "io.trino.server.TrinoServer");
        Path log = folder.resolve("log");
        return new TrinoNode(
                new ProcessBuilder(command)
                        .directory(folder.toFile())
                        .redirectErrorStream(true)
                        .redirectOutput(log.toFile())
                        .start(),
                log);
    }

    /** One of the programs of the JDK that runs Trino. */
    static String program(String name) {
        return Path.of(System.getenv().getOrDefault("AMBIT_TRINO_JAVA", System.getProperty("java.home")), "bin", name)
                .toString();
    }

    void awaitStart() throws IOException, InterruptedException {
        Instant deadline = Instant.now().plus(LONGEST_START);
        while (!Files.readString(log).contains("SERVER STARTED")) {
            if (process.waitFor(200, TimeUnit.MILLISECONDS) || Instant.now().isAfter(deadline)) {
                throw new IOException(Files.readString(log).replaceFirst("(?s).*?\\bERROR\\b", ""));
            }
        }
    }

    /** Without any warning to the others, as when its machine fails. */
    public void kill() {
        process.destroyForcibly().onExit().join();
    }
}
