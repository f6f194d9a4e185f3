package dev.ambit.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.io.file.PathUtils;

/** One data folder and the server on it, run through PostgreSQL's own programs. */
final class Cluster {

    private final Path home;
    private final Path programs;
    private final Path data;

    /** Everything is kept under {@code home}, so that no two users or runs share a file. */
    Cluster(Path home, Path programs) {
        this.home = home;
        this.programs = programs;
        this.data = home.resolve("data");
    }

    void create(int port, String superuserPassword) throws IOException {
        Path password = Files.writeString(home.resolve("password"), superuserPassword);
        Programs.handOver(home);
        try {
            initdb(password, "C.UTF-8");
        } catch (IOException noSuchLocale) {
            initdb(password, "C");
        }
        Files.writeString(data.resolve("postgresql.conf"), """
                port = %s
                listen_addresses = '127.0.0.1'
                unix_socket_directories = ''
                max_connections = 200
                fsync = off
                jit = off
                temp_file_limit = 4GB
                lc_messages = 'C'
                """.formatted(port), StandardOpenOption.APPEND);
        // A superuser can run programs, so other users of this machine must not get in as one.
        Files.writeString(data.resolve("pg_hba.conf"), """
                host all postgres 127.0.0.1/32 scram-sha-256
                host all all 127.0.0.1/32 trust
                """);
    }

    void start() throws IOException {
        Path log = home.resolve("server.log");
        try {
            run("pg_ctl", "start", "--wait", "--log=" + log);
        } catch (IOException e) {
            throw Files.exists(log)
                    ? new IOException(e.getMessage() + new String(Files.readAllBytes(log), UTF_8), e)
                    : e;
        }
    }

    void stop() throws IOException {
        if (Files.exists(data.resolve("postmaster.pid"))) {
            run("pg_ctl", "stop", "--wait", "--mode=fast");
        }
    }

    void destroy() throws IOException {
        stop();
        PathUtils.deleteDirectory(home);
    }

    private void initdb(Path password, String locale) throws IOException {
        run(
                "initdb",
                "--username=postgres",
                "--pwfile=" + password,
                "--auth=scram-sha-256",
                "--encoding=UTF8",
                "--locale=" + locale,
                "--no-sync");
    }

    private void run(String program, String... arguments) throws IOException {
        List<String> command = new ArrayList<>();

        command.addAll(List.of(programs.resolve(program).toString(), "--pgdata=" + data));
        command.addAll(List.of(arguments));
        Process process = Programs.in(home, command).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        try {
            if (process.waitFor() != 0) {
                throw new IOException(program + " failed: " + output);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException(program + " was interrupted");
        }
    }
}
