package dev.ambit.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.ambit.fixture.Answers;
import dev.ambit.fixture.Web;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** nginx with the configuration that {@code docs/operating.md} shows, on ports of a test's own. */
record Nginx(Process process, URI url) implements AutoCloseable {
    private static final Path PROGRAM = Path.of("/usr/sbin/nginx");

    static Nginx start(Path folder, URI first, URI second) throws Exception {
        assumeTrue(Files.isExecutable(PROGRAM), "Several servers are not tested: install nginx");
        int port;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        String shown = Files.readString(Path.of("../docs/operating.md"))
                .replaceFirst("(?s).*```nginx\n(.*?)```.*", "$1")
                .replace("10.0.0.11:8765", first.getAuthority())
                .replace("10.0.0.12:8765", second.getAuthority())
                .replaceFirst("listen 443 ssl;.*", "listen 127.0.0.1:" + port + ";");
        String folders = Stream.of("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
                .map(kind -> kind + "_temp_path " + kind + ";")
                .collect(Collectors.joining());
        Path file = Files.writeString(
                folder.resolve("nginx.conf"),
                "daemon off; master_process off; pid pid; events {} http { access_log off; " + folders + shown + "}");
        Nginx nginx = new Nginx(
                new ProcessBuilder(PROGRAM.toString(), "-p", folder.toString(), "-e", "errors", "-c", file.toString())
                        .inheritIO()
                        .start(),
                URI.create("http://127.0.0.1:" + port));
        Answers.eventually(() -> assertThat(catchThrowable(() -> new Web(nginx.url).get("/healthz")))
                .isNull());
        return nginx;
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().join();
    }
}
