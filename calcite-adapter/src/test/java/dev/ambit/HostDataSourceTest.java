package dev.ambit;

import static dev.ambit.fixture.Answers.assertRefused;
import static dev.ambit.fixture.Answers.rows;
import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.ambit.fixture.Office;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HostDataSourceTest {
    private static final String SETTINGS = """
            SELECT pg_backend_pid(), current_setting('search_path'), current_setting('statement_timeout'),
              current_setting('transaction_read_only')""";

    private final Office office = new Office();

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void theHostsConnectionIsLeftAsItWasFound(boolean autoCommit) throws SQLException {
        office.execute("""
                CREATE VIEW settings AS SELECT current_setting('transaction_read_only') AS read_only;
                ALTER ROLE %s SET search_path = elsewhere
                """.formatted(office.role()));
        Path model = office.model()
                .with("source", null)
                .with("tables.settings.rows", "'all'")
                .write();
        try (HikariDataSource pool = new HikariDataSource()) {
            pool.setJdbcUrl(office.url());
            pool.setUsername(office.role());
            pool.setMaximumPoolSize(1);
            pool.setAutoCommit(autoCommit);
            List<String> before = settings(pool);

            try (Ambit ambit = Ambit.builder(model).dataSource(pool).open()) {
                assertThat(rows(ambit, "head", Office.NOTES)).containsExactly("2", "3");
                assertThat(rows(ambit, "head", "TABLE settings")).containsExactly("on");
                assertRefused("22012", "", () -> rows(ambit, "head", "SELECT id / 0 FROM note"));
                ambit.query("head", Office.LONG).close();
            }

            assertThat(settings(pool)).isEqualTo(before);
        }
    }

    private static List<String> settings(HikariDataSource pool) throws SQLException {
        try (Connection connection = pool.getConnection()) {
            return rows(connection, SETTINGS);
        }
    }
}
