package dev.ambit.cli;

import com.google.common.primitives.Ints;
import dev.ambit.agent.web.WebEntrance;
import dev.ambit.avatica.AvaticaGateway;
import dev.ambit.pgwire.PostgresGateway;
import dev.ambit.server.Address;
import dev.ambit.server.Entrance;
import dev.ambit.server.Server;
import java.net.InetAddress;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** What {@code serve} and {@code demo} share: the ports, and a server with every entrance. */
final class Serving {
    static final class Port implements CommandLine.ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            Integer port = Ints.tryParse(text);
            if (port == null || port < 0 || port > 0xFFFF) {
                throw new CommandLine.TypeConversionException("a port is a number from 0 to 65535");
            }
            return port;
        }
    }

    @Option(
            names = "--port",
            paramLabel = "N",
            converter = Port.class,
            description = "The HTTP port; 8765 by default, and 0 for any free one.")
    int port = 8765;

    @Option(
            names = "--pg-port",
            paramLabel = "N",
            converter = Port.class,
            description = "A port for PostgreSQL's protocol: psql, ODBC and drivers. None by default.")
    @Nullable
    Integer pgPort;

    private @Nullable PostgresGateway postgres;

    /** A logger takes its level when it is made, so this must come before any other work. */
    static void turnOnLogs() {
        System.getProperties().putIfAbsent("org.slf4j.simpleLogger.log.dev.ambit", "info");
    }

    /** The server stops gracefully when the JVM is told to end. */
    Server start(Path model, InetAddress host, boolean allowPlaintext, WebEntrance web) {
        postgres = pgPort == null ? null : new PostgresGateway(pgPort);
        Entrance[] entrances = Stream.of(new AvaticaGateway(), web, postgres)
                .filter(Objects::nonNull)
                .toArray(Entrance[]::new);
        Server server = Server.start(model, new Address(host, port, allowPlaintext), entrances);
        Runtime.getRuntime().addShutdownHook(new Thread(server::close, "ambit-stop"));
        return server;
    }

    /** With the demo's password, each address can be pasted as it is. */
    String addresses(Server server, @Nullable String demoPassword) {
        return "  Web   " + server.url() + "/\n  MCP   " + server.url() + "/mcp\n  JDBC  "
                + AvaticaGateway.jdbcUrl(server.url())
                + (demoPassword == null ? "" : ";avatica_user=manager;avatica_password=" + demoPassword) + "\n"
                + (postgres == null
                        ? ""
                        : "  psql  postgresql://" + (demoPassword == null ? "" : "manager:" + demoPassword + "@")
                                + server.url().getHost() + ":" + postgres.port() + (demoPassword == null ? "" : "/shop")
                                + "\n");
    }
}
