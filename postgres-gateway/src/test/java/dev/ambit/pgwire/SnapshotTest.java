package dev.ambit.pgwire;

import static dev.ambit.fixture.Answers.assertSqlState;
import static dev.ambit.fixture.Answers.eventually;
import static dev.ambit.fixture.Answers.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.fixture.Office;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What lasts beyond one statement: the snapshot of {@code REPEATABLE READ}, and cursors. */
class SnapshotTest {
    private final Office office = new Office();

    private GatewayFixture start() {
        return GatewayFixture.start(office.model().with("source.poolSize", "4"));
    }

    private static Connection repeatable(GatewayFixture gateway, String user) throws SQLException {
        Connection client = gateway.connect(user);
        client.setAutoCommit(false);
        client.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
        return client;
    }

    private static void run(Connection client, String sql) throws SQLException {
        try (Statement statement = client.createStatement()) {
            statement.execute(sql);
        }
    }

    @Test
    void allQueriesOfATransactionSeeTheDataOfItsFirst() throws SQLException {
        try (GatewayFixture gateway = start();
                Connection head = repeatable(gateway, "head");
                Connection other = gateway.connect("head")) {
            assertThat(rows(head, Office.NOTES)).containsExactly("2", "3");
            office.execute("DELETE FROM note WHERE id = 2");

            assertThat(rows(other, Office.NOTES)).containsExactly("3");
            run(head, "DECLARE c CURSOR FOR " + Office.NOTES);
            assertThat(rows(head, Office.NOTES)).containsExactly("2", "3");
            assertThat(rows(head, "FETCH ALL c")).containsExactly("2", "3");
            head.commit();
            assertThat(office.sessions("state = 'idle in transaction'")).isZero();
            assertThat(rows(head, Office.NOTES)).containsExactly("3");
        }
    }

    @Test
    void aChangeOfAccessEndsTheTransactionBeyondAnySavepoint() throws SQLException {
        try (GatewayFixture gateway = start();
                Connection head = repeatable(gateway, "head")) {
            assertThat(rows(head, Office.NOTES)).hasSize(2);
            run(head, "SAVEPOINT s");
            office.execute("UPDATE duty SET scope = 'DEPT' WHERE person = 2");

            assertSqlState("40001", () -> rows(head, Office.NOTES));
            assertThat(office.sessions("state = 'idle in transaction'")).isZero();
            run(head, "ROLLBACK TO s");
            assertSqlState("40001", () -> rows(head, Office.NOTES));
            head.rollback();
            assertThat(rows(head, Office.NOTES)).containsExactly("2");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"UPDATE duty SET scope = 'SELF' WHERE person = 2", "ALTER TABLE note RENAME secret TO other"})
    void aChangeEndsACursorEvenIfItsRowsWereRead(String change) throws SQLException {
        try (GatewayFixture gateway = start();
                Connection head = gateway.connect("head")) {
            run(head, "DECLARE c CURSOR WITH HOLD FOR " + Office.NOTES);
            assertThat(rows(head, "FETCH c")).containsExactly("2");
            office.execute(change);

            assertSqlState("40001", () -> rows(head, "FETCH c"));
            assertSqlState("34000", () -> rows(head, "FETCH c"));
        }
    }

    @Test
    void snapshotsLeaveConnectionsForQueriesAndEndWhenUnused() throws Exception {
        try (GatewayFixture gateway = GatewayFixture.start(
                        office.model().with("source.poolSize", "4").with("limits.timeoutSeconds", "3"));
                Connection first = repeatable(gateway, "head");
                Connection second = repeatable(gateway, "head")) {
            rows(first, "SELECT 1");
            assertSqlState("53300", () -> rows(second, "SELECT 1"));

            eventually(() ->
                    assertThat(office.sessions("state = 'idle in transaction'")).isZero());
            assertSqlState("40001", () -> rows(first, "SELECT 1"));
            second.rollback();
            assertThat(rows(second, Office.NOTES)).hasSize(2);
        }
    }

    @Test
    void aClientsLimitOnATransactionEndsItsConnection() throws Exception {
        try (GatewayFixture gateway = start();
                RawClient client = RawClient.signedIn(gateway, "head")) {
            client.send('Q', "SET transaction_timeout = '2s'").untilReady();
            assertThat(client.send('Q', "BEGIN").untilReady()).endsWith("Z:T");

            assertThat(client.untilReady()).isEqualTo("E:25P04 closed");
        }
    }
}
