package dev.ambit.pgwire;

import static dev.ambit.fixture.Answers.assertSqlState;
import static dev.ambit.fixture.Answers.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.ambit.fixture.ModelDraft;
import dev.ambit.fixture.Office;
import dev.ambit.fixture.Web;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.postgresql.PGConnection;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

class SessionTest {
    private static final Office OFFICE = new Office();

    /** With one connection to the source, which all clients therefore share. */
    private static final GatewayFixture GATEWAY = GatewayFixture.start(OFFICE.model());

    @AfterAll
    static void stop() {
        GATEWAY.close();
    }

    private static void run(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    @Test
    void aTimeZoneHoldsForItsOwnConnectionAlone() throws SQLException {
        String sql =
                "SELECT timestamptz '2024-01-01 00:00+00'::text, extract(epoch FROM timestamptz '1970-01-02')::int";
        try (Connection east = GATEWAY.connect("root");
                Connection west = GATEWAY.connect("root")) {
            run(east, "SET TIME ZONE 'asia/shanghai'");
            run(west, "SET timezone = -5");
            // Often enough for the source to keep the statement prepared.
            for (int i = 0; i < 8; i++) {
                assertThat(rows(east, sql)).containsExactly("2024-01-01 08:00:00+08|57600");
                assertThat(rows(west, sql)).containsExactly("2023-12-31 19:00:00-05|104400");
            }
            assertThat(east.unwrap(PGConnection.class).getParameterStatus("TimeZone"))
                    .isEqualTo("Asia/Shanghai");
            assertSqlState("22023", () -> run(east, "SET TIME ZONE 'Mars/Olympus'"));
        }
    }

    @Test
    void settingsFollowTransactionsAndSavepoints() throws SQLException {
        try (Connection client = GATEWAY.connect("root", Web.PASSWORD, "preferQueryMode=simple")) {
            run(client, "SET application_name = 'a'; BEGIN; SAVEPOINT s; SET application_name = 'b'");
            assertSqlState("22012", () -> rows(client, "SELECT 1 / 0"));
            assertSqlState("25P02", () -> rows(client, "SELECT 1"));
            run(client, "ROLLBACK TO s");
            assertThat(rows(client, "SHOW application_name")).containsExactly("a");
            run(client, "RELEASE SAVEPOINT s; SET LOCAL application_name TO c");
            assertThat(rows(client, "SELECT current_setting('application_name')"))
                    .containsExactly("c");
            assertSqlState("25001", () -> run(client, "COMMIT AND CHAIN; DISCARD ALL"));
            run(client, "ROLLBACK");
            assertThat(rows(client, "SHOW application_name")).containsExactly("a");
            run(client, "DISCARD ALL");
            assertThat(rows(client, "SHOW application_name")).doesNotContain("a");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        SET search_path = other, public | 22023
        SET standard_conforming_strings = off | 22023
        SET default_transaction_read_only = off | 22023
        SET client_encoding = 'LATIN1' | 22023
        SET enable_seqscan = off | 42704
        SHOW data_directory | 42704
        BEGIN ISOLATION LEVEL SERIALIZABLE | 0A000
        SAVEPOINT s | 25P01
        COMMIT PREPARED 'x' | 42601
        COPY note FROM STDIN | 25006
            SELECT 1 WHERE set_config('jit', 'on', false) = '' | 0A000
            SELECT set_config('row_security', 'off', false), set_config('role', 'x', false) | 22023
            BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT 1 | 53300
        """)
    void whatCannotBeHonouredIsRefused(String sql, String sqlState) throws SQLException {
        try (Connection client = GATEWAY.connect("root")) {
            assertSqlState(sqlState, () -> run(client, sql));
        }
    }

    @Test
    void aClientCanShortenItsTimeLimit() throws SQLException {
        try (Connection client = GATEWAY.connect("root");
                Connection lock = OFFICE.lockNotes()) {
            run(client, "SET statement_timeout = '1s'");
            assertThatThrownBy(() -> rows(client, Office.NOTES)).hasMessageContaining("time limit of 1 s");
            lock.rollback();
        }
    }

    @Test
    void aQueryKnowsItsOwnSession() throws SQLException {
        try (Connection client = GATEWAY.connect("clerk")) {
            assertThat(
                            rows(
                                    client,
                                    "SELECT current_user, current_schema(), current_database(), version() ~ '^PostgreSQL [0-9.]+ .Ambit.$', id FROM shop.public.note"))
                    .containsExactly("clerk|public|shop|t|4");
        }
        try (Connection client = GATEWAY.connect("head")) {
            assertThat(rows(client, "SELECT current_user")).containsExactly("head");
        }
    }

    @Test
    void anErrorHasItsPlaceInTheWholeMessageAndANoticeArrives() throws SQLException {
        try (Connection client = GATEWAY.connect("clerk", Web.PASSWORD, "preferQueryMode=simple");
                Statement statement = client.createStatement()) {
            statement.execute(Office.NOTES);
            assertThat((Throwable) statement.getWarnings()).hasMessageContaining("note");
            String sql = "SELECT '😀';\r\nSELECT id,\n  nmae FROM note";
            ServerErrorMessage error = catchThrowableOfType(PSQLException.class, () -> statement.execute(sql))
                    .getServerErrorMessage();
            assertThat(error.getSQLState()).isEqualTo("42703");
            assertThat(error.getPosition()).isEqualTo(sql.codePointCount(0, sql.indexOf("nmae")) + 1);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "made < '2024-01-02'",
                "id < current_date - date '2000-01-01'",
                "id IN (SELECT id FROM note WHERE made::text < '2024-01-02')"
            })
    void aClientsZoneCannotMoveAPolicysCutOff(String where) throws SQLException {
        Office office = new Office();
        office.execute("ALTER TABLE note ADD made timestamptz DEFAULT '2024-01-01 12:00'");
        ModelDraft model = office.model()
                .withText("tables.note.rows.where", where)
                .with("tables.seat.rows.via", "{column: 'dept', table: 'note', key: 'dept'}")
                .withText("tables.duty.rows.where", "lower(role) = 'admin'");
        try (GatewayFixture gateway = GatewayFixture.start(model);
                Connection client = gateway.connect("root")) {
            assertThat(rows(client, Office.NOTES)).hasSize(4);
            run(client, "SET TIME ZONE 'UTC-160'");
            assertSqlState("42501", () -> rows(client, Office.NOTES));
            assertSqlState("42501", () -> rows(client, "TABLE seat"));
            assertThat(rows(client, "SELECT role FROM duty")).containsExactly("admin");
        }
    }

    @Test
    void anEncodingsNameIsReadWithoutItsPunctuation() throws SQLException {
        try (Connection client = GATEWAY.connect("root")) {
            run(client, "SET client_encoding = $$'utf-8'$$");
            assertThat(rows(client, "SHOW client_encoding")).containsExactly("UTF8");
        }
    }
}
