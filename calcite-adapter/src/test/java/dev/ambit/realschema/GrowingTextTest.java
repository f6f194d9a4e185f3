package dev.ambit.realschema;

import static dev.ambit.fixture.Answers.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.Ambit;
import dev.ambit.fixture.Office;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.Test;

/** Whether a table has long texts depends on its rows, so Ambit looks again whenever it reads the schema. */
class GrowingTextTest {
    private static final String SQL = "SELECT id FROM note WHERE btrim(secret) = 's2'";

    private final Office office = new Office();

    @Test
    void theFirstLongTextBringsAFence() {
        try (Ambit ambit = office.model().open()) {
            assertThat(ambit.explain("member", SQL).sentSql()).doesNotContain("OFFSET '0'");

            office.execute("UPDATE note SET secret = repeat(repeat('x', 1000), 140000) WHERE id = 1");

            assertThat(ambit.explain("member", SQL).sentSql()).contains("OFFSET '0'");
            assertThat(rows(ambit, "member", SQL)).containsExactly("2");
        }
    }

    @Test
    void whileATableIsRewrittenNothingWaitsAndOnlyDeclaredLengthsCount() throws SQLException {
        office.execute("CREATE TABLE draft (body text); CREATE INDEX ON draft (lower(body))");
        try (Connection migration = office.lockNotes();
                Statement statement = migration.createStatement()) {
            statement.execute("TRUNCATE draft");
            try (Ambit ambit = office.model().open()) {
                assertThat(ambit.explain("member", SQL).sentSql()).contains("OFFSET '0'");

                migration.rollback();

                assertThat(ambit.explain("member", SQL).sentSql()).doesNotContain("OFFSET '0'");
            }
        }
    }

    @Test
    void anAccountThatMayNotAskForSizesGetsTheFence() {
        office.execute("REVOKE ALL ON FUNCTION pg_relation_size(regclass) FROM PUBLIC");
        try (Ambit ambit = office.model().open()) {
            assertThat(ambit.explain("member", SQL).sentSql()).contains("OFFSET '0'");
            assertThat(rows(ambit, "member", SQL)).containsExactly("2");
        }
    }
}
