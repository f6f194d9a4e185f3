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
import org.jspecify.annotations.Nullable;

/**
 * Serves {@code /avatica}. Each identity has a {@link UserMeta} of its own, so no id that a client sends can name what is
 * another user's.
 */
public final class AvaticaGateway implements Entrance {
    private static final String ENTRANCE = "avatica";

    /** A renewed token, which may give other roles, keeps the connections of the one before it. */
    private record Holder(String user, @Nullable String actor) {}

    private final Map<Holder, UserMeta> users = new ConcurrentHashMap<>();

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
        users.keySet().forEach(holder -> users.computeIfPresent(holder, (same, meta) -> meta.isUnused() ? null : meta));
    }

    @Override
    public void close() {
        users.clear();
    }

    private void serve(ServerContext server, Context request) throws IOException {
        Encoding encoding = Encoding.JSON;
        try {
            Identity identity = server.signIn(request, ENTRANCE);
            byte[] body = server.body(request);
            encoding = Encoding.of(body);
            Service.Request call = encoding.decode(body);
            UserMeta meta = users.compute(
                    new Holder(identity.user().key(), identity.actor()),
                    (same, known) -> (known == null ? UserMeta.open(server.model()) : known).touch());
            try (Departures.Watch client = server.departures().watch(request)) {
                encoding.send(request, meta.answer(call, identity.at(ENTRANCE, server.remote(request)), client.stop()));
            }
        } catch (RuntimeException e) {
            Failure.of(e).send(request, encoding, server);
        }
    }
}
