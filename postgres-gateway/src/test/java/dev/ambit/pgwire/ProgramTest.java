package dev.ambit.pgwire;

import static dev.ambit.fixture.Answers.eventually;
import static dev.ambit.fixture.Answers.rows;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.ambit.demo.Shop;
import dev.ambit.fixture.Office;
import dev.ambit.fixture.Web;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Real clients: psql, isql over psqlODBC, Python's drivers and postgres_fdw. */
class ProgramTest {
    /** Debian's, which sees the drivers that its packages bring. */
    private static final String PYTHON = "/usr/bin/python3";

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

    @Test
    void psqlListsTheRestAndPagesAndCopies() throws IOException {
        assertThat(
                        psql(
                                "clerk",
                                "\\l+\n\\du\n\\dx\n\\dT+\n\\df+\n\\df+ abs\n\\dp\n\\ds\n\\copy (SELECT DISTINCT user_id FROM orders) TO STDOUT CSV HEADER\n\\set FETCH_COUNT 2\nSELECT status FROM orders;"))
                .contains("ticket_priority", "double precision", "user_id\n4\n", "paid")
                .doesNotContain("ERROR", "payments");
    }

    /** Each script asserts what its driver must be able to do. */
    @ParameterizedTest
    @CsvSource({"asyncpg_client, asyncpg", "odbc, pyodbc", "pgcli_client, pgcli", "psycopg_cursors, psycopg"})
    void aPythonDriverWorks(String script, String module) throws Exception {
        assumeTrue(
                Files.isExecutable(Path.of(PYTHON))
                        && new ProcessBuilder(PYTHON, "-c", "import " + module)
                                        .start()
                                        .waitFor()
                                == 0,
                module + " is not installed; .ci/run installs it");
        ProcessBuilder python = GatewayFixture.shop()
                .program("env", PYTHON, "src/test/resources/dev/ambit/pgwire/clients/" + script + ".py");
        python.environment().putAll(Map.of("PGUSER", "manager", "PGDATABASE", "shop"));
        Process process = python.start();
        String said = new String(process.getInputStream().readAllBytes(), UTF_8);

        assertThat(process.waitFor()).as(said).isZero();
    }

    @Test
    void anotherPostgresImportsTheSchemaAndJoinsItsTables() throws SQLException {
        Office other = new Office();
        other.execute("""
        CREATE EXTENSION postgres_fdw; CREATE SCHEMA shop; CREATE TYPE ticket_priority AS ENUM ('low');
        CREATE SERVER ambit FOREIGN DATA WRAPPER postgres_fdw OPTIONS (host '127.0.0.1', port '%d', dbname 'shop');
        CREATE USER MAPPING FOR PUBLIC SERVER ambit OPTIONS (user 'clerk', password '%s');
        IMPORT FOREIGN SCHEMA public FROM SERVER ambit INTO shop""".formatted(GatewayFixture.shop().port(), Web.PASSWORD));
        String sql =
                "SELECT count(*), sum(amount), min(user_id) FROM %1$s.orders o JOIN %1$s.order_items i ON i.order_id = o.id AND random() < 2 WHERE o.id > 3";
        try (Connection local = Shop.shared().postgres().connect(other.database());
                Connection clerk = GatewayFixture.shop().connect("clerk")) {
            assertThat(rows(local, sql.formatted("shop"))).isEqualTo(rows(clerk, sql.formatted("public")));
            assertThat(rows(local, "SELECT foreign_table_name FROM information_schema.foreign_tables"))
                    .contains("orders")
                    .doesNotContain("payments");
        }
    }
}
