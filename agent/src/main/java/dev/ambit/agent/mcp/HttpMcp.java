package dev.ambit.agent.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ambit.agent.Asker;
import dev.ambit.agent.json.Json;
import io.javalin.http.ContentType;
import io.javalin.http.Context;
import io.javalin.http.Header;
import io.javalin.http.HttpStatus;
import io.modelcontextprotocol.spec.HttpHeaders;
import io.modelcontextprotocol.spec.McpSchema;
import java.util.Locale;
import java.util.UUID;

/**
 * MCP by streamable HTTP. It keeps no sessions, so there is none that another user could take over, and any server can
 * answer any request. A session's id only keeps one of a user's clients from cancelling another's call.
 *
 * <p>The SDK's own transport answers bad input with a stack trace, and ignores the protocol's version.
 */
public final class HttpMcp {
    private final Calls calls;

    public HttpMcp(String product) {
        calls = Mcp.handler(product);
    }

    /** For GET and DELETE. This status tells a client that there is no stream to listen to, and no session to end. */
    public static void refuseMethod(Context request) {
        request.status(HttpStatus.METHOD_NOT_ALLOWED).header(Header.ALLOW, "POST");
    }

    public void serve(Context request, byte[] body, Asker asker) {
        String version = request.header(HttpHeaders.PROTOCOL_VERSION);
        if (!requireNonNullElse(request.contentType(), "")
                .toLowerCase(Locale.ROOT)
                .startsWith(ContentType.JSON)) {
            refuse(request, HttpStatus.UNSUPPORTED_MEDIA_TYPE, "the Content-Type must be " + ContentType.JSON);
        } else if (version != null && !Mcp.PROTOCOL_VERSIONS.contains(version)) {
            refuse(
                    request,
                    HttpStatus.BAD_REQUEST,
                    "the " + HttpHeaders.PROTOCOL_VERSION + " must be one of "
                            + String.join(", ", Mcp.PROTOCOL_VERSIONS));
        } else {
            answer(request, Incoming.read(body), asker);
        }
    }

    private void answer(Context request, Incoming incoming, Asker asker) {
        String session = request.header(HttpHeaders.MCP_SESSION_ID);
        if (session == null) {
            request.header(HttpHeaders.MCP_SESSION_ID, UUID.randomUUID().toString());
        }
        Peer peer = new Peer(asker, requireNonNullElse(session, ""));
        if (incoming instanceof Incoming.Invalid invalid) {
            send(request, HttpStatus.BAD_REQUEST, invalid.reply());
        } else if (incoming instanceof Incoming.Request asked) {
            send(
                    request,
                    HttpStatus.OK,
                    Json.write(requireNonNull(calls.handleRequest(peer.asContext(), asked.message())
                            .block())));
        } else {
            if (incoming instanceof Incoming.Notification told) {
                calls.handleNotification(peer.asContext(), told.message()).block();
            }
            request.status(HttpStatus.ACCEPTED);
        }
    }

    private static void refuse(Context request, HttpStatus status, String reason) {
        send(request, status, new Incoming.Invalid(McpSchema.ErrorCodes.INVALID_REQUEST, reason).reply());
    }

    private static void send(Context request, HttpStatus status, String json) {
        request.status(status).contentType(ContentType.JSON).result(json.getBytes(UTF_8));
    }
}
