package dev.ambit.postgres;

import dev.ambit.postgres.connect.Connector;
import dev.ambit.postgres.inspect.PostgresInspector;
import dev.ambit.source.Database;
import dev.ambit.source.catalog.Inspector;
import dev.ambit.source.run.ConnectionPool;
import dev.ambit.source.run.SessionSettings;
import java.util.function.Function;

/** One PostgreSQL database. */
record PostgresDatabase(Connector connector) implements Database {
    @Override
    public <T> T inspect(Function<Inspector, T> work) {
        return Database.inspecting(
                () -> connector.inspect(connection -> work.apply(new PostgresInspector(connection))));
    }

    @Override
    public ConnectionPool pool(SessionSettings session, int size) {
        return connector.pool(session, size);
    }
}
