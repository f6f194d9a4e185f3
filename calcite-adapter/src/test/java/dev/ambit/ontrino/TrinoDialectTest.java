package dev.ambit.ontrino;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import dev.ambit.fixture.NeedsTrino;
import dev.ambit.testkit.database.QueryOutcome;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Trino's SQL means through Ambit what it means to the server: labels, types, precedence and the order of NULLs. */
@NeedsTrino
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class TrinoDialectTest {
    private static final Pattern ENDS_SORTED = Pattern.compile("(?is).*ORDER BY ([^()]|\\([^()]*\\))*+");

    private final TrinoTestServer server = new TrinoTestServer();
    private Connection copy;
    private Connection ambit;

    @BeforeAll
    void connect() throws SQLException {
        copy = Depot.copy();
        ambit = Depot.model().connect(Depot.USER);
    }

    @AfterAll
    void disconnect() throws SQLException {
        copy.close();
        ambit.close();
    }

    static Stream<String> queries() {
        return Depot.cases("dialect.sql");
    }

    @ParameterizedTest
    @MethodSource("queries")
    void theAnswerIsTheServers(String sql) {
        QueryOutcome expected = ask(copy, sql);
        assertThat(expected.message()).isNull();
        assertThat(ask(ambit, sql)).isEqualTo(expected);
    }

    static Stream<String> refusals() {
        return Depot.cases("refused.sql");
    }

    @ParameterizedTest
    @MethodSource("refusals")
    void whatIsNotAllowedOrFailsIsNamed(String line) {
        List<String> parts = Splitter.on(" | ").limit(3).splitToList(line);
        QueryOutcome outcome = ask(ambit, parts.get(2));
        assertThat(outcome.message()).contains(parts.get(1));
        assertThat(outcome.sqlState()).isEqualTo(parts.get(0));
    }

    private QueryOutcome ask(Connection connection, String sql) {
        QueryOutcome outcome = QueryOutcome.of(server, connection, sql);
        return ENDS_SORTED.matcher(sql).matches() ? outcome : outcome.unordered();
    }
}
