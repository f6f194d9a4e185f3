package dev.ambit.avatica;

import dev.ambit.server.Departures;
import dev.ambit.server.Entrance;
import dev.ambit.server.ServerContext;
import dev.ambit.server.signin.Identity;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.micrometer.core.instrument.Gauge;
import java.io.IOException;
import java.net.URI;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.calcite.avatica.remote.Service;

/**
 * Serves {@code /avatica}. Each identity has a {@link UserMeta} of its own, so no id that a client sends can name what is
 * another user's.
 */
public final class AvaticaGateway implements Entrance {
    private final Map<Identity, UserMeta> users = new ConcurrentHashMap<>();

    /** The JDBC URL of the gateway on that server, without credentials. */
    public static String jdbcUrl(URI server) {
        return "jdbc:avatica:remote:url=" + server + "/avatica;serialization=protobuf;authentication=BASIC";
    }

    @Override
    public void open(ServerContext server, RoutesConfig routes) {
        routes.post("/avatica", request -> serve(server, request));
        Gauge.builder(
                        "ambit.avatica.statements",
                        () -> users.values().stream()
                                .mapToInt(UserMeta::statementCount)
                                .sum())
                .register(server.meters());
    }

    @Override
    public void sweep() {
        users.values().forEach(UserMeta::sweep);
        users.keySet()
                .forEach(identity -> users.computeIfPresent(identity, (same, meta) -> meta.isUnused() ? null : meta));
    }

    @Override
    public void close() {
        users.clear();
    }

    private void serve(ServerContext server, Context request) throws IOException {
        Encoding encoding = Encoding.JSON;
        try {
            Identity identity = server.signIn(request);
            byte[] body = server.body(request);
            encoding = Encoding.of(body);
            Service.Request call = encoding.decode(body);
            UserMeta meta = users.compute(
                    identity,
                    (same, known) -> (known == null ? UserMeta.open(server.model(), identity) : known).touch());
            try (Departures.Watch client = server.departures().watch(request)) {
                encoding.send(request, meta.answer(call, client.stop()));
            }
        } catch (RuntimeException e) {
            Failure.of(e).send(request, encoding, server);
        }
    }
}
