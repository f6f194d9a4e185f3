package dev.ambit.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A server in a JVM of its own, so that it shares no heap and no compiler with its clients. */
record ServerProcess(Process process, int port) implements AutoCloseable {
    static ServerProcess ambit(Arena arena, String... more) throws IOException, InterruptedException {
        int port = freePort();
        List<String> arguments = new ArrayList<>(List.of(
                "-cp",
                System.getProperty("java.class.path"),
                "dev.ambit.cli.Main",
                "serve",
                "--model",
                arena.model().toString(),
                "--port",
                Integer.toString(port)));
        arguments.addAll(List.of(more));
        return start(port, arguments);
    }

    static ServerProcess stockAvatica(Arena arena, String encoding) throws IOException, InterruptedException {
        int port = freePort();
        return start(
                port,
                List.of(
                        "-cp",
                        "benchmarks/target/classes" + java.io.File.pathSeparator
                                + "benchmarks/stock/target/dependency/*",
                        "dev.ambit.benchmarks.StockAvatica",
                        arena.url() + "?user=hand_manager",
                        Integer.toString(port),
                        encoding));
    }

    static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    URI url() {
        return URI.create("http://127.0.0.1:" + port);
    }

    /** The megabytes of heap that a full collection leaves. */
    double liveMegabytes() throws IOException, InterruptedException {
        Process histogram =
                new ProcessBuilder(tool("jcmd"), Long.toString(process.pid()), "GC.class_histogram").start();
        Matcher total = Pattern.compile("Total +\\d+ +(\\d+)")
                .matcher(new String(histogram.getInputStream().readAllBytes(), UTF_8));
        if (histogram.waitFor() != 0 || !total.find()) {
            throw new IOException("jcmd gave no histogram");
        }
        return Long.parseLong(total.group(1)) / 1e6;
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().join();
    }

    private static ServerProcess start(int port, List<String> arguments) throws IOException, InterruptedException {
        Path log = Files.createTempFile("ambit-server", ".log");
        log.toFile().deleteOnExit();
        Process process = new ProcessBuilder(Stream.concat(Stream.of(tool("java"), "-Xmx1g"), arguments.stream())
                        .toList())
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .redirectError(log.toFile())
                .start();
        while (process.isAlive()) {
            try {
                new Socket(InetAddress.getLoopbackAddress(), port).close();
                return new ServerProcess(process, port);
            } catch (java.net.ConnectException notYet) {
                Thread.sleep(200);
            }
        }
        throw new IOException("a server did not start: " + Files.readString(log));
    }

    private static String tool(String name) {
        return Path.of(System.getProperty("java.home"), "bin", name).toString();
    }
}
