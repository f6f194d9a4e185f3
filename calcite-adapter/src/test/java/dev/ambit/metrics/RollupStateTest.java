package dev.ambit.metrics;

import static dev.ambit.fixture.Answers.refusal;
import static dev.ambit.fixture.Answers.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.Ambit;
import dev.ambit.MetricQuery;
import dev.ambit.Result;
import dev.ambit.demo.Shop;
import dev.ambit.fixture.ModelDraft;
import dev.ambit.promise.PostgresTestServer;
import dev.ambit.testkit.database.GovernedDatabase;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** When a rollup that fits a query is still not used. */
class RollupStateTest {
    private static final String REVENUE = "SELECT MEASURE(revenue) FROM sale";
    private static final PostgresTestServer SERVER =
            new PostgresTestServer(Shop.shared().postgres());

    private final GovernedDatabase database = new GovernedDatabase(SERVER, """
            CREATE TABLE sale (dept int, amount numeric, weight float8, tags jsonb, sold_at timestamptz, secret text);
            INSERT INTO sale VALUES (1, 10, 1, '{"a": 1}', '2026-01-31 23:30Z', 'x'), (2, 200, 1, '{"a": 1}', '2026-01-05 12:00Z', 'y');
            """, GovernedDatabase.parseModel("""
            {"users": {"ann": {"id": 1, "roles": {"staff": "DEPT"}, "departments": [1]}},
             "tables": {"sale": {"rows": {"deptColumn": "dept"}}},
             "metrics": {"revenue": {"table": "sale", "expression": "sum(amount)", "filter": "tags ? 'a'", "time": "sold_at"}},
             "rollups": {"monthly": {"metrics": ["revenue"], "grain": "month"}}}"""));

    @AfterEach
    void drop() {
        database.close();
    }

    private void refresh(Path model) throws SQLException {
        RollupSuite.refresh(model, SERVER.connect(database.name()));
    }

    private void execute(String sql) {
        SERVER.postgres().execute(database.name(), sql);
    }

    @Test
    void itIsAsOfItsRefreshAndSaysSo() throws SQLException {
        try (Ambit ambit = Ambit.open(database.model())) {
            assertThat(ambit.explain("ann", REVENUE).rollups())
                    .singleElement()
                    .asString()
                    .contains("is not used: it is missing");
            refresh(database.model());
            execute("UPDATE sale SET dept = 1");

            Result stale = ambit.query("ann", REVENUE);
            assertThat(stale.notices()).last().asString().containsPattern("rollup monthly, as of \\d{4}-.*Z");
            assertThat(rows(stale)).containsExactly("10");
            assertThat(rows(ambit, "ann", "SELECT sum(amount) FROM sale")).containsExactly("210");

            refresh(database.model());
            assertThat(rows(ambit, "ann", REVENUE)).containsExactly("210");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        UPDATE ambit_state_monthly SET refreshed = refreshed - 3602 | older than its maxAgeSeconds
        UPDATE ambit_state_monthly SET time_zone = 'Asia/Tokyo'     | another time zone
        DROP TABLE ambit_rollup_monthly                             | it is missing
        DROP TABLE ambit_state_monthly                              | it is missing
        """)
    void aChangeInTheSourceCountsAtOnce(String change, String reason) throws SQLException {
        refresh(database.model());
        execute("UPDATE sale SET amount = 11 WHERE dept = 1");
        try (Ambit ambit = Ambit.open(database.model())) {
            assertThat(rows(ambit, "ann", REVENUE)).containsExactly("10");

            execute(change);

            assertThat(rows(ambit, "ann", REVENUE)).containsExactly("11");
            assertThat(ambit.explain("ann", REVENUE).rollups())
                    .singleElement()
                    .asString()
                    .contains(reason);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        false | metrics.revenue.filter     | `"amount > 0"`                                   | another definition
        false | tables.sale.rows.where     | `"secret <> 'z'"`                                | another definition
        true  | tables.sale.rows.where     | `"sold_at < now() + interval '100 years'"`       | reads the clock or another table
        true  | tables.sale.rows.where     | `"sold_at <> 'today'"`                           | reads the clock or another table
        true  | tables.sale.rows.where     | `"sold_at::date <> concat('to', 'day')::date"`   | reads the clock or another table
        true  | tables.sale.rows.where     | `"dept IN (SELECT dept FROM sale)"`              | reads the clock or another table
        true  | metrics.revenue.filter     | `"sold_at::date <> current_date - 9000"`         | reads the clock or another table
        true  | metrics.revenue.expression | `"sum(amount * weight)"`                         | would not give exactly the same figure
        true  | metrics.revenue.expression | `"sum(DISTINCT amount)"`                         | does not add up
        true  | tables.sale.except         | ["dept"]                                         | masked or hidden
        true  | tables.sale.columns        | {sold_at: {mask: 'year'}}                        | masked or hidden
        """)
    void theBaseTableAnswersInAnyDoubt(boolean refreshes, String place, String json, String reason)
            throws SQLException {
        Path changed = ModelDraft.of(database.model()).with(place, json).write();
        refresh(refreshes ? changed : database.model());
        execute("UPDATE sale SET amount = 11 WHERE dept = 1");

        try (Ambit ambit = Ambit.open(changed)) {
            assertThat(rows(ambit, "ann", REVENUE)).containsExactly("11");
            assertThat(ambit.explain("ann", REVENUE).rollups())
                    .singleElement()
                    .asString()
                    .contains("is not used", reason);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        rollups.monthly.by      | ['amont'] | has no column "amont"
        rollups.monthly.metrics | ['revenu'] | has no metric "revenu"
        rollups.monthly.grain   | "hour" | unknown grain
        metrics.revenue.time    | | one and the same "time"
        rollups.a;b             | {metrics: ['revenue']} | letters, digits and underscores
        """)
    void aMistakeInTheModelIsNamed(String place, String json, String words) {
        assertThat(refusal(
                        () -> ModelDraft.of(database.model()).with(place, json).open()))
                .hasMessageContaining(words);
    }

    @Test
    void oneOfAFormulaAnswersARequestForItsParts() throws SQLException {
        execute("ALTER TABLE sale ALTER sold_at TYPE date");
        ModelDraft draft = ModelDraft.of(database.model())
                .with("metrics.doubled", "{formula: 'revenue * 2'}")
                .with("rollups.monthly.metrics", "['doubled']");
        Path changed = draft.write();
        refresh(changed);
        execute("UPDATE sale SET amount = 11 WHERE dept = 1");
        MetricQuery byYear = MetricQuery.of("revenue").timeGrain("year");

        try (Ambit with = Ambit.open(changed);
                Ambit without = draft.with("rollups", "{}").open()) {
            assertThat(rows(with.queryMetrics("ann", byYear))).containsExactly("2026-01-01|10");
            assertThat(rows(without.queryMetrics("ann", byYear))).containsExactly("2026-01-01|11");
        }
    }

    @Test
    void itTakesNoGrantThatNewTablesGetByDefault() throws SQLException {
        execute("ALTER DEFAULT PRIVILEGES GRANT SELECT ON TABLES TO PUBLIC, pg_monitor");
        refresh(database.model());
        try (Connection administrator = SERVER.connect(database.name());
                Statement statement = administrator.createStatement();
                ResultSet granted = statement.executeQuery(
                        "SELECT has_table_privilege('pg_monitor', 'ambit_rollup_monthly', 'SELECT')");
                Ambit ambit = Ambit.open(database.model())) {
            granted.next();
            assertThat(granted.getBoolean(1)).isFalse();
            assertThat(ambit.explain("ann", REVENUE).rollups())
                    .singleElement()
                    .asString()
                    .contains("is used");
        }
    }

    @Test
    void aRefreshThatWaitsForASlowQueryHoldsUpNoOther() throws Exception {
        refresh(database.model());
        execute("UPDATE sale SET amount = 11 WHERE dept = 1");
        try (Ambit ambit = Ambit.open(database.model());
                Connection slow = SERVER.connect(database.name());
                Statement statement = slow.createStatement()) {
            slow.setAutoCommit(false);
            statement.execute("SELECT * FROM ambit_rollup_monthly");
            Future<?> refreshing = ForkJoinPool.commonPool().submit(() -> {
                refresh(database.model());
                return null;
            });
            while (!refreshing.isDone() && !aLockIsAwaited(statement)) {
                Thread.sleep(10);
            }
            assertThat(rows(ambit, "ann", REVENUE)).containsExactly("10");
            slow.rollback();
            refreshing.get();
            assertThat(rows(ambit, "ann", REVENUE)).containsExactly("11");
        }
    }

    private static boolean aLockIsAwaited(Statement statement) throws SQLException {
        try (ResultSet waiting = statement.executeQuery("SELECT 1 FROM pg_locks WHERE NOT granted")) {
            return waiting.next();
        }
    }

    @Test
    void oneByAColumnThatTheCallerLacksIsNotNamed() throws SQLException {
        Path changed = ModelDraft.of(database.model())
                .with("tables.sale.except", "['secret']")
                .with("rollups.by_secret", "{metrics: ['revenue'], by: ['secret']}")
                .with("rollups.by_dept", "{metrics: ['revenue'], by: ['sale.dept']}")
                .write();
        try (Ambit ambit = Ambit.open(changed)) {
            assertThat(ambit.explain("ann", REVENUE).rollups())
                    .hasSize(2)
                    .noneMatch(verdict -> verdict.contains("secret"));
        }
    }
}
