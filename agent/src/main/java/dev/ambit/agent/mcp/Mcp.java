package dev.ambit.agent.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.io.Resources;
import dev.ambit.agent.Asker;
import dev.ambit.agent.json.Json;
import dev.ambit.agent.json.Problem;
import dev.ambit.agent.tools.Tool;
import dev.ambit.agent.tools.ToolOutput;
import dev.ambit.error.AmbitException;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.jackson2.JacksonMcpJsonMapper;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.McpStatelessServerFeatures;
import io.modelcontextprotocol.server.McpStatelessServerHandler;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpStatelessServerTransport;
import io.modelcontextprotocol.spec.ProtocolVersions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/** The tools as an MCP server, for either transport. */
final class Mcp {
    static final McpJsonMapper JSON = new JacksonMcpJsonMapper(Json.MAPPER);

    static final List<String> PROTOCOL_VERSIONS = List.of(
            ProtocolVersions.MCP_2024_11_05,
            ProtocolVersions.MCP_2025_03_26,
            ProtocolVersions.MCP_2025_06_18,
            ProtocolVersions.MCP_2025_11_25);

    private Mcp() {}

    /** Answers messages whose context is a {@link Peer}'s. */
    static Calls handler(String product) {
        HandlerCatcher catcher = new HandlerCatcher();
        McpServer.sync(catcher)
                .jsonMapper(JSON)
                .serverInfo("ambit", version())
                .capabilities(
                        McpSchema.ServerCapabilities.builder().tools(false).build())
                .immediateExecution(true)
                .tools(Stream.of(Tool.values())
                        .map(tool -> new McpStatelessServerFeatures.SyncToolSpecification(
                                describe(tool, product),
                                (context, call) -> call(Peer.of(context).asker(), call)))
                        .toList())
                .build();
        return new Calls(requireNonNull(catcher.handler));
    }

    private static String version() {
        try {
            return Resources.toString(Resources.getResource(Mcp.class, "version.txt"), UTF_8)
                    .strip();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static McpSchema.Tool describe(Tool tool, String product) {
        return McpSchema.Tool.builder(tool.toolName(), JSON, tool.parameters())
                .description(tool.description(product))
                .annotations(McpSchema.ToolAnnotations.builder()
                        .readOnlyHint(true)
                        .destructiveHint(false)
                        .idempotentHint(true)
                        .openWorldHint(false)
                        .build())
                .build();
    }

    private static McpSchema.CallToolResult call(Asker asker, McpSchema.CallToolRequest call) {
        ToolOutput output;
        try {
            output = Tool.call(asker, call.name(), Json.write(requireNonNullElse(call.arguments(), Map.of())));
        } catch (AmbitException stopped) {
            output = ToolOutput.of(Problem.of(stopped));
        }
        return McpSchema.CallToolResult.builder()
                .addTextContent(output.text())
                .isError(output.error() != null)
                .build();
    }

    /** The SDK gives its handler only to a transport. */
    private static final class HandlerCatcher implements McpStatelessServerTransport {
        private @Nullable McpStatelessServerHandler handler;

        @Override
        public void setMcpHandler(McpStatelessServerHandler given) {
            handler = given;
        }

        @Override
        public List<String> protocolVersions() {
            return PROTOCOL_VERSIONS;
        }

        @Override
        public Mono<Void> closeGracefully() {
            return Mono.empty();
        }
    }
}
