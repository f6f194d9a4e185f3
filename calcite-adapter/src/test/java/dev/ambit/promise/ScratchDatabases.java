package dev.ambit.promise;

import dev.ambit.testkit.database.GovernedDatabase;
import dev.ambit.testkit.database.QueryOutcome;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;

/** A small database and model of a test's own, on the shared server. Its user "ann" has the scope SELF and the id 1. */
final class ScratchDatabases {
    private ScratchDatabases() {}

    /** Takes the model's {@code tables} with single quotes in place of double ones, and backticks for SQL's. */
    static Path model(String script, String tables) {
        String model = """
                {'hashKey': 'a key for tests',
                 'users': {'ann': {'id': 1, 'roles': {'staff': 'SELF'}, 'attributes': {'region': 'north'}}},
                 'tables': {%s}}
                """.formatted(tables).replace('\'', '"').replace('`', '\'');
        return new GovernedDatabase(Shops.SERVER, script + ";", GovernedDatabase.parseModel(model)).model();
    }

    static QueryOutcome ask(Path model, String sql) throws SQLException {
        try (Connection connection = Shops.connect(model, "ann")) {
            return Shops.ask(connection, sql);
        }
    }
}
