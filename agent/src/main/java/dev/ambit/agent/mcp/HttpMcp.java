package dev.ambit.agent.mcp;

import static java.util.Objects.requireNonNullElse;

import dev.ambit.agent.Asker;
import io.javalin.http.Context;
import io.modelcontextprotocol.server.transport.HttpServletStatelessServerTransport;
import io.modelcontextprotocol.spec.HttpHeaders;
import jakarta.servlet.ServletException;
import java.io.IOException;
import java.util.UUID;

/**
 * MCP by streamable HTTP. It keeps no sessions, so there is none that another user could take over, and any server can
 * answer any request. A session's id only keeps one of a user's clients from cancelling another's call.
 */
public final class HttpMcp {
    private final HttpServletStatelessServerTransport transport;

    public HttpMcp(int requestBytes, String product) {
        transport = HttpServletStatelessServerTransport.builder()
                .jsonMapper(Mcp.JSON)
                .maxRequestSize(requestBytes)
                .contextExtractor(request -> ((Peer) request.getAttribute(Peer.KEY)).asContext())
                .build();
        transport.setMcpHandler(Mcp.handler(transport.protocolVersions(), product));
    }

    public void serve(Context request, Asker asker) throws IOException, ServletException {
        String session = request.header(HttpHeaders.MCP_SESSION_ID);
        if (session == null) {
            request.header(HttpHeaders.MCP_SESSION_ID, UUID.randomUUID().toString());
        }
        request.req().setAttribute(Peer.KEY, new Peer(asker, requireNonNullElse(session, "")));
        transport.service(request.req(), request.res());
    }
}
