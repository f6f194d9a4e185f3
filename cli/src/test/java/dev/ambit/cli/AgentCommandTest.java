package dev.ambit.cli;

import static dev.ambit.agent.ScriptedModel.runs;
import static dev.ambit.agent.ScriptedModel.says;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.ambit.agent.ScriptedModel;
import dev.ambit.fixture.Office;
import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.ServerParameters;
import io.modelcontextprotocol.client.transport.StdioClientTransport;
import io.modelcontextprotocol.json.jackson2.JacksonMcpJsonMapper;
import io.modelcontextprotocol.spec.McpSchema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AgentCommandTest {
    private final ScriptedModel llm = new ScriptedModel();
    private String model;

    @BeforeEach
    void draft(@TempDir Path folder) {
        model = llm.serving(new Office().model(), folder).write().toString();
    }

    @AfterEach
    void stop() {
        llm.close();
    }

    @Test
    void askPrintsTheAnswerAndShowsItsRows() {
        llm.on("How many?", runs("SELECT count(*) FROM note"), says("Two\u001b[2J."));

        Run run = Run.of("ask", "--model", model, "--as", "head", "How many?");

        assertThat(run.out()).isEqualTo("Two\\u001b[2J.\n");
        assertThat(run.err()).contains("| 2 |");
    }

    @Test
    void checkTriesTheLanguageModelOnlyIfAsked() {
        String question = "Call listTables once, and then tell me the name of one table.";
        llm.on(question, ScriptedModel.calls("listTables", "{}"), says("Planets."), says("I have no tools."));

        assertThat(Run.of("check", "--model", model).out()).doesNotContain("language model");
        assertThat(Run.of("check", "--model", model, "--agent").out())
                .contains("note: the language model scripted called a tool");
        Run failed = Run.of("check", "--model", model, "--agent");
        assertThat(failed.out()).contains("error: the language model answered without calling a tool");
        assertThat(failed.exitCode()).isEqualTo(1);
    }

    @Test
    void evalComparesRowsAndNotSql(@TempDir Path folder) throws IOException {
        llm.on("Which?", runs("SELECT id * 1.0 AS n FROM note ORDER BY 1 DESC"), says("These."));
        llm.on("How many?", runs("SELECT 4"), says("Four."));
        llm.on("Why?", says("Because."));
        Path file = Files.writeString(folder.resolve("queries.sql"), "\uFEFF" + """
                -- @a Which?
                SELECT id FROM note;
                -- @b How many?
                SELECT count(*) FROM note
                -- @c
                SELECT 1
                -- @d Why?
                SELECT 1
                -- @e Broken?
                TABLE nothing
                """.replace("\n", "\r\n"));

        Run run = Run.of("eval", file.toString(), "--model", model, "--as", "head");

        assertThat(run.out()).isEqualTo("Accuracy: 1 of 3 (33.3%); 1 wrong, 1 unanswered, 2 skipped\n");
        assertThat(run.err()).contains("[1/4] a: right", "[2/4] b: wrong (SELECT 4)");
    }

    @Test
    void theOfficialMcpClientListsAndCallsTheToolsOnStandardIo() {
        List<String> command = Run.java("mcp", "--model", model, "--as", "clerk");
        ServerParameters process = ServerParameters.builder(command.get(0))
                .args(command.subList(1, command.size()))
                .build();
        try (McpSyncClient client = McpClient.sync(
                        new StdioClientTransport(process, new JacksonMcpJsonMapper(new ObjectMapper())))
                .initializationTimeout(Duration.ofMinutes(2))
                .requestTimeout(Duration.ofMinutes(2))
                .build()) {
            client.initialize();

            assertThat(client.listTools().tools())
                    .extracting(McpSchema.Tool::name)
                    .contains("listTables", "describeTables", "executeSql");
            assertThat(client.callTool(McpSchema.CallToolRequest.builder("executeSql")
                                    .arguments(Map.of("sql", "SELECT id, '中' FROM note"))
                                    .build())
                            .content()
                            .toString())
                    .contains("| 4 | 中 |\n\n1 row");
        }
    }

    @Test
    void mcpAnswersAllThatItWasSentBeforeItsInputEnded() {
        String input = """
                {"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "t", "version": "1"}}}
                {"jsonrpc": "2.0", "method": "notifications/initialized"}
                {"jsonrpc": "2.0", "id": 2, "method": "tools/call", "params": {"name": "listTables"}}
                """;

        assertThat(Run.withInput(input.getBytes(UTF_8), "mcp", "--model", model, "--as", "clerk")
                        .out())
                .contains("- note")
                .hasLineCount(2);
    }
}
