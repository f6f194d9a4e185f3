package dev.ambit;

import static dev.ambit.fixture.Answers.assertRefused;
import static dev.ambit.fixture.Answers.eventually;
import static dev.ambit.fixture.Answers.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.ambit.fixture.ModelDraft;
import dev.ambit.fixture.Office;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LimitsTest {
    private static final Office OFFICE = new Office();

    @Test
    void passingMaxRowsIsAnErrorEveryTimeItIsRead() {
        try (Ambit ambit = OFFICE.model().with("limits.maxRows", "2").open()) {
            assertThat(rows(ambit, "head", Office.NOTES)).containsExactly("2", "3");
            try (Result result = ambit.query("root", Office.NOTES)) {
                assertThat(List.of(result.next(), result.next())).containsOnly(true);
                assertRefused("54000", "more than 2 rows", result::next);
                assertRefused("54000", "more than 2 rows", result::next);
            }
            assertThat(ambit.explain("root", Office.NOTES).sentSql()).contains("LIMIT 3");
        }
    }

    @ParameterizedTest
    @CsvSource({"root, true", "head, false"})
    void aPreviewStopsAndSaysWhetherThereIsMore(String user, boolean truncated) {
        try (Ambit ambit = OFFICE.model().with("limits.previewRows", "2").open()) {
            Result result = ambit.preview(user, Office.NOTES);

            assertThat(rows(result)).hasSize(2);
            assertThat(result.isTruncated()).isEqualTo(truncated);
        }
    }

    @Test
    void longOrDeepSqlIsRefused() {
        try (Ambit ambit = OFFICE.model()
                .with("limits", "{maxSqlLength: 100, maxDepth: 10}")
                .open()) {
            assertRefused("54000", "100", () -> ambit.query("root", "SELECT 1" + " ".repeat(100)));
            assertRefused("54001", "", () -> ambit.query("root", "SELECT " + "(".repeat(20) + 1 + ")".repeat(20)));
        }
    }

    @Test
    void theTimeLimitIsSummedOverFetches() throws SQLException {
        // The naps begin past the rows that are fetched whole, and each fetch takes one.
        OFFICE.execute(
                "CREATE VIEW slow AS SELECT n, CASE WHEN n > 25000 AND n % 1000 = 0 THEN pg_sleep(0.2)::text END AS nap FROM generate_series(1, 75000) n");
        ModelDraft model = OFFICE.model().with("tables.slow.rows", "'all'").with("limits.timeoutSeconds", "2");
        try (Connection connection = model.connect("root");
                Statement statement = connection.createStatement()) {
            ResultSet result = statement.executeQuery("TABLE slow");

            assertThatThrownBy(() -> rows(result)).hasMessageContaining("time limit of 2 s");
            assertThat(rows(connection, Office.NOTES)).hasSize(4);
        }
    }

    @Test
    void aStatementCanShortenTheTimeLimit() throws SQLException {
        try (Connection connection = OFFICE.model().connect("root");
                Statement statement = connection.createStatement();
                Connection lock = OFFICE.lockNotes()) {
            statement.setQueryTimeout(1);

            assertThatThrownBy(() -> statement.executeQuery(Office.NOTES)).hasMessageContaining("time limit of 1 s");
            lock.rollback();
        }
    }

    @Test
    void cancelStopsTheQueryAtTheSourceAndNotTheNext() throws Exception {
        try (Connection connection = OFFICE.model().connect("root");
                Statement statement = connection.createStatement();
                Connection lock = OFFICE.lockNotes()) {
            CompletableFuture<SQLException> failure = CompletableFuture.supplyAsync(
                    () -> catchThrowableOfType(SQLException.class, () -> statement.executeQuery(Office.NOTES)));
            eventually(() ->
                    assertThat(OFFICE.sessions("wait_event_type = 'Lock'")).isOne());

            statement.cancel();

            assertThat(failure.get().getSQLState()).isEqualTo("57014");
            assertThat(failure.get().getMessage()).isEqualTo("the query was cancelled");
            assertThat(OFFICE.sessions("wait_event_type = 'Lock'")).isZero();
            lock.rollback();
            assertThat(rows(statement.executeQuery(Office.NOTES))).hasSize(4);
        }
    }

    @Test
    void closingAmbitFailsItsOpenResults() {
        Ambit ambit = OFFICE.model().open();
        Result result = ambit.query("root", Office.LONG);

        ambit.close();

        assertRefused("08003", "closed", result::next);
        assertRefused("08003", "closed", () -> ambit.query("root", Office.NOTES));
    }
}
