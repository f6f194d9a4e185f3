package dev.ambit.pgwire;

import dev.ambit.core.Answer;
import dev.ambit.core.Engine;
import dev.ambit.core.Origin;
import dev.ambit.core.Query;
import dev.ambit.pgwire.catalog.Client;
import dev.ambit.pgwire.protocol.FieldDescription;
import dev.ambit.pgwire.session.Settings;
import dev.ambit.postgres.system.Types;
import dev.ambit.source.run.Cancellation;
import dev.ambit.source.value.Argument;
import dev.ambit.source.value.Description;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One client's way into the pipeline. */
final class ClientQueries {
    /** What a statement takes, as the oids of types, and what it gives. */
    record Shape(List<Integer> parameters, List<FieldDescription> columns) {}

    private final Login login;
    private final Origin origin;
    private final Supplier<Settings> settings;
    private volatile @Nullable Cancellation running;
    private volatile boolean abandoned;

    ClientQueries(Login login, Supplier<Settings> settings) {
        this.login = login;
        this.origin = login.identity().at(Login.ENTRANCE, login.remote());
        this.settings = settings;
    }

    /** A query that could not run is refused here. */
    int countParameters(String sql) {
        return login.engine().queries().countParameters(query(sql, List.of()));
    }

    /** {@code declared} has a NULL of its type for each parameter that the client gave one. */
    Shape describe(String sql, List<@Nullable Argument> declared) {
        Engine engine = login.engine();
        Cancellation cancellation = new Cancellation();
        Description description =
                watching(cancellation, () -> engine.queries().describe(query(sql, declared), cancellation));
        Types types = types(engine);
        return new Shape(
                description.parameterTypes().stream()
                        .map(name -> types.named(name).oid())
                        .toList(),
                FieldDescription.allOf(description.columns(), types));
    }

    PortalRows run(Engine engine, String sql, List<@Nullable Argument> arguments, Cancellation cancellation) {
        Types types = types(engine);
        Answer answer = watching(cancellation, () -> engine.queries().run(query(sql, arguments), cancellation));
        return new PortalRows.OfSource(answer, FieldDescription.allOf(answer.columns(), types));
    }

    Types types() {
        return types(login.server().model().engine());
    }

    /** While {@code work} lasts, a cancel request stops this query. */
    <T> T watching(Cancellation cancellation, Supplier<T> work) {
        running = cancellation;
        try {
            if (abandoned) {
                cancellation.cancel();
            }
            return work.get();
        } finally {
            running = null;
        }
    }

    void cancel() {
        Optional.ofNullable(running).ifPresent(Cancellation::cancel);
    }

    void abandon() {
        abandoned = true;
        cancel();
    }

    private Types types(Engine engine) {
        return Types.of(engine.visibleTo(origin.user()));
    }

    private Query query(String sql, List<@Nullable Argument> arguments) {
        Settings now = settings.get();
        return new Query(
                origin,
                sql,
                false,
                arguments,
                new Query.Options(
                        0, now.timeoutSeconds(), 0, false, new Client(login.name(), login.database(), now.values())));
    }
}
