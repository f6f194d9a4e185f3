package dev.ambit.mysql;

import dev.ambit.mysql.connect.MysqlAccount;
import dev.ambit.mysql.inspect.MysqlInspector;
import dev.ambit.source.Database;
import dev.ambit.source.catalog.Inspector;
import dev.ambit.source.run.ConnectionPool;
import dev.ambit.source.run.SessionSettings;
import java.sql.Connection;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;

/** One MySQL or MariaDB server. Its catalog is not read in a snapshot, since neither has one for it. */
record MysqlDatabase(MysqlAccount account) implements Database {
    private static final SessionSettings INSPECTION = new SessionSettings(List.of(), Duration.ofMinutes(2));

    @Override
    public <T> T inspect(Function<Inspector, T> work) {
        return Database.inspecting(() -> {
            try (Connection connection = account.connect(INSPECTION)) {
                return work.apply(new MysqlInspector(connection));
            }
        });
    }

    @Override
    public ConnectionPool pool(SessionSettings session, int size) {
        return account.pool(session, size);
    }
}
