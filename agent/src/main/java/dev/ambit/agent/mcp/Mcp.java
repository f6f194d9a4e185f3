package dev.ambit.agent.mcp;

import static java.util.Objects.requireNonNullElse;

import com.google.common.util.concurrent.Uninterruptibles;
import dev.ambit.agent.Asker;
import dev.ambit.agent.Json;
import dev.ambit.agent.chat.Prompt;
import dev.ambit.agent.tools.Tool;
import dev.ambit.agent.tools.ToolOutput;
import dev.ambit.internal.audit.Origin;
import dev.ambit.internal.engine.EngineSource;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.json.jackson2.JacksonMcpJsonMapper;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.McpServerFeatures;
import io.modelcontextprotocol.server.McpStatelessServerFeatures;
import io.modelcontextprotocol.server.McpSyncServer;
import io.modelcontextprotocol.server.transport.HttpServletStatelessServerTransport;
import io.modelcontextprotocol.server.transport.StdioServerTransportProvider;
import io.modelcontextprotocol.spec.McpSchema;
import jakarta.servlet.http.HttpServlet;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;

/** Serves the tools on either of MCP's transports. */
public final class Mcp {
    /** The attribute of an HTTP request under which the servlet expects its {@link Asker}. */
    public static final String ASKER = Asker.class.getName();

    private static final McpJsonMapper JSON = new JacksonMcpJsonMapper(Json.MAPPER);
    private static final String VERSION =
            requireNonNullElse(Mcp.class.getPackage().getImplementationVersion(), "unreleased");

    private static final Duration LAST_REPLIES = Duration.ofSeconds(1);

    private Mcp() {}

    /** It keeps no sessions, so there is none that another user could take over, and any server can answer any request. */
    public static HttpServlet servlet(int requestBytes) {
        HttpServletStatelessServerTransport transport = HttpServletStatelessServerTransport.builder()
                .jsonMapper(JSON)
                .maxRequestSize(requestBytes)
                .contextExtractor(request -> McpTransportContext.create(Map.of(ASKER, request.getAttribute(ASKER))))
                .build();
        McpServer.sync(transport)
                .jsonMapper(JSON)
                .serverInfo("ambit", VERSION)
                .instructions(Prompt.RULES)
                .immediateExecution(true)
                .tools(Stream.of(Tool.values())
                        .map(tool -> new McpStatelessServerFeatures.SyncToolSpecification(
                                describe(tool), (context, call) -> call((Asker) context.get(ASKER), call)))
                        .toList())
                .build();
        return transport;
    }

    /** Returns when the input ends. Calls are answered in turn, so none is cut off by that. */
    public static void serve(EngineSource engines, Origin origin, InputStream in, OutputStream out)
            throws InterruptedException {
        CountDownLatch ended = new CountDownLatch(1);
        InputStream watched = new FilterInputStream(in) {
            @Override
            public int read(byte[] bytes, int offset, int length) throws IOException {
                int count = super.read(bytes, offset, length);
                if (count < 0) {
                    // The SDK drops the replies that it has yet to write as soon as it sees the end.
                    Uninterruptibles.sleepUninterruptibly(LAST_REPLIES);
                    ended.countDown();
                }
                return count;
            }
        };
        McpSyncServer server = McpServer.sync(new StdioServerTransportProvider(JSON, watched, out))
                .jsonMapper(JSON)
                .serverInfo("ambit", VERSION)
                .instructions(Prompt.RULES)
                .immediateExecution(true)
                .tools(Stream.of(Tool.values())
                        .map(tool -> new McpServerFeatures.SyncToolSpecification(
                                describe(tool), (exchange, call) -> call(new Asker(engines, origin), call)))
                        .toList())
                .build();
        ended.await();
        server.closeGracefully();
    }

    private static McpSchema.Tool describe(Tool tool) {
        return McpSchema.Tool.builder(tool.toolName(), JSON, tool.parameters())
                .description(tool.description())
                .annotations(McpSchema.ToolAnnotations.builder()
                        .readOnlyHint(true)
                        .openWorldHint(false)
                        .build())
                .build();
    }

    private static McpSchema.CallToolResult call(Asker asker, McpSchema.CallToolRequest call) {
        ToolOutput output = Tool.call(asker, call.name(), Json.write(requireNonNullElse(call.arguments(), Map.of())));
        return McpSchema.CallToolResult.builder()
                .addTextContent(output.text())
                .isError(output.error() != null)
                .build();
    }
}
