package dev.ambit.promise;

import dev.ambit.demo.Postgres;
import dev.ambit.demo.Shop;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.atomic.AtomicInteger;

/** A small database and model of a test's own, on the shared server. Its user "ann" has the scope SELF and the id 1. */
final class ScratchDatabases {
    static final String HASH_KEY = "a key for tests";

    private static final AtomicInteger COUNT = new AtomicInteger();

    private ScratchDatabases() {}

    /** Takes the model's {@code tables} with single quotes in place of double ones, and backticks for SQL's. */
    static Path model(String script, String tables) {
        String name = "scratch" + COUNT.incrementAndGet();
        Postgres postgres = Shops.SHOP.postgres();
        postgres.execute("postgres", "CREATE DATABASE " + name);
        postgres.execute(name, script + "; GRANT SELECT ON ALL TABLES IN SCHEMA public TO " + Shop.ROLE);
        return Shops.model(name, unused -> """
                {'source': {'url': '%s', 'username': '%s'}, 'hashKey': '%s',
                 'users': {'ann': {'id': 1, 'roles': {'staff': 'SELF'}, 'attributes': {'region': 'north'}}},
                 'tables': {%s}}
                """.formatted(postgres.url(name), Shop.ROLE, HASH_KEY, tables)
                .replace('\'', '"')
                .replace('`', '\''));
    }

    static QueryOutcome ask(Path model, String sql) throws SQLException {
        try (Connection connection = Shops.connect(model, "ann")) {
            return QueryOutcome.of(connection, sql);
        }
    }
}
