package dev.ambit.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ambit.agent.web.WebEntrance;
import dev.ambit.fixture.ModelDraft;
import dev.ambit.fixture.Office;
import dev.ambit.fixture.Web;
import dev.ambit.server.Address;
import dev.ambit.server.Server;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.spec.McpSchema;
import java.io.IOException;
import java.net.http.HttpRequest;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ApiTest {
    private static final Server SERVER = Server.start(
            ModelDraft.shop()
                    .withPasswords()
                    .with("barrier", "'scan'")
                    .with("tables.tickets.except", "['confidential']")
                    .write(),
            Address.loopback(0),
            new WebEntrance());
    private static final Web WEB = new Web(SERVER.url());

    @AfterAll
    static void stop() {
        SERVER.close();
    }

    @Test
    void everyDocumentedRouteExistsAndNeedsASignIn() {
        JsonNode paths = WEB.get("/api/openapi.json").json().get("paths");

        assertThat(paths).hasSizeGreaterThan(6);
        paths.properties()
                .forEach(path -> path.getValue().properties().forEach(operation -> {
                    if (operation.getValue().has("responses")
                            && !operation.getValue().has("security")) {
                        assertThat(WEB.send(
                                                operation.getKey().toUpperCase(Locale.ROOT),
                                                path.getKey().replace("{id}", "x"),
                                                "{}")
                                        .status())
                                .as(path.getKey())
                                .isEqualTo(401);
                    }
                }));
        assertThat(WEB.post("/mcp", "{}").status()).isEqualTo(401);
    }

    @Test
    void aResultSaysHowThePolicyShapedIt() {
        String body = "{sql: 'SELECT id, email FROM customers ORDER BY id', limit: 1}";
        JsonNode clerk = WEB.as("clerk").post("/api/query", body).json();
        JsonNode admin = WEB.as("admin").post("/api/query", body).json();

        assertThat(clerk.toString())
                .contains("\"truncated\":true,\"scope\":\"SELF\",\"limited\":[\"customers\"]", "c***@");
        assertThat(clerk.get("columns").findValuesAsText("masked")).containsExactly("false", "true");
        assertThat(admin.toString()).contains("\"limited\":[]", "contact1@").doesNotContain("\"masked\":true");
    }

    @ParameterizedTest
    @ValueSource(strings = {"/api/query", "/api/explain"})
    void theSentSqlHasPlaceholdersForThePolicy(String path) {
        String reply = WEB.as("manager")
                .post(path, "{sql: 'SELECT count(*) FROM tickets, order_items WHERE false'}")
                .body();

        assertThat(reply).contains("<row policy>").doesNotContain("confidential", "dept_id", "orders");
    }

    @Test
    void meAndTablesAreTheCallersOwn() {
        assertThat(WEB.as("manager").get("/api/me").body()).contains("DEPT_AND_SUB", "\"chat\":false");
        assertThat(WEB.as("clerk").get("/api/tables").body())
                .contains("order_items")
                .doesNotContain("payments", "nickname");
        assertThat(WEB.as("clerk").post("/api/chat", "{question: 'Hello'}").body())
                .contains("AMBIT_LLM_BASE_URL");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"sql": "SELECT amont FROM orders"}  | "position":{"line":1,"column":8}
            {"sql": "SELECT 1", "user": "admin"} | unknown field
            {"sql": 1}                           | must be text
            {}                                   | is missing
            {"sql": "SELECT 1"} x                | not valid JSON
            []                                   | expected a JSON object
            """)
    void aBadRequestIsToldWhy(String body, String words) {
        Web.Reply reply = WEB.as("clerk").send("POST", "/api/query", body);

        assertThat(reply.status()).isEqualTo(400);
        assertThat(reply.body()).contains(words);
    }

    @Test
    void csvIsWholeOrFailsAndItsTextStaysText() {
        Web csv = WEB.as("clerk").with("Accept", "text/csv");

        assertThat(csv.post("/api/query", "{sql: \"SELECT '=1+1' AS a, -n AS b FROM generate_series(1, 5000) n\"}")
                        .body())
                .startsWith("\uFEFFa,b\n'=1+1,-1\n")
                .hasLineCount(5001);
        assertThatThrownBy(() ->
                        csv.post("/api/query", "{sql: 'SELECT 1 / (n - 90000) FROM generate_series(1, 99000) n'}"))
                .hasCauseInstanceOf(IOException.class);
    }

    @Test
    void aSessionEndsWithSignOutOrItsAccountAndRequestsAreRateLimited() {
        Office office = new Office();
        try (Server server = Server.start(
                office.model()
                        .withPasswords()
                        .with("server.limits.requestsPerMinute", "3")
                        .write(),
                Address.loopback(0),
                new WebEntrance())) {
            Web web = new Web(server.url());
            Web head = session(web, "head");
            Web clerk = session(web, "clerk");
            assertThat(head.get("/api/me").body()).contains("\"departments\":[\"Sales\",\"East\"]");
            assertThat(head.with("Sec-Fetch-Site", "cross-site")
                            .post("/api/query", "{sql: 'SELECT 1'}")
                            .status())
                    .isEqualTo(403);
            assertThat(IntStream.range(0, 6).map(n -> clerk.get("/api/me").status()))
                    .startsWith(200)
                    .contains(429);

            head.send("DELETE", "/api/session", "");
            office.execute("DELETE FROM person WHERE name = 'clerk'");

            assertThat(head.get("/api/me").status()).isEqualTo(401);
            assertThat(clerk.get("/api/me").status()).isEqualTo(401);
        }
    }

    @Test
    void aPageThatShowsAnotherUserCanNeitherAskNorSignOut() {
        Web clerk = session(WEB, "clerk");
        Web stale = clerk.with("Ambit-User", "manager");

        assertThat(stale.post("/api/query", "{sql: 'SELECT 1'}").body()).contains("another user has signed in");
        assertThat(stale.send("DELETE", "/api/session", "").status()).isEqualTo(401);
        assertThat(clerk.with("Ambit-User", "%").get("/api/me").body()).contains("percent-encoded");
        assertThat(clerk.with("Ambit-User", "cl%65rk").get("/api/me").status()).isEqualTo(200);
    }

    @Test
    void theOfficialMcpClientListsAndCallsTheTools() {
        Web clerk = WEB.as("clerk");
        try (McpSyncClient client = McpClient.sync(
                        io.modelcontextprotocol.client.transport.HttpClientStreamableHttpTransport.builder(
                                        SERVER.url().toString())
                                .requestBuilder(HttpRequest.newBuilder()
                                        .headers(clerk.headers().toArray(String[]::new)))
                                .build())
                .build()) {
            client.initialize();

            assertThat(client.listTools().tools())
                    .extracting(McpSchema.Tool::name)
                    .contains("listTables", "describeTables", "executeSql");
            assertThat(client.callTool(sql("SELECT DISTINCT user_id FROM orders"))
                            .content()
                            .toString())
                    .contains("| 4 |\n\n1 row");
            assertThat(client.callTool(sql("TABLE payments")).isError()).isTrue();
        }
    }

    private static McpSchema.CallToolRequest sql(String sql) {
        return McpSchema.CallToolRequest.builder("executeSql")
                .arguments(Map.of("sql", sql))
                .build();
    }

    private static Web session(Web web, String user) {
        String cookie = web.post("/api/session", "{username: '" + user + "', password: '" + Web.PASSWORD + "'}")
                .headers()
                .firstValue("Set-Cookie")
                .orElseThrow();
        assertThat(cookie).contains("HttpOnly", "SameSite=Strict");
        return web.with("Cookie", cookie.substring(0, cookie.indexOf(';')));
    }
}
