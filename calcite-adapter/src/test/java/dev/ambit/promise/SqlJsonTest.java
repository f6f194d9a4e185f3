package dev.ambit.promise;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.testkit.database.QueryOutcome;
import java.sql.SQLException;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The syntax of PostgreSQL 16 to 18. An older server answers none of it, and then neither does Ambit. */
class SqlJsonTest {
    static Stream<String> queries() {
        return Shops.queries("select/newer.sql");
    }

    @ParameterizedTest
    @MethodSource("queries")
    void theOutcomeIsPostgresOwn(String sql) throws SQLException {
        QueryOutcome expected = Shops.ask(Shops.reduced("manager"), sql);
        QueryOutcome actual = Shops.ask(Shops.governed("manager"), sql);

        if (Shops.reduced("manager").getMetaData().getDatabaseMajorVersion() >= 17) {
            assertThat(expected.message()).isNull();
        }
        if (expected.failed()) {
            assertThat(actual.sqlState()).startsWith("42");
        } else {
            assertThat(actual.unordered()).isEqualTo(expected.unordered());
        }
    }
}
