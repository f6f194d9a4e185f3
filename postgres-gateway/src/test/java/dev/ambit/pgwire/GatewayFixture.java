package dev.ambit.pgwire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.common.base.Splitter;
import com.google.common.base.Suppliers;
import dev.ambit.fixture.ModelDraft;
import dev.ambit.fixture.Web;
import dev.ambit.server.Address;
import dev.ambit.server.Server;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Map;
import java.util.function.Supplier;

/** A server with only this gateway, and real clients for it. */
record GatewayFixture(Server server, int port, Path model) implements AutoCloseable {
    private static final Supplier<GatewayFixture> SHOP = Suppliers.memoize(() -> start(ModelDraft.shop()));

    /** One for all tests, which must not close it. */
    static GatewayFixture shop() {
        return SHOP.get();
    }

    static GatewayFixture start(ModelDraft draft) {
        return start(draft, Address.loopback(0));
    }

    static GatewayFixture start(ModelDraft draft, Address address) {
        Path model = draft.withPasswords().write();
        PostgresGateway gateway = new PostgresGateway(0);
        return new GatewayFixture(Server.start(model, address, gateway), gateway.port(), model);
    }

    Connection connect(String user) throws SQLException {
        return connect(user, Web.PASSWORD, "");
    }

    Connection connect(String user, String password, String options) throws SQLException {
        return DriverManager.getConnection("jdbc:postgresql://127.0.0.1:" + port + "/shop?" + options, user, password);
    }

    /** Skips the test where the program is missing. Its errors come along with its output. */
    ProcessBuilder program(String... command) {
        assumeTrue(
                Splitter.on(File.pathSeparator)
                        .splitToStream(System.getenv("PATH"))
                        .anyMatch(folder -> Files.isExecutable(Path.of(folder, command[0]))),
                command[0] + " is not installed; .ci/run installs it");
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().keySet().removeIf(name -> name.startsWith("PG"));
        builder.environment()
                .putAll(Map.of(
                        "PGHOST",
                        "127.0.0.1",
                        "PGPORT",
                        Integer.toString(port),
                        "PGPASSWORD",
                        Web.PASSWORD,
                        "LC_ALL",
                        "C.UTF-8"));
        return builder;
    }

    static String output(ProcessBuilder program, String input) throws IOException {
        Process process = program.start();
        try (OutputStream in = process.getOutputStream()) {
            in.write(input.getBytes(UTF_8));
        }
        return new String(process.getInputStream().readAllBytes(), UTF_8);
    }

    @Override
    public void close() {
        server.close();
    }
}
