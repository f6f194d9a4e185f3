package dev.ambit.trino;

import dev.ambit.source.Database;
import dev.ambit.source.catalog.Inspector;
import dev.ambit.source.run.ConnectionPool;
import dev.ambit.source.run.SessionSettings;
import dev.ambit.trino.connect.TrinoAccount;
import dev.ambit.trino.connect.TrinoErrors;
import dev.ambit.trino.inspect.TrinoInspector;
import java.sql.Connection;
import java.util.function.Function;

/** One Trino cluster. Its catalogs are not read in a snapshot, since they have none in common. */
record TrinoDatabase(TrinoAccount account) implements Database {
    @Override
    public <T> T inspect(Function<Inspector, T> work) {
        return Database.inspecting(() -> {
            try (Connection connection = account.connect()) {
                return work.apply(new TrinoInspector(connection, TrinoAccount.catalogsOf(account.url())));
            } catch (Inspector.Failure e) {
                throw TrinoErrors.translated(e.failure(), "");
            }
        });
    }

    @Override
    public ConnectionPool pool(SessionSettings session, int size) {
        return account.pool(session, size);
    }
}
