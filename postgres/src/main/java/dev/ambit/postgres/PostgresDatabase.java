package dev.ambit.postgres;

import dev.ambit.postgres.connect.Connector;
import dev.ambit.postgres.inspect.PostgresInspector;
import dev.ambit.source.Database;
import dev.ambit.source.catalog.Inspector;
import dev.ambit.source.run.ConnectionPool;
import dev.ambit.source.run.SessionSettings;
import dev.ambit.source.run.SourceErrors;
import java.sql.SQLException;
import java.util.function.Function;

/** One PostgreSQL database. */
record PostgresDatabase(Connector connector) implements Database {
    @Override
    public <T> T inspect(Function<Inspector, T> work) {
        try {
            return connector.inspect(connection -> work.apply(new PostgresInspector(connection)));
        } catch (Inspector.Failure e) {
            throw SourceErrors.unavailable("the source", e.failure());
        } catch (SQLException e) {
            throw SourceErrors.unavailable("the source", e);
        }
    }

    @Override
    public ConnectionPool pool(SessionSettings session, int size) {
        return connector.pool(session, size);
    }
}
