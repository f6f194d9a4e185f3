package dev.ambit.agent;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ambit.agent.mcp.StdioMcp;
import dev.ambit.agent.web.WebEntrance;
import dev.ambit.core.Origin;
import dev.ambit.core.engine.SharedEngine;
import dev.ambit.fixture.ModelDraft;
import dev.ambit.fixture.Office;
import dev.ambit.fixture.Web;
import dev.ambit.server.Address;
import dev.ambit.server.Server;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class McpTest {
    private static final String INITIALIZE = """
            {jsonrpc: '2.0', id: 1, method: 'initialize',
             params: {protocolVersion: '2025-06-18', capabilities: {}, clientInfo: {name: 't', version: '1'}}}""";

    private static final String LIST = "{jsonrpc: '2.0', id: 1, method: 'tools/list'}";
    private static final Path MODEL = new Office().model().withPasswords().write();

    @AutoClose
    private static final Server SERVER = Server.start(MODEL, Address.loopback(0), new WebEntrance());

    private static Web as(String user) {
        return new Web(SERVER.url()).as(user).with("Accept", "application/json, text/event-stream");
    }

    @Test
    void theWelcomeNamesTheVersionAndWhoAsks() {
        JsonNode welcome = as("clerk").post("/mcp", INITIALIZE).json().get("result");

        assertThat(welcome.at("/serverInfo/version").asText()).matches("\\d+\\.\\d+\\.\\d+.*");
        assertThat(welcome.get("capabilities").fieldNames()).toIterable().containsExactly("tools");
        assertThat(welcome.get("instructions").asText())
                .contains("name: clerk", "id: 4")
                .doesNotContain("west");
        assertThat(as("head").post("/mcp", INITIALIZE).body()).contains("id: 2").doesNotContain("clerk");
    }

    @Test
    void everyToolIsReadOnly() {
        assertThat(as("clerk").post("/mcp", LIST).json().at("/result/tools"))
                .hasSize(5)
                .allSatisfy(tool -> assertThat(tool.get("annotations").toString())
                        .contains("\"readOnlyHint\":true", "\"destructiveHint\":false"));
    }

    @Test
    void anUnknownVersionOrMethodOfHttpIsRefused() {
        assertThat(as("clerk")
                        .with("MCP-Protocol-Version", "1999-01-01")
                        .post("/mcp", LIST)
                        .status())
                .isEqualTo(400);
        assertThat(as("clerk")
                        .with("MCP-Protocol-Version", "2025-06-18")
                        .post("/mcp", LIST)
                        .status())
                .isEqualTo(200);
        assertThat(as("clerk").get("/mcp").status()).isEqualTo(405);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"jsonrpc":                                                             | 400 | -32700
            {} {}                                                                   | 400 | -32700
            []                                                                      | 400 | -32600
            null                                                                    | 400 | -32700
            {"jsonrpc": "2.0", "id": 1, "method": "logging/setLevel"}               | 200 | -32601
            {"jsonrpc": "2.0", "id": 1, "method": "initialize"}                     | 200 | -32602
            {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": [1]}      | 200 | -32602
            {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "x"}} | 200 | -32602
            """)
    void badInputHasItsCodeOnEitherTransport(String message, int status, int code)
            throws IOException, InterruptedException {
        Web.Reply reply = as("clerk").send("POST", "/mcp", message);
        StringWriter out = new StringWriter();
        try (SharedEngine engine = SharedEngine.open(MODEL)) {
            StdioMcp.serve(
                    engine.engine(),
                    new Origin("clerk", "mcp"),
                    new ByteArrayInputStream(message.getBytes(UTF_8)),
                    out);
        }

        assertThat(reply.status()).isEqualTo(status);
        assertThat(reply.json().at("/error/code").asInt()).as(reply.body()).isEqualTo(code);
        assertThat(reply.body()).doesNotContain("stackTrace", "java.", "modelcontextprotocol");
        assertThat(ModelDraft.parse(out.toString())).isEqualTo(reply.json());
    }
}
