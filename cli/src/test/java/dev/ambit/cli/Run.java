package dev.ambit.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ambit.demo.Shop;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/** What one command did. */
record Run(int exitCode, String out, String err) {
    static Run of(String... arguments) {
        return withInput(new byte[0], arguments);
    }

    /** A command on the shared shop. */
    static Run onShop(String command, String user, String... rest) {
        return of(shopArguments(command, user, rest));
    }

    static String[] shopArguments(String command, String user, String... rest) {
        return Stream.concat(
                        Stream.of(command, "--model", Shop.shared().model().toString(), "--as", user), Stream.of(rest))
                .toArray(String[]::new);
    }

    static Run withInput(byte[] input, String... arguments) {
        return on(new ByteArrayInputStream(input), new StringWriter(), arguments);
    }

    /** The input ends only once the output holds {@code awaited}, as that of a client does which waits for its reply. */
    static Run awaiting(String awaited, byte[] input, String... arguments) {
        StringWriter out = new StringWriter();
        InputStream late = new InputStream() {
            @Override
            public int read() {
                Instant deadline = Instant.now().plusSeconds(180);
                while (!out.toString().contains(awaited) && Instant.now().isBefore(deadline)) {
                    LockSupport.parkNanos(Duration.ofMillis(50).toNanos());
                }
                return -1;
            }

            @Override
            public int read(byte[] buffer, int offset, int length) {
                return read();
            }
        };
        return on(new SequenceInputStream(new ByteArrayInputStream(input), late), out, arguments);
    }

    private static Run on(InputStream input, StringWriter out, String... arguments) {
        StringWriter err = new StringWriter();
        int exitCode = Main.run(new Terminal(input, out, err), arguments);
        return new Run(exitCode, out.toString(), err.toString());
    }

    /** The command line that runs Ambit in a JVM of its own. */
    static List<String> java(String... arguments) {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        return Stream.concat(
                        Stream.of(java, "-cp", System.getProperty("java.class.path"), Main.class.getName()),
                        Stream.of(arguments))
                .toList();
    }

    /** Runs a program in {@code folder}, in the ASCII locale that a container or a cron job has. */
    static Run process(Path folder, String... command) throws IOException, InterruptedException {
        Path err = folder.resolve("stderr");
        ProcessBuilder builder =
                new ProcessBuilder(command).directory(folder.toFile()).redirectError(err.toFile());
        builder.environment().put("LC_ALL", "C");
        builder.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "AMBIT_LIB"));
        Process process = builder.start();
        String out = new String(process.getInputStream().readAllBytes(), UTF_8);
        return new Run(process.waitFor(), out, Files.readString(err));
    }
}
