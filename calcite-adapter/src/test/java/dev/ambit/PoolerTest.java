package dev.ambit;

import static dev.ambit.fixture.Answers.assertRefused;
import static dev.ambit.fixture.Answers.eventually;
import static dev.ambit.fixture.Answers.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.zaxxer.hikari.HikariDataSource;
import dev.ambit.demo.PgBouncer;
import dev.ambit.demo.Question;
import dev.ambit.demo.Shop;
import dev.ambit.error.AmbitException;
import dev.ambit.fixture.ModelDraft;
import dev.ambit.fixture.Office;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Behind PgBouncer in transaction mode, where all clients share the same one or two sessions. */
class PoolerTest {
    private static final String SESSION_STATE = """
            SELECT current_user, (SELECT string_agg(name || statement, ',' ORDER BY name) FROM pg_catalog.pg_prepared_statements),
              (SELECT string_agg(name || '=' || setting, ',' ORDER BY name) FROM pg_catalog.pg_settings WHERE source = 'session')""";

    private enum Account {
        MODEL,
        HOST
    }

    private static PgBouncer oneSession;
    private static PgBouncer twoSessions;

    private final Office office = new Office();

    @AutoClose
    private final HikariDataSource hostPool = new HikariDataSource();

    @BeforeAll
    static void start() {
        assumeTrue(PgBouncer.isInstalled(), "PgBouncer is not installed");
        oneSession = PgBouncer.start(Shop.shared().postgres(), 1);
        twoSessions = PgBouncer.start(Shop.shared().postgres(), 2);
    }

    @AfterAll
    static void stop() {
        if (twoSessions != null) {
            oneSession.close();
            twoSessions.close();
        }
    }

    /** The directory is read for each query, so it is tried as much. */
    @ParameterizedTest
    @CsvSource({
        "MODEL, ''",
        "MODEL, ?prepareThreshold=-1&binaryTransfer=true&preferQueryMode=extendedCacheEverything&readOnlyMode=always",
        "HOST, ''",
        "HOST, ?prepareThreshold=-1&autosave=always&preferQueryMode=simple"
    })
    void twoUsersInALoopEachGetTheirOwnRows(Account account, String options) {
        try (Ambit ambit = open(account, twoSessions, options, office.model().with("source.poolSize", "4"))) {
            CompletableFuture<Void> root = CompletableFuture.runAsync(() -> {
                for (int i = 0; i < 100; i++) {
                    assertThat(rows(ambit, "root", "SELECT id, secret FROM note ORDER BY 1"))
                            .containsExactly("1|s1", "2|s2", "3|s3", "4|s4");
                }
            });
            for (int i = 0; i < 100; i++) {
                assertThat(rows(ambit, "clerk", "SELECT id, region FROM note")).containsExactly("4|east");
            }
            root.join();
        }
    }

    @ParameterizedTest
    @EnumSource
    void whatOthersLeaveInASessionChangesNoAnswerAndStaysAsItWas(Account account) throws SQLException {
        office.execute("""
                CREATE VIEW settings AS SELECT current_user::text AS role, current_setting('transaction_read_only') AS read_only,
                  current_setting('search_path') AS path, current_setting('statement_timeout') AS timeout,
                  coalesce(current_setting('app.tenant', true), '') AS tenant;
                CREATE ROLE %1$s_other ROLE %1$s
                """.formatted(office.role()));
        ModelDraft model = office.model()
                .with("tables.settings.rows", "'all'")
                .with("tables.note.rows.where", "'id > 0'")
                .with("views.late.sql", "'SELECT id FROM note WHERE id > 2'");
        String sql = """
                SELECT *, 1 / 3::float8, interval '1 day', '01/02/2020'::date, '2020-01-01 00:00Z'::timestamptz,
                  'a'::bytea, NULL::int = NULL, (SELECT count(*) FROM late) FROM settings""";
        List<String> expected;
        try (Ambit direct = model.withText(
                        "source.url", Shop.shared().postgres().directUrl(office.database()))
                .open()) {
            expected = rows(direct, "head", sql);
        }
        assertThat(expected).singleElement().asString().startsWith(office.role() + "|on|pg_catalog, pg_temp|30s||");

        try (Connection other = connect(oneSession);
                Statement statement = other.createStatement()) {
            statement.execute("""
                    CREATE TEMP TABLE duty AS SELECT 2 AS person, 'admin' AS role, 'ALL' AS scope;
                    CREATE TEMP TABLE note (id int);
                    PREPARE "S_1" AS SELECT 1; PREPARE "S_2" AS SELECT 2;
                    SET search_path = pg_temp, public; SET statement_timeout = '1h'; SET extra_float_digits = -5;
                    SET IntervalStyle = iso_8601; SET DateStyle = 'ISO, DMY'; SET TimeZone = 'Asia/Tokyo';
                    SET bytea_output = escape; SET transform_null_equals = on; SET app.tenant = 'theirs';
                    SET ROLE %s_other""".formatted(office.role()));
            List<String> left = rows(other, SESSION_STATE);
            try (Ambit ambit = open(account, oneSession, "", model)) {
                for (int i = 0; i < 8; i++) {
                    assertThat(rows(ambit, "head", sql)).isEqualTo(expected);
                }
                assertThat(rows(ambit, "head", Office.LONG)).hasSize(25_000);
                assertRefused("22012", "", () -> rows(ambit, "head", "SELECT id / 0 FROM note"));
            }
            assertThat(rows(other, SESSION_STATE)).isEqualTo(left);
        }
    }

    @Test
    void describingLeavesNoStatementBehind() throws SQLException {
        try (Connection connection = through(oneSession, office.model()).connect("head");
                PreparedStatement notes = connection.prepareStatement("SELECT id FROM note WHERE id = ?");
                Connection other = connect(oneSession)) {
            assertThat(notes.getMetaData().getColumnTypeName(1)).isEqualTo("int4");
            assertThat(rows(other, "SELECT name FROM pg_prepared_statements")).isEmpty();
        }
    }

    @ParameterizedTest
    @EnumSource
    void theTimeLimitHolds(Account account) throws SQLException {
        try (Ambit ambit = open(account, oneSession, "", office.model().with("limits.timeoutSeconds", "1"));
                Connection lock = office.lockNotes()) {
            assertRefused("57014", "time limit of 1 s", () -> ambit.query("head", Office.NOTES));
            lock.rollback();
        }
    }

    @Test
    void theWaitForASessionIsBounded() throws Exception {
        try (Ambit ambit = through(oneSession, office.model().with("limits.timeoutSeconds", "1"))
                        .open();
                Connection other = connect(oneSession)) {
            other.setAutoCommit(false);
            rows(other, "SELECT 1");
            assertRefused("53300", "became free in time", () -> ambit.query("head", Office.NOTES));
            other.rollback();
            eventually(() -> assertThat(rows(ambit, "head", Office.NOTES)).containsExactly("2", "3"));
        }
    }

    @Test
    void aCancelReachesTheSource() throws Exception {
        try (Connection connection = through(twoSessions, office.model()).connect("root");
                Statement statement = connection.createStatement();
                Connection lock = office.lockNotes()) {
            CompletableFuture<SQLException> failure = CompletableFuture.supplyAsync(
                    () -> catchThrowableOfType(SQLException.class, () -> statement.executeQuery(Office.NOTES)));
            eventually(() ->
                    assertThat(office.sessions("wait_event_type = 'Lock'")).isOne());
            statement.cancel();
            assertThat(failure.get().getMessage()).isEqualTo("the query was cancelled");
            assertThat(office.sessions("wait_event_type = 'Lock'")).isZero();
            lock.rollback();
            assertThat(rows(statement.executeQuery(Office.NOTES))).hasSize(4);
        }
    }

    @Test
    void aDirectConnectionKeepsItsStatementsAndNeedsNoTransaction() {
        office.execute(
                "CREATE VIEW kept AS SELECT count(*) > 0 AS prepared, current_setting('default_transaction_read_only') AS read_only FROM pg_prepared_statements");
        try (Ambit ambit = office.model()
                .withText("source.url", Shop.shared().postgres().directUrl(office.database()))
                .with("tables.kept.rows", "'all'")
                .open()) {
            for (int i = 0; i < 5; i++) {
                rows(ambit, "head", Office.NOTES);
            }
            assertThat(rows(ambit, "head", "TABLE kept")).containsExactly("t|on");
        }
    }

    @Test
    void theShopsQuestionsHaveTheSameAnswers() {
        try (Ambit direct = ModelDraft.shop()
                        .withText("source.url", Shop.shared().postgres().directUrl(Shop.DATABASE))
                        .open();
                Ambit pooled = ModelDraft.shop()
                        .withText("source.url", twoSessions.url(Shop.DATABASE))
                        .open()) {
            for (Question question : Shop.questions()) {
                assertThat(outcome(pooled, question)).as(question.id()).isEqualTo(outcome(direct, question));
            }
        }
    }

    private static List<String> outcome(Ambit ambit, Question question) {
        try {
            return rows(ambit, "manager", question.sql()).stream().sorted().toList();
        } catch (AmbitException e) {
            return List.of(e.sqlState(), e.getMessage());
        }
    }

    private Ambit open(Account account, PgBouncer pooler, String options, ModelDraft model) {
        String url = pooler.url(office.database()) + options;
        if (account == Account.MODEL) {
            return model.withText("source.url", url).open();
        }
        hostPool.setJdbcUrl(url);
        hostPool.setUsername(office.role());
        hostPool.setMaximumPoolSize(4);
        return Ambit.builder(model.with("source", null).write())
                .dataSource(hostPool)
                .open();
    }

    private ModelDraft through(PgBouncer pooler, ModelDraft model) {
        return model.withText("source.url", pooler.url(office.database()));
    }

    /** As another application with the same account. */
    private Connection connect(PgBouncer pooler) throws SQLException {
        return DriverManager.getConnection(pooler.url(office.database()) + "?prepareThreshold=0", office.role(), "");
    }
}
