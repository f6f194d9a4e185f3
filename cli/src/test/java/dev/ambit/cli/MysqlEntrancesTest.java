package dev.ambit.cli;

import static dev.ambit.agent.ScriptedModel.runs;
import static dev.ambit.agent.ScriptedModel.says;
import static dev.ambit.fixture.Answers.rows;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.Ambit;
import dev.ambit.agent.ScriptedModel;
import dev.ambit.agent.web.WebEntrance;
import dev.ambit.avatica.AvaticaGateway;
import dev.ambit.demo.mysql.Mysql;
import dev.ambit.demo.mysql.MysqlShop;
import dev.ambit.fixture.ModelDraft;
import dev.ambit.fixture.Web;
import dev.ambit.server.Address;
import dev.ambit.server.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every way in gives the clerk the clerk's share of the shop on MySQL, and takes MySQL's dialect. */
class MysqlEntrancesTest {
    private static final String STAFF = "SELECT `username`, IF(id <=> 4, password, \"other\") FROM sys_user LIMIT 0, 9";
    private static final String PAID = " FROM orders WHERE status IN ('paid', 'shipped', 'completed')";

    @TempDir
    static Path folder;

    @AutoClose
    private static final ScriptedModel LLM = new ScriptedModel();

    @AutoClose
    private static Server server;

    @AutoClose
    private static Connection byHand;

    private static Path model;

    @BeforeAll
    static void serve() {
        model = LLM.serving(ModelDraft.of(MysqlShop.shared().model()), folder).write();
        server = Server.start(model, Address.loopback(0), new WebEntrance(), new AvaticaGateway());
        byHand = MysqlShop.shared().byHand("clerk");
    }

    @Test
    void theApiAnswersWithParametersViewsAndMetrics() throws SQLException {
        try (Ambit ambit = Ambit.open(model)) {
            assertThat(rows(ambit, "clerk", STAFF)).containsExactly("clerk|******");
            assertThat(rows(
                            ambit,
                            "clerk",
                            "SELECT COUNT(*) FROM paid_orders WHERE order_date > ? AND channel = ? LIMIT ?",
                            LocalDate.of(2001, 1, 1),
                            "WEB",
                            1))
                    .isEqualTo(rows(byHand, "SELECT COUNT(*)" + PAID + " AND channel = 'web'"));
            assertThat(rows(ambit, "clerk", "SELECT MEASURE(revenue) FROM orders"))
                    .isEqualTo(rows(byHand, "SELECT SUM(amount)" + PAID))
                    .isNotEqualTo(rows(ambit, "admin", "SELECT MEASURE(revenue) FROM orders"));
            assertThat(rows(ambit, "clerk", "SELECT SUM(revenue) FROM customer_value"))
                    .isEqualTo(rows(
                            byHand, "SELECT SUM(amount)" + PAID + " AND customer_id IN (SELECT id FROM customers)"));
        }
    }

    @ParameterizedTest
    @CsvSource({
        "jdbc:ambit:MODEL",
        "jdbc:avatica:remote:url=SERVERavatica;serialization=protobuf;authentication=BASIC;avatica_user=clerk;avatica_password="
                + Web.PASSWORD
    })
    void aDriverPreparesDescribesAndLists(String url) throws SQLException {
        try (Connection connection = DriverManager.getConnection(
                        url.replace("MODEL", model.toString())
                                .replace("SERVER", server.url().resolve("/").toString()),
                        "clerk",
                        Web.PASSWORD);
                PreparedStatement statement = connection.prepareStatement(
                        "SELECT username AS `who?`, hired_on, id + 0.5 FROM sys_user WHERE id > ? AND username <> ? # why?")) {
            assertThat(statement.getMetaData().getColumnLabel(1)).isEqualTo("who?");
            assertThat(statement.getMetaData().getColumnType(2)).isEqualTo(Types.DATE);
            statement.setInt(1, 0);
            statement.setString(2, "\\' OR '");

            assertThat(rows(statement.executeQuery()))
                    .isEqualTo(rows(byHand, "SELECT username, hired_on, id + 0.5 FROM sys_user"))
                    .hasSize(1);
            assertThat(rows(connection, STAFF)).containsExactly("clerk|******");
            assertThat(rows(
                            connection
                                    .getMetaData()
                                    .getColumns(null, MysqlShop.shared().database(), "users", "%"),
                            "COLUMN_NAME"))
                    .containsExactly("id", "city");
            assertThat(
                            rows(
                                    connection,
                                    "SELECT TIME '100:00:01', CAST(-1 AS UNSIGNED), JSON_ARRAY(1), TIMESTAMP '2024-02-29 01:02:03', 1e0 / 4"))
                    .containsExactly("100:00:01|18446744073709551615|[1]|2024-02-29 01:02:03|0.25");
        }
    }

    @Test
    void aLookupTakesAValueFromATypedSetter() throws SQLException {
        try (Connection connection = ModelDraft.of(model)
                        .with("tables.sys_user.columns.username", "{mask: 'full', lookup: true}")
                        .connect("clerk");
                PreparedStatement statement =
                        connection.prepareStatement("SELECT id FROM sys_user WHERE MATCHES(username, ?)")) {
            statement.setString(1, "clerk");
            assertThat(rows(statement.executeQuery())).containsExactly("4");
        }
    }

    @Test
    void aCalciteSchemaHasTheCallersRows() throws IOException, SQLException {
        Path calcite = Files.writeString(folder.resolve("calcite.json"), """
            {"version": "1.0", "defaultSchema": "shop", "schemas": [{"name": "shop", "type": "custom",
              "factory": "dev.ambit.calcite.AmbitSchemaFactory", "operand": {"model": "%s", "user": "clerk"}}]}""".formatted(model));
        try (Connection connection =
                DriverManager.getConnection("jdbc:calcite:unquotedCasing=UNCHANGED;model=" + calcite)) {
            assertThat(rows(connection, "SELECT username, password FROM sys_user WHERE id > 0"))
                    .containsExactly("clerk|******");
            // Calcite tells cases apart, whatever the source's collation does.
            assertThat(rows(connection, "SELECT id FROM sys_user WHERE username = 'CLERK'"))
                    .isEmpty();
            assertThat(rows(connection, "SELECT id FROM sys_user WHERE username <> 'CLERK'"))
                    .containsExactly("4");
            for (String table : List.of("orders", "tickets", "customers", "products")) {
                assertThat(rows(connection, "SELECT * FROM " + table))
                        .hasSameSizeAs(rows(byHand, "SELECT * FROM " + table));
            }
        }
    }

    @Test
    void httpRunsAQuery() {
        assertThat(new Web(server.url())
                        .as("clerk")
                        .post("/api/query", "{sql: '" + STAFF + "'}")
                        .json()
                        .get("rows"))
                .hasToString("[[\"clerk\",\"******\"]]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        day     | order_date
        week    | order_date - INTERVAL WEEKDAY(order_date) DAY
        month   | DATE_FORMAT(order_date, '%Y-%m-01')
        quarter | MAKEDATE(YEAR(order_date), 1) + INTERVAL QUARTER(order_date) - 1 QUARTER
        year    | MAKEDATE(YEAR(order_date), 1)
        """)
    void aMetricIsComputedByEachGrain(String grain, String start) throws SQLException {
        Web.Reply reply = new Web(server.url())
                .as("clerk")
                .post("/api/metrics", "{metrics: ['revenue'], timeGrain: '" + grain + "'}");

        assertThat(reply.json()
                        .path("rows")
                        .valueStream()
                        .filter(row -> !row.get(1).isNull())
                        .map(row -> row.get(0).asText())
                        .limit(20))
                .as(reply.body())
                .containsExactlyElementsOf(rows(byHand, "SELECT DISTINCT " + start + PAID + " ORDER BY 1 LIMIT 20"));
    }

    @Test
    void theAgentIsToldTheDialect() {
        LLM.on("Who?", runs(STAFF), says("You."));

        assertThat(Run.of("ask", "--model", model.toString(), "--as", "clerk", "Who?")
                        .err())
                .contains("| clerk | ****** |");
        assertThat(LLM.sentFor("Who?"))
                .contains(Mysql.shared().isMariaDb() ? "MariaDB" : "MySQL")
                .doesNotContain("PostgreSQL");
    }

    @Test
    void mcpNamesTheDialectAndAnswersInIt() {
        String input = """
            {"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "t", "version": "1"}}}
            {"jsonrpc": "2.0", "method": "notifications/initialized"}
            {"jsonrpc": "2.0", "id": 2, "method": "tools/list"}
            {"jsonrpc": "2.0", "id": 3, "method": "tools/call", "params": {"name": "executeSql", "arguments": {"sql": "SELECT `username`, password FROM sys_user"}}}
            """;

        assertThat(Run.withInput(input.getBytes(UTF_8), "mcp", "--model", model.toString(), "--as", "clerk")
                        .out())
                .contains("| clerk | ****** |")
                .doesNotContain("PostgreSQL");
    }

    @Test
    void checkAndAccessRead() {
        Run check = Run.of("check", "--model", model.toString());
        Run access = Run.of("access", "--model", model.toString(), "--as", "clerk");

        assertThat(check.exitCode()).as(check.toString()).isZero();
        assertThat(access.out()).as(access.toString()).contains("orders", "phone");
    }

    @Test
    void postgresProtocolIsRefusedAtStart() {
        Run run = Run.of("serve", "--model", model.toString(), "--port", "0", "--pg-port", "0");

        assertThat(run.exitCode()).isNotZero();
        assertThat(run.err()).contains("PostgreSQL's protocol cannot serve a M");
    }
}
