package dev.ambit.onmysql;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import dev.ambit.testkit.database.QueryOutcome;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** MySQL's SQL means through Ambit what it means to the server: labels, types, precedence and coercions. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class MysqlDialectTest {
    private final MysqlTestServer server = new MysqlTestServer();
    private final Connection copy = Workshop.copy();
    private final Connection ambit = Workshop.model().connect(Workshop.USER);
    private final Connection fenced =
            Workshop.model().withText("barrier", "scan").connect(Workshop.USER);

    MysqlDialectTest() throws SQLException {}

    @AfterAll
    void disconnect() throws SQLException {
        copy.close();
        ambit.close();
        fenced.close();
    }

    static Stream<String> queries() {
        return Workshop.cases("dialect.sql");
    }

    @ParameterizedTest
    @MethodSource("queries")
    void theOutcomeIsTheServers(String sql) {
        QueryOutcome expected = server.ask(copy, sql);
        for (Connection governed : List.of(ambit, fenced)) {
            QueryOutcome actual = server.ask(governed, sql);
            if (!expected.failed()) {
                assertThat(actual).isEqualTo(trimmed(expected));
            } else if (!expected.sqlState().equals("42000")) {
                // Syntax that only the other server has may be answered.
                assertThat(actual.failed()).as(actual.toString()).isTrue();
            }
        }
    }

    static Stream<String> refusals() {
        return Workshop.cases("refused.sql");
    }

    @ParameterizedTest
    @MethodSource("refusals")
    void whatIsNotAllowedIsRefusedByName(String line) {
        List<String> parts = Splitter.on(" | ").limit(3).splitToList(line);
        QueryOutcome outcome = server.ask(ambit, parts.get(2));
        assertThat(outcome.message()).contains(parts.get(1));
        assertThat(outcome.sqlState()).isEqualTo(parts.get(0));
    }

    /** MySQL's label for the last output sometimes ends in the blank before {@code FROM}. */
    private static QueryOutcome trimmed(QueryOutcome outcome) {
        return outcome.labelled(
                outcome.labels().stream().map(String::stripTrailing).toList());
    }
}
