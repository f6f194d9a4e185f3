package dev.ambit.avatica;

import static dev.ambit.fixture.Answers.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ambit.fixture.ModelDraft;
import dev.ambit.fixture.Office;
import dev.ambit.fixture.Web;
import java.sql.Connection;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What no stock client would send. */
class AvaticaProtocolTest {
    private final Office office = new Office();
    private final ModelDraft model = office.model().with("source.poolSize", "4").with("server.limits.stopSeconds", "0");

    @Test
    void anotherUsersIdsNameNothing() {
        try (AvaticaFixture gateway = AvaticaFixture.start(model)) {
            Web root = gateway.web().as("root");
            Web clerk = gateway.web().as("clerk");
            call(root, "openConnection", "");
            run(root, 1, Office.NOTES, 1);

            assertThat(state(call(clerk, "createStatement", ""))).isEqualTo("08003");
            call(clerk, "openConnection", "");
            assertThat(state(fetch(clerk, 1, 1))).isEqualTo("24000");
            assertThat(run(clerk, 1, Office.NOTES, 9).at("/results/0/firstFrame/rows"))
                    .hasToString("[[4]]");
            call(clerk, "closeStatement", "statementId: 1");
            call(clerk, "closeConnection", "");

            assertThat(fetch(root, 1, 1).at("/frame/rows")).hasToString("[[2],[3]]");
        }
    }

    @Test
    void clientPropertiesChangeNothing() {
        try (AvaticaFixture gateway = AvaticaFixture.start(model)) {
            Web clerk = gateway.web().as("clerk").with("X-Forwarded-User", "root");
            call(
                    clerk,
                    "openConnection",
                    "info: {user: 'root', avatica_user: 'root', model: '/none', currentSchema: 'pg_catalog'}");
            call(
                    clerk,
                    "connectionSync",
                    "connProps: {connProps: 'connPropsImpl', schema: 'pg_catalog', readOnly: false, dirty: true}");

            assertThat(run(clerk, 1, Office.NOTES, 9).at("/results/0/firstFrame/rows"))
                    .hasToString("[[4]]");
        }
    }

    @Test
    void aRepeatedFetchRepeatsItsFrameAndNoOtherOffsetGetsRows() {
        try (AvaticaFixture gateway = AvaticaFixture.start(model)) {
            Web root = gateway.web().as("root");
            call(root, "openConnection", "");
            run(root, 1, Office.LONG, 2);

            assertThat(fetch(root, 1, 2).at("/frame/rows")).hasToString("[[3],[4]]");
            assertThat(fetch(root, 1, 2).at("/frame/rows")).hasToString("[[3],[4]]");
            assertThat(state(fetch(root, 1, 6))).isEqualTo("24000");
            assertThat(state(fetch(root, 1, 0))).isEqualTo("24000");
            assertThat(fetch(root, 1, 4).at("/frame/rows")).hasToString("[[5],[6]]");
            assertThat(state(call(
                            root, "syncResults", "statementId: 1, offset: 0, state: {type: 'SQL', sql: 'SELECT 1'}")))
                    .isEqualTo("24000");
        }
    }

    @Test
    void framesRequestsStatementsAndConnectionsAreBounded() {
        model.with(
                "server.limits",
                "{frameRows: 10, frameBytes: 2000, requestBytes: 2000, statementsPerUser: 2, connectionsPerUser: 1, stopSeconds: 0}");
        try (AvaticaFixture gateway = AvaticaFixture.start(model)) {
            Web root = gateway.web().as("root");
            call(root, "openConnection", "");

            assertThat(run(root, 1, Office.LONG, Integer.MAX_VALUE).at("/results/0/firstFrame/rows"))
                    .hasSize(10);
            assertThat(run(root, 2, "SELECT repeat(n::text, 1000) FROM generate_series(1, 9) n", -1)
                            .at("/results/0/firstFrame/rows"))
                    .hasSize(2);
            assertThat(state(call(root, "createStatement", ""))).isEqualTo("53300");
            assertThat(state(root.post("/avatica", "{request: 'openConnection', connectionId: 'second'}")
                            .json()))
                    .isEqualTo("53300");
            assertThat(root.send("POST", "/avatica", " ".repeat(3000)).status()).isEqualTo(413);
        }
    }

    @Test
    void closingAConnectionStopsItsQuery() throws Exception {
        try (AvaticaFixture gateway = AvaticaFixture.start(model);
                Connection lock = office.lockNotes()) {
            Web root = gateway.web().as("root");
            call(root, "openConnection", "");
            CompletableFuture<JsonNode> waiting = CompletableFuture.supplyAsync(() -> run(root, 1, Office.NOTES, 9));
            eventually(() ->
                    assertThat(office.sessions("wait_event_type = 'Lock'")).isOne());

            call(root, "closeConnection", "");

            assertThat(state(waiting.get())).isEqualTo("57014");
            lock.rollback();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "null", "{", "[]", "{\"request\": \"launch\"}", "\n\u0005org.x"})
    void nonsenseGetsAPlainError(String body) {
        try (AvaticaFixture gateway = AvaticaFixture.start(model)) {
            Web.Reply reply = gateway.web().as("root").send("POST", "/avatica", body);

            // Avatica reads a request of an unknown kind as one for the schemas of no connection.
            assertThat(reply.body())
                    .contains(body.contains("launch") ? "08003" : "08P01")
                    .doesNotContain("Exception");
        }
    }

    @Test
    void absentOrWrongCredentialsAreChallenged() {
        try (AvaticaFixture gateway = AvaticaFixture.start(model)) {
            for (Web stranger : List.of(
                    gateway.web(),
                    gateway.web().as("root", "guess"),
                    gateway.web().with("Authorization", "Bearer x"))) {
                Web.Reply reply = stranger.post("/avatica", "{request: 'openConnection', connectionId: 'c'}");

                assertThat(reply.status()).isEqualTo(401);
                assertThat(reply.headers().allValues("WWW-Authenticate")).hasSize(2);
            }
        }
    }

    private static JsonNode run(Web user, int statement, String sql, int firstFrame) {
        return call(
                user,
                "prepareAndExecute",
                "statementId: %d, sql: '%s', maxRowsTotal: -1, maxRowsInFirstFrame: %d"
                        .formatted(statement, sql, firstFrame));
    }

    private static JsonNode fetch(Web user, int statement, int offset) {
        return call(user, "fetch", "statementId: %d, offset: %d, fetchMaxRowCount: 2".formatted(statement, offset));
    }

    private static JsonNode call(Web user, String request, String fields) {
        return user.post(
                        "/avatica",
                        "{request: '" + request + "', connectionId: 'c'" + (fields.isEmpty() ? "" : ", ") + fields
                                + "}")
                .json();
    }

    private static String state(JsonNode reply) {
        return reply.path("sqlState").asText(reply.toString());
    }
}
