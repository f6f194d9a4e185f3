package dev.ambit.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.Ambit;
import dev.ambit.agent.ScriptedModel;
import dev.ambit.agent.web.WebEntrance;
import dev.ambit.avatica.AvaticaGateway;
import dev.ambit.demo.trino.Trino;
import dev.ambit.fixture.Answers;
import dev.ambit.fixture.ModelDraft;
import dev.ambit.fixture.NeedsTrino;
import dev.ambit.fixture.Web;
import dev.ambit.server.Address;
import dev.ambit.server.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Calendar;
import java.util.List;
import java.util.TimeZone;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every way in gives the clerk the clerk's share of two catalogs, and takes Trino's dialect. */
@NeedsTrino
class TrinoEntrancesTest {
    private static final String MINE =
            "SELECT email, transform(ARRAY[id], x -> x * 2)[1] FROM clients OFFSET 0 LIMIT 9";

    @TempDir
    static Path folder;

    @AutoClose
    private static final ScriptedModel LLM = new ScriptedModel();

    @AutoClose
    private static Server server;

    private static Path model;
    private static String crm;
    private static String lake;

    @BeforeAll
    static void serve() {
        crm = Trino.shared().create("pg", """
                CREATE TABLE client AS SELECT * FROM (VALUES (1, 4, 'ann@x.org', false), (2, 5, 'bob@x.org', false), (3, 4, 'eve@x.org', true))
                    v(id, user_id, email, deleted)""");
        lake = Trino.shared().create("lake", """
                CREATE TABLE sale AS SELECT id, client_id, CAST(amount AS decimal(8, 2)) AS amount, day, CAST(day AS timestamp(6) with time zone) AS at, id = 1 AS paid
                FROM (VALUES (1, 1, 10, DATE '2024-02-29'), (2, 1, 5, DATE '2024-03-06'), (3, 2, 99, DATE '2024-03-06')) v(id, client_id, amount, day)""");
        model = LLM.serving(
                        ModelDraft.onTrino(lake, """
                users: {clerk: {id: 4, roles: {staff: 'SELF'}}},
                tables: {'%s.client': {key: 'id', rows: {userColumn: 'user_id', where: 'NOT deleted'}, columns: {email: {mask: 'email'}}},
                  sale: {key: 'id', rows: {via: {column: 'client_id', table: '%1$s.client', key: 'id'}}, relationships: [{column: 'client_id', table: '%1$s.client', key: 'id'}]}},
                views: {clients: {sql: 'SELECT id, email FROM %1$s.client'}},
                metrics: {revenue: {table: 'sale', expression: 'sum(amount)', time: 'day'}, heads: {table: '%1$s.client', expression: 'count(*)'}}""".formatted(crm))
                                .withText("users.clerk.passwordHash", Web.PASSWORD_HASH),
                        folder)
                .write();
        server = Server.start(model, Address.loopback(0), new WebEntrance(), new AvaticaGateway());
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
                        "SELECT amount AS \"what?\", day, paid, at AT TIME ZONE 'Asia/Tokyo' FROM sale WHERE day < ? AND id > ? -- why?")) {
            assertThat(statement.getMetaData().getColumnLabel(1)).isEqualTo("what?");
            statement.setDate(1, java.sql.Date.valueOf("2024-03-01"));
            statement.setInt(2, 0);
            ResultSet row = statement.executeQuery();
            assertThat(row.next()).isTrue();
            assertThat(List.of(row.getBigDecimal(1), row.getDate(2), row.getBoolean(3)))
                    .hasToString("[10.00, 2024-02-29, true]");
            assertThat(row.getTimestamp(4, Calendar.getInstance(TimeZone.getTimeZone("UTC")))
                            .toInstant())
                    .isEqualTo("2024-02-29T00:00:00Z");
            assertThat(Answers.rows(connection, MINE)).containsExactly("a***@x.org|2");
            assertThat(Answers.rows(connection.getMetaData().getColumns(null, crm, "client", "i%"), "COLUMN_NAME"))
                    .containsExactly("id");
            assertThat(Answers.rows(connection, "SELECT count(*) FROM \"" + crm + "\".\"client\""))
                    .containsExactly("1");
        }
    }

    @Test
    void aCalciteSchemaHasTheCallersRows() throws IOException, SQLException {
        Path calcite = Files.writeString(folder.resolve("calcite.json"), """
                {"version": "1.0", "defaultSchema": "lake", "schemas": [{"name": "lake", "type": "custom",
                 "factory": "dev.ambit.calcite.AmbitSchemaFactory", "operand": {"model": "%s", "user": "clerk"}}]}""".formatted(model));
        try (Connection connection =
                DriverManager.getConnection("jdbc:calcite:unquotedCasing=UNCHANGED;model=" + calcite)) {
            assertThat(Answers.rows(connection, "SELECT * FROM sale WHERE amount > 6"))
                    .containsExactly("1|1|10.00|2024-02-29|2024-02-29 00:00:00.000|true");
            assertThat(Answers.rows(connection, "SELECT email FROM \"" + crm + ".client\""))
                    .containsExactly("a***@x.org");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            query   | {sql: 'SELECT id, paid, amount, ROW(id, paid) FROM sale ORDER BY 1 LIMIT 1'} | [["1","true","10.00","{1, true}"]]
            metrics | {metrics: ['revenue'], timeGrain: 'week'}                          | [["2024-02-26","10.00"],["2024-03-04","5.00"]]
            metrics | {metrics: ['revenue', 'heads'], dimensions: ['client.email'], filters: ['CRM.client.id > 0']} | [["a***@x.org","15.00","1"]]
            """)
    void httpAnswersQueriesAndMetrics(String route, String body, String rows) {
        Web.Reply reply = new Web(server.url()).as("clerk").post("/api/" + route, body.replace("CRM", crm));
        assertThat(reply.json().path("rows")).as(reply.body()).hasToString(rows);
    }

    @Test
    void theAgentIsToldTheDialect() {
        LLM.on("Who?", ScriptedModel.runs(MINE), ScriptedModel.says("You."));

        assertThat(Run.of("ask", "--model", model.toString(), "--as", "clerk", "Who?")
                        .err())
                .contains("| a***@x.org | 2 |");
        assertThat(LLM.sentFor("Who?")).contains("Trino").doesNotContain("PostgreSQL");
    }

    @Test
    void mcpDescribesATableOfAnotherCatalog() {
        String input = """
                {"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "t", "version": "1"}}}
                {"jsonrpc": "2.0", "method": "notifications/initialized"}
                {"jsonrpc": "2.0", "id": 2, "method": "tools/call", "params": {"name": "describeTables", "arguments": {"tables": ["%s.client", "sale"]}}}
                """.formatted(crm);

        assertThat(Run.awaiting("\"id\":2", input.getBytes(UTF_8), "mcp", "--model", model.toString(), "--as", "clerk")
                        .out())
                .contains(crm + ".client", "user_id", "Primary Key")
                .doesNotContain("bob@");
    }

    @Test
    void theCommandsRead() {
        Run check = Run.of("check", "--model", model.toString());

        assertThat(check.exitCode()).as(check.toString()).isZero();
        assertThat(check.out()).doesNotContain("index");
        assertThat(Run.of("access", "--model", model.toString(), "--as", "clerk")
                        .out())
                .contains("sale", "email");
        assertThat(Run.of("explain", "--model", model.toString(), "--as", "clerk", "SELECT 1 / id FROM sale")
                        .out())
                .contains("UNNEST(IF(rand() < 2", "\"pg\".");
        assertThat(Run.of("serve", "--model", model.toString(), "--port", "0", "--pg-port", "0")
                        .err())
                .contains("PostgreSQL's protocol cannot serve a Trino");
    }

    @Test
    void initDraftsAModelOverTwoCatalogs() {
        Path drafted = folder.resolve("drafted.json");

        Run init = Run.of(
                "init",
                "--url",
                Trino.shared().url("lake"),
                "--username",
                Trino.READER,
                "--schema",
                lake,
                "--schema",
                crm,
                "--out",
                drafted.toString());

        assertThat(init.exitCode()).as(init.toString()).isZero();
        try (Ambit ambit = ModelDraft.of(drafted)
                .withText("source.password", "")
                .with("users", "{clerk: {id: 4, roles: {staff: 'SELF'}}}")
                .with("lock", null)
                .open()) {
            assertThat(Answers.rows(ambit, "clerk", "SELECT id, email FROM " + crm + ".client"))
                    .containsExactly("1|a***@x.org");
        }
    }
}
