package dev.ambit.server;

import dev.ambit.core.Answer;
import dev.ambit.core.Origin;
import dev.ambit.core.Query;
import dev.ambit.error.AmbitException;
import dev.ambit.fixture.Office;
import dev.ambit.server.signin.Identity;
import dev.ambit.source.run.Stop;
import io.javalin.config.RoutesConfig;

/** The least of entrances: {@code /who} signs in, and {@code /notes} also asks the office for its notes. */
final class Probe implements Entrance {
    ServerContext server;

    @Override
    public void open(ServerContext server, RoutesConfig routes) {
        this.server = server;
        routes.get("/who", request -> request.result(describe(server.signIn(request, "probe"))));
        routes.post("/notes", request -> {
            try (Departures.Watch client = server.departures().watch(request);
                    Answer answer = run(server.signIn(request, "probe"), Office.NOTES, client.stop())) {
                request.result(Integer.toString(count(answer)));
            }
        });
        routes.get("/ids", request -> {
            try (Answer answer =
                    run(server.signIn(request, "probe"), "SELECT string_agg(id::text, ',' ORDER BY id) FROM note")) {
                request.result(answer.next() ? String.valueOf(answer.row().getString(1)) : "");
            }
        });
        routes.get(
                "/remote",
                request -> request.result(server.remote(request).address() + " " + server.publicUrl(request)));
        routes.exception(
                AmbitException.class, (e, request) -> request.status(400).result(e.sqlState() + " " + e.reason()));
    }

    Answer run(Identity identity, String sql) {
        return run(identity, sql, new Stop());
    }

    private Answer run(Identity identity, String sql, Stop stop) {
        return server.model()
                .engine()
                .queries()
                .run(
                        Query.of(identity.at("probe", new Origin.Remote("127.0.0.1", "1")), sql, Query.Options.NONE),
                        stop.nextQuery());
    }

    private static String describe(Identity identity) {
        return "user=" + identity.name() + ", actor=" + identity.actor();
    }

    static int count(Answer answer) {
        int rows = 0;
        while (answer.next()) {
            rows++;
        }
        return rows;
    }

    @Override
    public void close() {}
}
