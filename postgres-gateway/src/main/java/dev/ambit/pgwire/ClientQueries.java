package dev.ambit.pgwire;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Ascii;
import com.google.common.primitives.Ints;
import dev.ambit.core.Answer;
import dev.ambit.core.Engine;
import dev.ambit.core.Explained;
import dev.ambit.core.Origin;
import dev.ambit.core.Query;
import dev.ambit.core.Snapshot;
import dev.ambit.pgwire.catalog.Client;
import dev.ambit.pgwire.protocol.FieldDescription;
import dev.ambit.pgwire.session.Command;
import dev.ambit.pgwire.session.Settings;
import dev.ambit.pgwire.session.Transaction;
import dev.ambit.postgres.connect.PostgresSettings;
import dev.ambit.postgres.system.Inventory;
import dev.ambit.postgres.system.Types;
import dev.ambit.source.catalog.ListedTable;
import dev.ambit.source.run.Cancellation;
import dev.ambit.source.value.Argument;
import dev.ambit.source.value.Description;
import dev.ambit.sql.syntax.Token;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One client's way into the pipeline. */
final class ClientQueries {
    /** What a statement takes, as the oids of types, and what it gives. */
    record Shape(List<Integer> parameters, List<FieldDescription> columns) {}

    private final Login login;
    private final Origin origin;
    private final Transaction transaction;
    private final Isolation isolation;
    private final int processId;
    private volatile @Nullable Cancellation running;
    private volatile boolean abandoned;

    ClientQueries(Login login, Transaction transaction, Isolation isolation, int processId) {
        this.login = login;
        this.origin = login.identity().at(Login.ENTRANCE, login.remote());
        this.transaction = transaction;
        this.isolation = isolation;
        this.processId = processId;
    }

    /** A query that could not run is refused here. */
    int countParameters(Command.Select select) {
        Engine engine = login.engine();
        return engine.queries().countParameters(query(engine, select, List.of(), null));
    }

    /** {@code declared} has a NULL of its type for each parameter that the client gave one. */
    Shape describe(Command.Select select, List<Value> declared) {
        Engine engine = login.engine();
        Cancellation cancellation = new Cancellation();
        Description description = watching(
                cancellation, () -> engine.queries().describe(query(engine, select, declared, null), cancellation));
        Inventory inventory = inventory(engine);
        return new Shape(
                description.parameterTypes().stream()
                        .map(name -> inventory.types().named(name).oid())
                        .toList(),
                FieldDescription.allOf(description.columns(), inventory));
    }

    PortalRows run(Command.Select select, List<Value> arguments, Cancellation cancellation) {
        Engine engine = login.engine();
        Inventory inventory = inventory(engine);
        Query query = query(engine, select, arguments, transaction.beginQuery() ? isolation.snapshot(origin) : null);
        Answer answer = watching(cancellation, () -> engine.queries().run(query, cancellation));
        return new PortalRows.OfSource(answer, FieldDescription.allOf(answer.columns(), inventory), () -> {
            for (Command.Assignment call : select.assignments()) {
                transaction.change(settings -> assigned(settings, call, arguments, engine), call.isLocal());
            }
        });
    }

    Explained explain(Command.Select select, List<Value> arguments) {
        Engine engine = login.engine();
        return engine.queries().explain(query(engine, select, arguments, null));
    }

    /** Throws if the transaction has a snapshot that may no longer be read. */
    void requireCurrent() {
        isolation.requireCurrent();
    }

    /** The visible table or view with this name, which has its schema before it if it has one; else null. */
    @Nullable
    ListedTable find(List<String> name) {
        Inventory inventory = inventory(login.engine());
        int last = name.size() - 1;
        Inventory.Relation found =
                inventory.relation(last == 0 ? inventory.schema() : name.get(last - 1), name.get(last));
        return found == null ? null : found.table();
    }

    Types types() {
        return inventory(login.server().model().engine()).types();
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

    private Inventory inventory(Engine engine) {
        return Inventory.of(engine.visibleTo(origin.user()));
    }

    private Query query(Engine engine, Command.Select select, List<Value> arguments, @Nullable Snapshot snapshot) {
        Settings now = transaction.settings();
        Map<String, String> changes = new HashMap<>();
        select.assignments()
                .forEach(call -> changes.put(
                        call.name(),
                        assigned(now, call, arguments, engine).get(call.name()).getValue()));
        Client client = new Client(
                login.name(),
                login.database(),
                now.values(),
                changes,
                Ascii.toLowerCase(select.sql()).contains("pg_backend_pid") ? processId : 0,
                ((PostgresSettings) engine.sourceSettings()).builtInRows());
        return new Query(
                origin,
                select.sql(),
                false,
                arguments.stream().<@Nullable Argument>map(Value::argument).toList(),
                new Query.Options(0, now.timeoutSeconds(), 0, false, client, snapshot));
    }

    /** A parameter that has no value leaves the setting as it is. */
    private static Settings assigned(Settings settings, Command.Assignment call, List<Value> arguments, Engine engine) {
        String value = call.value().text();
        if (call.value().type() == Token.Type.PARAMETER) {
            int number = requireNonNullElse(Ints.tryParse(value), 0);
            value = number < 1 || number > arguments.size()
                    ? null
                    : arguments.get(number - 1).text();
        }
        return value == null ? settings : settings.with(call.name(), value, engine.sourceSettings()::timeZone);
    }
}
