package dev.ambit.server;

import dev.ambit.error.AmbitException;
import dev.ambit.fixture.Office;
import dev.ambit.internal.engine.Answer;
import dev.ambit.internal.engine.Query;
import dev.ambit.server.signin.Identity;
import io.javalin.config.RoutesConfig;
import java.util.List;

/** The least of entrances: {@code /who} signs in, and {@code /notes} also asks the office for its notes. */
final class Probe implements Entrance {
    Site site;

    @Override
    public void open(Site site, RoutesConfig routes) {
        this.site = site;
        routes.get("/who", request -> request.result(site.signIn(request).toString()));
        routes.post("/notes", request -> {
            try (Departures.Watch client = site.departures().watch(request);
                    Answer answer = run(site.signIn(request), Office.NOTES, client.stop())) {
                request.result(Integer.toString(count(answer)));
            }
        });
        routes.exception(
                AmbitException.class, (e, request) -> request.status(400).result(e.sqlState() + " " + e.reason()));
    }

    Answer run(Identity identity, String sql) {
        return run(identity, sql, new Stop());
    }

    private Answer run(Identity identity, String sql, Stop stop) {
        return site.model()
                .engine()
                .run(Query.of(identity.at("probe"), sql, List.of(), Query.Options.NONE), stop.nextQuery());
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
