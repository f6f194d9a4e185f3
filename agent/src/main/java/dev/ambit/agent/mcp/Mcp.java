package dev.ambit.agent.mcp;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ambit.agent.Asker;
import dev.ambit.agent.chat.Prompt;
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
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/** The tools as an MCP server, for either transport. */
final class Mcp {
    static final McpJsonMapper JSON = new JacksonMcpJsonMapper(Json.MAPPER);

    private static final String VERSION =
            requireNonNullElse(Mcp.class.getPackage().getImplementationVersion(), "unreleased");

    private Mcp() {}

    /** Answers messages whose context is a {@link Peer}'s, in these versions of the protocol. */
    static Calls handler(List<String> protocolVersions, String product) {
        HandlerCatcher catcher = new HandlerCatcher(protocolVersions);
        McpServer.sync(catcher)
                .jsonMapper(JSON)
                .serverInfo("ambit", VERSION)
                .capabilities(
                        McpSchema.ServerCapabilities.builder().tools(false).build())
                .instructions(Prompt.rules(product))
                .immediateExecution(true)
                .tools(Stream.of(Tool.values())
                        .map(tool -> new McpStatelessServerFeatures.SyncToolSpecification(
                                describe(tool, product),
                                (context, call) -> call(Peer.of(context).asker(), call)))
                        .toList())
                .build();
        return new Calls(requireNonNull(catcher.handler));
    }

    private static McpSchema.Tool describe(Tool tool, String product) {
        return McpSchema.Tool.builder(tool.toolName(), JSON, tool.parameters())
                .description(tool.description(product))
                .annotations(McpSchema.ToolAnnotations.builder()
                        .readOnlyHint(true)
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
        private final List<String> protocolVersions;
        private @Nullable McpStatelessServerHandler handler;

        HandlerCatcher(List<String> protocolVersions) {
            this.protocolVersions = protocolVersions;
        }

        @Override
        public void setMcpHandler(McpStatelessServerHandler given) {
            handler = given;
        }

        @Override
        public List<String> protocolVersions() {
            return protocolVersions;
        }

        @Override
        public Mono<Void> closeGracefully() {
            return Mono.empty();
        }
    }
}
