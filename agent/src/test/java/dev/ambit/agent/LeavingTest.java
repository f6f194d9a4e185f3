package dev.ambit.agent;

import static dev.ambit.agent.ScriptedModel.runs;
import static dev.ambit.agent.ScriptedModel.says;
import static dev.ambit.fixture.Answers.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.agent.mcp.StdioMcp;
import dev.ambit.agent.web.WebEntrance;
import dev.ambit.core.Origin;
import dev.ambit.core.engine.SharedEngine;
import dev.ambit.fixture.ModelDraft;
import dev.ambit.fixture.Office;
import dev.ambit.fixture.Web;
import dev.ambit.server.Address;
import dev.ambit.server.Server;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.net.http.HttpClient;
import java.net.http.HttpResponse;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A client that leaves or cancels. Its query waits for a lock, so only a cancellation in the source ends it. */
class LeavingTest {
    private static final String CALL =
            "{jsonrpc: '2.0', id: %d, method: 'tools/call', params: {name: 'executeSql', arguments: {sql: 'TABLE note'}}}";
    private static final String CANCEL = "{jsonrpc: '2.0', method: 'notifications/cancelled', params: {requestId: %d}}";
    private static final String MCP_TYPES = "application/json, text/event-stream";

    private final HttpClient http =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final ScriptedModel llm = new ScriptedModel();
    private final Office office = new Office();
    private Path model;
    private Server server;
    private Connection lock;

    @BeforeEach
    void start(@TempDir Path folder) throws SQLException {
        model = llm.serving(office.model(), folder)
                .with("limits.timeoutSeconds", "600")
                .with("metrics.notes", "{table: 'note', expression: 'count(*)'}")
                .write();
        server = Server.start(model, Address.loopback(0), new WebEntrance());
    }

    @AfterEach
    void stop() throws SQLException {
        lock.close();
        server.close();
        llm.close();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "/api/query | application/json | {sql: 'TABLE note'}",
                "/api/query | text/csv | {sql: 'TABLE note'}",
                "/api/metrics | application/json | {metrics: ['notes']}",
                "/api/chat | text/event-stream | {question: 'Go'}",
                "/mcp | " + MCP_TYPES + " | " + CALL
            })
    void aClosedConnectionStopsItsQuery(String path, String accept, String body) throws Exception {
        llm.on("Go", runs(Office.NOTES), says("Unreached."));
        lock = office.lockNotes();
        CompletableFuture<?> reply = begin(as("head").with("Accept", accept), path, body.formatted(1));

        awaitWaitingQueries(1);
        reply.cancel(true);
        awaitWaitingQueries(0);
        assertThat(llm.requests).hasSizeLessThan(2);
    }

    @Test
    void overHttpOnlyTheClientThatMadeACallCanCancelIt() throws Exception {
        Web head = mcpClient("head");
        lock = office.lockNotes();
        CompletableFuture<HttpResponse<String>> reply = begin(head, "/mcp", CALL.formatted(1));
        awaitWaitingQueries(1);

        assertThat(head.post("/mcp", CANCEL.formatted(2)).status()).isEqualTo(202);
        mcpClient("head").post("/mcp", CANCEL.formatted(1));
        as("root")
                .with("Accept", MCP_TYPES)
                .with("Mcp-Session-Id", head.headers().get(5))
                .post("/mcp", CANCEL.formatted(1));
        lock.rollback();
        assertThat(reply.get().body()).contains("2 rows");

        lock.close();
        lock = office.lockNotes();
        reply = begin(head, "/mcp", CALL.formatted(2));
        awaitWaitingQueries(1);
        head.post("/mcp", CANCEL.formatted(2));
        assertThat(reply.get().body()).contains("57014");
        awaitWaitingQueries(0);
    }

    @Test
    void onStandardInputACancellationOrTheEndStopsAQuery() throws Exception {
        Pipe pipe = Pipe.open();
        StringWriter out = new StringWriter();
        try (SharedEngine engine = SharedEngine.open(model)) {
            lock = office.lockNotes();
            FutureTask<Void> serving = new FutureTask<>(() -> {
                StdioMcp.serve(engine.engine(), new Origin("head", "mcp"), Channels.newInputStream(pipe.source()), out);
                return null;
            });
            new Thread(serving).start();
            try (OutputStream in = Channels.newOutputStream(pipe.sink())) {
                write(in, CALL.formatted(1));
                awaitWaitingQueries(1);
                write(in, CANCEL.formatted(1));
                awaitWaitingQueries(0);
                write(in, "'no message'");
                write(in, "{jsonrpc: '2.0', id: 9, method: 'tools/call'}");
                write(in, CALL.formatted(2));
                write(in, CALL.formatted(3));
                awaitWaitingQueries(1);
            }
            serving.get();
            awaitWaitingQueries(0);
        }
        assertThat(out.toString())
                .containsSubsequence("-32700", "-32602", "\"id\":2", "57014", "\"id\":3", "57014")
                .hasLineCount(4);
    }

    private Web as(String user) {
        return new Web(server.url()).as(user);
    }

    private Web mcpClient(String user) {
        Web client = as(user).with("Accept", MCP_TYPES);
        Web.Reply welcome = client.post(
                "/mcp",
                "{jsonrpc: '2.0', id: 0, method: 'initialize', params: {protocolVersion: '2025-06-18', capabilities: {}, clientInfo: {name: 't', version: '1'}}}");
        return client.with(
                "Mcp-Session-Id", welcome.headers().firstValue("Mcp-Session-Id").orElseThrow());
    }

    private CompletableFuture<HttpResponse<String>> begin(Web client, String path, String json) {
        return http.sendAsync(
                client.request("POST", path, ModelDraft.parse(json).toString()), HttpResponse.BodyHandlers.ofString());
    }

    private static void write(OutputStream in, String json) throws IOException {
        in.write((ModelDraft.parse(json) + "\n").getBytes(UTF_8));
    }

    private void awaitWaitingQueries(int count) throws Exception {
        eventually(() -> assertThat(office.sessions("wait_event_type = 'Lock'")).isEqualTo(count));
    }
}
