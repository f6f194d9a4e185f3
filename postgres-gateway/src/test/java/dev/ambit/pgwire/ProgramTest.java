package dev.ambit.pgwire;

import static dev.ambit.fixture.Answers.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.ambit.fixture.Office;
import dev.ambit.fixture.Web;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** psql, and isql over psqlODBC. */
class ProgramTest {
    private static String psql(String user, String input) throws IOException {
        return GatewayFixture.output(GatewayFixture.shop().program("psql", "-X", "-U", user, "shop"), input);
    }

    @Test
    void psqlQueriesListsAndDescribes() throws IOException {
        assertThat(psql("clerk", "SELECT DISTINCT user_id, '客户' FROM orders;\nSELECT nickname\n FROM users;"))
                .contains(
                        "4 | 客户",
                        "(1 row)",
                        "NOTICE:",
                        "ERROR:  column \"nickname\" does not exist\nLINE 1: SELECT nickname\n               ^");
        assertThat(psql("clerk", "\\dt\n\\dv+\n\\dn\n\\l\n\\di\n\\d\n\\d+ users\n\\d paid_orders"))
                .containsPattern("public \\| orders +\\| table")
                .contains("The orders that count as revenue", "city")
                .doesNotContain("ERROR", "payments", "nickname");
        assertThat(psql("clerk", "\\d orders"))
                .containsPattern("amount +\\| numeric\\(12,2\\) +\\| +\\| not null")
                .contains(
                        "\"orders_pkey\" PRIMARY KEY, btree (id)",
                        "FOREIGN KEY (customer_id) REFERENCES customers(id)",
                        "TABLE \"order_items\" CONSTRAINT");
    }

    @Test
    void ctrlCInPsqlCancelsTheQuery() throws Exception {
        Office office = new Office();
        try (GatewayFixture gateway = GatewayFixture.start(office.model());
                Connection lock = office.lockNotes()) {
            Process psql = gateway.program("psql", "-X", "-U", "root", "-c", Office.NOTES)
                    .start();
            eventually(() ->
                    assertThat(office.sessions("wait_event_type = 'Lock'")).isOne());
            new ProcessBuilder("sh", "-c", "kill -INT " + psql.pid()).start().waitFor();
            assertThat(new String(psql.getInputStream().readAllBytes(), UTF_8))
                    .contains("ERROR:  the query was cancelled\n");
            lock.rollback();
        }
    }

    /** By default isql prepares each query, and with {@code -e} it does not. */
    @ParameterizedTest
    @ValueSource(strings = {"-3", "-e"})
    void isqlListsAndQueriesThroughTheDocumentedDsn(String mode, @TempDir Path folder) throws IOException {
        ProcessBuilder isql =
                GatewayFixture.shop().program("isql", "-b", "-v", "-d|", mode, "ambit", "clerk", Web.PASSWORD);
        assumeTrue(
                GatewayFixture.output(GatewayFixture.shop().program("odbcinst", "-q", "-d"), "")
                        .contains("PostgreSQL Unicode"),
                "psqlODBC is not installed; .ci/run installs it");
        Matcher dsn = Pattern.compile("```ini\\R(.*?)```", Pattern.DOTALL)
                .matcher(Files.readString(Path.of("../docs/connecting.md")));
        assertThat(dsn.find()).isTrue();
        isql.environment()
                .put(
                        "ODBCINI",
                        Files.writeString(
                                        folder.resolve("odbc.ini"),
                                        dsn.group(1)
                                                .replace(
                                                        "5433",
                                                        Integer.toString(GatewayFixture.shop()
                                                                .port())))
                                .toString());

        assertThat(
                        GatewayFixture.output(
                                isql,
                                "help\nhelp users\nSELECT DISTINCT user_id, 1.50 FROM orders\nTABLE payments\nSELECT 'still here'\n"))
                .contains(
                        "|public|orders|TABLE",
                        "|public|paid_orders|VIEW",
                        "|users|city|",
                        "4|1.50\n",
                        "relation \"payments\" does not exist",
                        "still here")
                .doesNotContain("|payments|", "nickname");
    }
}
