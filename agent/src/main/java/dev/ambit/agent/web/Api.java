package dev.ambit.agent.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ambit.agent.Asker;
import dev.ambit.agent.json.Fields;
import dev.ambit.agent.json.Json;
import dev.ambit.agent.json.Problem;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.server.Departures;
import dev.ambit.server.ServerContext;
import dev.ambit.server.signin.Identity;
import dev.ambit.server.signin.Throttle;
import dev.ambit.source.run.Stop;
import io.javalin.config.RoutesConfig;
import io.javalin.http.Context;
import io.javalin.http.Header;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Map;

/** Makes routes for signed-in users, within their rate, whose errors are JSON. */
final class Api {
    interface Route {
        void serve(Call call) throws Exception;
    }

    /** One request of a signed-in user. Its work is stopped when they leave. */
    record Call(ServerContext server, Context request, Identity identity, Stop stop) {
        Asker asker(String entrance) {
            return new Asker(server.model()::engine, identity.at(entrance, server.remote(request)), stop);
        }

        /** For work that goes on when the client has left. */
        Call outlasting() {
            return new Call(server, request, identity, new Stop());
        }

        String userKey() {
            return identity.user().key();
        }

        Fields body() throws IOException {
            return Api.body(server, request);
        }

        void reply(Object value) {
            send(request, value);
        }
    }

    private final ServerContext server;
    private final RoutesConfig routes;
    private final Sessions sessions;
    private final Throttle requests = new Throttle();

    Api(ServerContext server, RoutesConfig routes) {
        this.server = server;
        this.routes = routes;
        this.sessions = new Sessions(server);
        OidcRoutes.addTo(routes, server, sessions);
        routes.post(
                "/api/session", request -> guarded(request, () -> sessions.openByForm(request, body(server, request))));
        routes.delete("/api/session", request -> guarded(request, () -> sessions.close(request)));
    }

    ServerContext server() {
        return server;
    }

    void get(String path, Route route) {
        routes.get(path, request -> serve(request, route));
    }

    void post(String path, Route route) {
        routes.post(path, request -> serve(request, route));
    }

    void delete(String path, Route route) {
        routes.delete(path, request -> serve(request, route));
    }

    static void send(Context request, Object value) {
        request.contentType("application/json; charset=utf-8")
                .result(Json.write(value).getBytes(UTF_8));
    }

    static AmbitException tooMany(String what) {
        return new AmbitException(SqlState.RATE_LIMIT, "you have sent too many " + what).withHint("Wait a moment.");
    }

    private void serve(Context request, Route route) throws Exception {
        guarded(request, () -> {
            Identity identity = sessions.identify(request);
            if (!requests.admits(identity.user().key(), server.model().limits().requestsPerMinute())) {
                throw tooMany("requests");
            }
            try (Departures.Watch client = server.departures().watch(request)) {
                route.serve(new Call(server, request, identity, client.stop()));
            }
        });
    }

    private interface Work {
        void run() throws Exception;
    }

    private void guarded(Context request, Work work) throws Exception {
        try {
            work.run();
        } catch (RuntimeException e) {
            Problem problem = Problem.of(e);
            if (request.res().isCommitted()) {
                // This status has Jetty drop the connection, so that no client takes a part for the whole.
                request.res().sendError(-1);
                return;
            }
            request.res().resetBuffer();
            request.removeHeader("Content-Disposition");
            HttpStatus status = status(problem.sqlState());
            if (status == HttpStatus.UNAUTHORIZED) {
                // Not Basic, on which a browser would put up a dialog of its own.
                request.header(Header.WWW_AUTHENTICATE, ResourceMetadata.challenge(server, request));
            } else if (status == HttpStatus.TOO_MANY_REQUESTS) {
                request.header("Retry-After", "6");
            }
            boolean tooLong = request.req().getContentLengthLong()
                    > server.model().limits().requestBytes();
            send(
                    request.status(tooLong && status == HttpStatus.BAD_REQUEST ? HttpStatus.CONTENT_TOO_LARGE : status),
                    Map.of("error", problem));
        }
    }

    static HttpStatus status(String sqlState) {
        return switch (sqlState) {
            case SqlState.BAD_CREDENTIALS, SqlState.UNKNOWN_CALLER -> HttpStatus.UNAUTHORIZED;
            case SqlState.FORBIDDEN -> HttpStatus.FORBIDDEN;
            case SqlState.NOT_FOUND -> HttpStatus.NOT_FOUND;
            case SqlState.RATE_LIMIT, SqlState.TOO_MANY_CONNECTIONS -> HttpStatus.TOO_MANY_REQUESTS;
            case SqlState.CONNECTION_FAILURE, SqlState.STOPPING, SqlState.NOT_READY, SqlState.IO_ERROR ->
                HttpStatus.SERVICE_UNAVAILABLE;
            case SqlState.INTERNAL, SqlState.BAD_MODEL -> HttpStatus.INTERNAL_SERVER_ERROR;
            default -> HttpStatus.BAD_REQUEST;
        };
    }

    private static Fields body(ServerContext server, Context request) throws IOException {
        try {
            return Fields.parse(UTF_8.newDecoder()
                    .decode(ByteBuffer.wrap(server.body(request)))
                    .toString());
        } catch (java.nio.charset.CharacterCodingException e) {
            throw new AmbitException("22021", "the request is not UTF-8 text");
        }
    }
}
