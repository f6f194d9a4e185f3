package dev.ambit.onmysql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.Ambit;
import dev.ambit.Result;
import dev.ambit.demo.mysql.Mysql;
import dev.ambit.error.SqlState;
import dev.ambit.fixture.Answers;
import dev.ambit.fixture.ModelDraft;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a query may take of the server, and what it leaves there. */
class MysqlSessionTest {
    private static final Mysql SERVER = Mysql.shared();
    private static final String TABLES = """
        CREATE TABLE item (id int PRIMARY KEY, owner int, word varchar(9), pin int);
        INSERT INTO item WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 900) SELECT i, i % 3 > 0, CONCAT('w', i), i FROM n;
        """;
    private static final String DATABASE = SERVER.create(TABLES);
    private static final String ENDLESS =
            "SELECT COUNT(*) FROM item a, item b, item c, item d WHERE a.id + b.id + c.id + d.id = 7777";

    @Test
    void aQueryEndsAtItsTimeLimit() {
        try (Ambit ambit = model(DATABASE).with("limits.timeoutSeconds", "1").open()) {
            Answers.assertRefused(SqlState.CANCELLED, "time limit", () -> Answers.rows(ambit, "ann", ENDLESS));
            assertThat(Answers.rows(ambit, "ann", "SELECT COUNT(*) FROM item")).containsExactly("600");
        }
    }

    @Test
    void aCancelledQueryEndsOnTheServer() throws Exception {
        try (Connection ambit = model(DATABASE).connect("ann");
                Statement statement = ambit.createStatement()) {
            CompletableFuture<Void> refused = CompletableFuture.runAsync(
                    () -> Answers.assertSqlState(SqlState.CANCELLED, () -> statement.executeQuery(ENDLESS)));
            Answers.eventually(() -> assertThat(running()).isEqualTo(1));
            statement.cancel();
            refused.get();
            Answers.eventually(() -> assertThat(running()).isZero());
        }
    }

    @Test
    void aResultStreamsAndCanBeLeft() throws Exception {
        try (Ambit ambit = model(DATABASE)
                .with("source.poolSize", "1")
                .with("limits.maxRows", "1000000000")
                .open()) {
            // These are 216 million rows.
            try (Result rows = ambit.query("ann", "SELECT a.id, b.word, c.word FROM item a, item b, item c")) {
                for (int i = 0; i < 5000; i++) {
                    assertThat(rows.next()).isTrue();
                }
            }
            Answers.eventually(() -> assertThat(running()).isZero());
            assertThat(Answers.rows(ambit, "ann", "SELECT COUNT(*) FROM item")).containsExactly("600");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT LENGTH(GROUP_CONCAT(REPEAT(word, 10000))) FROM item",
                "SELECT id FROM item WHERE id < (SELECT LENGTH(GROUP_CONCAT(REPEAT(word, 10000))) FROM item)",
                "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 5000) SELECT COUNT(*) FROM n",
                "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 5000) SELECT SUM(word + 0) FROM item a, n WHERE i < 200 OR i > 4999"
            })
    void aResultThatTheServerCutIsRefused(String sql) {
        try (Ambit ambit = model(DATABASE).open()) {
            assertThat(Answers.refusal(() -> ambit.query("ann", sql)).sqlState())
                    .isEqualTo(SqlState.SIZE_LIMIT);
        }
    }

    @Test
    void aConcatenationMayPassTheServersUsualKilobyte() {
        try (Ambit ambit = model(DATABASE).open()) {
            assertThat(Answers.rows(ambit, "ann", "SELECT LENGTH(GROUP_CONCAT(RPAD(word, 9, '.'))) FROM item"))
                    .containsExactly("5999");
        }
    }

    @Test
    void noWarningIsPassedOn() throws SQLException {
        try (Connection ambit = model(DATABASE).connect("ann");
                Statement statement = ambit.createStatement();
                ResultSet rows = statement.executeQuery("SELECT SUM(word + 0) FROM item")) {
            assertThat(rows.next()).isTrue();
            assertThat((Iterable<Throwable>) statement.getWarnings())
                    .extracting(Throwable::getMessage)
                    .containsExactly("The rows of item are limited by your scope SELF: your own rows.");
        }
    }

    @Test
    void anErrorQuotesNoPolicy() {
        try (Ambit ambit = model(DATABASE).open()) {
            assertThat(Answers.refusal(() ->
                            Answers.rows(ambit, "ann", "SELECT (SELECT MAX(id) FROM item) + 9223372036854775807")))
                    .hasMessage("a number is out of range");
        }
    }

    @Test
    void theUrlCannotChangeHowTextIsRead() {
        String url = SERVER.url(DATABASE)
                + "?sessionVariables=sql_mode='ANSI,NO_BACKSLASH_ESCAPES',sql_select_limit=1&allowMultiQueries=true&useUnicode=true&characterEncoding=utf8&serverTimezone=GMT%2B8";
        try (Ambit ambit = model(DATABASE).withText("source.url", url).open()) {
            assertThat(Answers.rows(ambit, "ann", "SELECT \"a\\\\\", 0 || 1, $1 FROM item WHERE id < 3", "\\'?"))
                    .containsExactly("a\\|1|\\'?", "a\\|1|\\'?");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"UPDATE (word) ON %s.item", "DELETE ON %s.*", "DROP ON %s.item", "FILE ON *.*"})
    void anAccountThatCanWriteIsRefused(String grant) {
        String account = SERVER.newName();
        SERVER.execute(
                "",
                "CREATE USER %1$s; GRANT SELECT ON %2$s.* TO %1$s; GRANT %3$s TO %1$s"
                        .formatted(account, DATABASE, grant.formatted(DATABASE)));
        assertThat(Answers.refusal(model(DATABASE).withText("source.username", account)::open))
                .hasMessageContaining("the account can write")
                .hasMessageContaining("GRANT SELECT");
    }

    @Test
    void soIsOneThatCanThroughARole() {
        String account = SERVER.newName();
        SERVER.execute(
                "",
                ("CREATE USER %1$s; CREATE ROLE r%1$s; GRANT SELECT, INSERT ON %2$s.* TO r%1$s; GRANT r%1$s TO %1$s; SET DEFAULT ROLE r%1$s "
                                + (SERVER.isMariaDb() ? "FOR" : "TO") + " %1$s")
                        .formatted(account, DATABASE));
        Answers.assertRefused(
                SqlState.BAD_MODEL,
                "the account can write",
                model(DATABASE).withText("source.username", account)::open);
    }

    @Test
    void aSourceThatCannotBeOpenedSaysWhy() {
        Answers.assertRefused(
                SqlState.CONNECTION_FAILURE,
                "refused the model's account or password",
                model(DATABASE).withText("source.password", "wrong")::open);
        Answers.assertRefused(SqlState.CONNECTION_FAILURE, "database in its URL", model("mistyped")::open);
        Answers.assertRefused(SqlState.CONNECTION_FAILURE, "TLS", model(DATABASE + "?sslMode=verify-full")::open);
        Answers.assertRefused(SqlState.BAD_MODEL, "the URL names no database", model("")::open);
    }

    @Test
    void aColumnThatIsRenamedDoesNotSlipFromUnderItsMask() throws Exception {
        String database = SERVER.create(TABLES);
        try (Ambit ambit = model(database)
                .with("directory.refreshSeconds", "1")
                .with("tables.item.columns.pin", "{mask: 'full'}")
                .open()) {
            assertThat(Answers.rows(ambit, "ann", "SELECT * FROM item WHERE id = 1"))
                    .containsExactly("1|1|w1|******");
            SERVER.execute(database, "ALTER TABLE item RENAME COLUMN pin TO code, ADD pin int");
            Answers.eventually(() -> Answers.assertRefused(
                    SqlState.NOT_READY, "has changed", () -> Answers.rows(ambit, "ann", "SELECT * FROM item")));
        }
    }

    @Test
    void aFunctionThatOnlyTheOtherServerHasIsUnknown() {
        try (Ambit ambit = model(DATABASE).open()) {
            Answers.assertRefused(
                    SqlState.UNKNOWN_FUNCTION,
                    "lacks one of the query's functions",
                    () -> Answers.rows(ambit, "ann", "SELECT NVL(1, 2), ANY_VALUE(3)"));
        }
    }

    @Test
    void aTimeHasAsManyDigitsAsItsType() {
        try (Ambit ambit = model(DATABASE).open()) {
            assertThat(
                            Answers.rows(
                                    ambit,
                                    "ann",
                                    "SELECT CAST('2026-01-02 06:30:00.12' AS DATETIME(3)), CAST('2026-01-02' AS DATETIME(2)), CAST('2026-01-02' AS DATETIME), CAST('06:30:00.12' AS TIME(3))"))
                    .containsExactly("2026-01-02 06:30:00.120|2026-01-02 00:00:00.00|2026-01-02 00:00:00|06:30:00.120");
        }
    }

    @Test
    void aLookupByKeyUsesItsIndex() throws SQLException {
        try (Ambit ambit = model(DATABASE).open();
                Connection plain = SERVER.connect(DATABASE);
                Statement statement = plain.createStatement()) {
            String sent = ambit.explain("ann", "SELECT EXP(pin) FROM item WHERE id = 7")
                    .sentSql();
            assertThat(sent).contains("LIMIT 18446744073709551615");
            assertThat(Answers.rows(statement.executeQuery("EXPLAIN " + sent.replace("?", "1")), "type", "key"))
                    .contains("const|PRIMARY");
        }
    }

    @Test
    void aLookupUsesItsIndexInATableThatIsShuffled() throws SQLException {
        String database = SERVER.create("""
            CREATE TABLE badge (secret int PRIMARY KEY, code int UNIQUE, photo longblob, place point, doc json, flags bit(3));
            INSERT INTO badge VALUES (1, 7, 'x', POINT(1, 2), '[]', 5), (2, 8, NULL, NULL, NULL, NULL)""");
        try (Ambit ambit = ModelDraft.onMysql(
                                database, "users: {ann: {id: 1}}, tables: {badge: {rows: 'all', except: ['secret']}}")
                        .open();
                Connection plain = SERVER.connect(database);
                Statement statement = plain.createStatement()) {
            String sql = "SELECT * FROM badge a JOIN badge b ON a.code < b.code WHERE a.code = 7";
            String sent = ambit.explain("ann", sql).sentSql();

            assertThat(Answers.rows(ambit, "ann", sql)).hasSize(1);
            assertThat(sent).contains("ORDER BY");
            assertThat(Answers.rows(statement.executeQuery("EXPLAIN " + sent), "type", "key"))
                    .contains("const|code");
        }
    }

    private static int running() throws SQLException {
        try (Connection root = SERVER.connect("")) {
            return Answers.rows(
                            root,
                            "SELECT id FROM information_schema.processlist WHERE user = 'reader' AND info LIKE '%"
                                    + DATABASE + "`.`item`%'")
                    .size();
        }
    }

    private static ModelDraft model(String database) {
        return ModelDraft.onMysql(
                database,
                "users: {ann: {id: 1, roles: {staff: 'SELF'}}}, tables: {item: {rows: {userColumn: 'owner'}}}");
    }
}
