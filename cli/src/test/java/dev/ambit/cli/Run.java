package dev.ambit.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ambit.demo.Shop;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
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
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int exitCode = Main.run(new Terminal(new ByteArrayInputStream(input), out, err), arguments);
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
