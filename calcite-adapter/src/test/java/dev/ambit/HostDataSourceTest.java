package dev.ambit;

import static dev.ambit.fixture.Answers.assertRefused;
import static dev.ambit.fixture.Answers.refusal;
import static dev.ambit.fixture.Answers.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.alibaba.druid.pool.DruidDataSource;
import com.zaxxer.hikari.HikariDataSource;
import dev.ambit.demo.Question;
import dev.ambit.demo.Shop;
import dev.ambit.error.AmbitException;
import dev.ambit.error.Position;
import dev.ambit.fixture.ModelDraft;
import dev.ambit.fixture.Office;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.postgresql.PGConnection;
import org.postgresql.jdbc.PreferQueryMode;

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

    @Test
    void druidWithItsWallGivesTheShopsAnswersAndStillGuardsTheHostsOwnSql() throws SQLException {
        try (DruidDataSource pool = druid(Shop.shared().postgres().url(Shop.DATABASE), Shop.ROLE);
                Ambit hosted =
                        Ambit.builder(Shop.shared().model()).dataSource(pool).open();
                Ambit own = ModelDraft.shop().open()) {
            for (Question question : Shop.questions()) {
                assertThat(rows(hosted, "manager", question.sql()))
                        .as(question.id())
                        .containsExactlyInAnyOrderElementsOf(rows(own, "manager", question.sql()));
            }
            assertThat(rows(hosted, "clerk", Office.LONG)).hasSize(25_000);
            assertThat(rows(hosted, "clerk", "SELECT 2 = ANY($1)", (Object) new int[] {1, 2}))
                    .containsExactly("t");
            assertRefused("22012", "", () -> rows(hosted, "clerk", "SELECT id / 0 FROM orders"));

            try (Connection connection = pool.getConnection()) {
                assertThatThrownBy(() -> rows(connection, "SELECT 1; SELECT 2"))
                        .hasMessageContaining("sql injection violation");
            }
        }
    }

    @Test
    void druidReplacesAConnectionThatBrokeInAmbitsHands() throws Exception {
        try (DruidDataSource pool = druid(office.url(), office.role());
                Ambit ambit =
                        Ambit.builder(office.model().write()).dataSource(pool).open()) {
            try (Result result = ambit.query("head", Office.LONG)) {
                office.execute("SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity WHERE usename = '"
                        + office.role() + "'");
                assertRefused("08006", "the connection was lost", () -> rows(result));
            }
            assertThat(rows(ambit, "head", Office.NOTES)).containsExactly("2", "3");
        }
    }

    @Test
    void inSimpleQueryModeAPolicysValuesStayOutOfTheSqlAndItsErrors() throws SQLException {
        office.execute("CREATE VIEW sent AS SELECT current_query() AS text");
        Path model = office.model()
                .with("tables.sent.rows", "'all'")
                .withText("tables.note.rows.where", "region <> :tenant")
                .write();
        String mistake = "SELECT id FROM note WHERE id > 0 ORDER BY lower(id)";

        try (HikariDataSource pool = new HikariDataSource()) {
            pool.setJdbcUrl(office.url());
            pool.setUsername(office.role());
            pool.setMaximumPoolSize(1);
            pool.addDataSourceProperty("preferQueryMode", "simple");
            try (Ambit ambit = Ambit.builder(model).dataSource(pool).open()) {
                for (String tenant : List.of("secret", "secret's".repeat(50))) {
                    AmbitUser user = AmbitUser.resolved(
                            "ann",
                            new Directory.Account(
                                    "9", Map.of("staff", "DEPT"), List.of("2"), Map.of("tenant", tenant)));

                    assertThat(rows(ambit.query(user, "SELECT id, text FROM note, sent WHERE id > $1", -1)))
                            .singleElement()
                            .asString()
                            .startsWith("2|SELECT")
                            .doesNotContain("secret");
                    AmbitException error = refusal(() -> ambit.query(user, mistake));
                    assertThat(error.reason()).isEqualTo("function lower(integer) does not exist");
                    assertThat(error.position()).contains(new Position(1, mistake.indexOf("lower") + 1));
                }
            }
            try (Connection connection = pool.getConnection()) {
                assertThat(connection.unwrap(PGConnection.class).getPreferQueryMode())
                        .isEqualTo(PreferQueryMode.SIMPLE);
            }
        }
    }

    private static DruidDataSource druid(String url, String role) throws SQLException {
        DruidDataSource pool = new DruidDataSource();
        pool.setUrl(url);
        pool.setUsername(role);
        pool.setMaxActive(1);
        pool.setValidationQuery("SELECT 1");
        pool.setFilters("stat,wall");
        pool.setPoolPreparedStatements(true);
        return pool;
    }

    private static List<String> settings(HikariDataSource pool) throws SQLException {
        try (Connection connection = pool.getConnection()) {
            return rows(connection, SETTINGS);
        }
    }
}
