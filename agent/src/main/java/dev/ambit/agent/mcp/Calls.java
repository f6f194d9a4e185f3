package dev.ambit.agent.mcp;

import static java.util.Objects.requireNonNull;

import dev.ambit.agent.json.Json;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.server.Stop;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.server.McpStatelessServerHandler;
import io.modelcontextprotocol.spec.McpSchema;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import reactor.core.publisher.Mono;

/** Adds {@code notifications/cancelled} to the SDK's handler, which ignores it. */
final class Calls implements McpStatelessServerHandler {
    private static final String CANCELLED = "notifications/cancelled";

    /** Each client numbers its own requests. {@code id} is JSON, in which 1 and "1" differ. */
    private record Key(Peer.Name client, String id) {}

    private final McpStatelessServerHandler sdk;
    private final Map<Stop, Key> unanswered = new ConcurrentHashMap<>();

    Calls(McpStatelessServerHandler sdk) {
        this.sdk = sdk;
    }

    /** A request can be cancelled from now on, though it runs only when its reply is asked for. */
    @Override
    public Mono<McpSchema.JSONRPCResponse> handleRequest(
            McpTransportContext context, McpSchema.JSONRPCRequest request) {
        if (request.params() == null && request.method().equals(McpSchema.METHOD_TOOLS_CALL)) {
            // The SDK would throw, and give no reply.
            return Mono.just(McpSchema.JSONRPCResponse.error(
                    request.id(),
                    new McpSchema.JSONRPCResponse.JSONRPCError(
                            McpSchema.ErrorCodes.INVALID_PARAMS, "name a tool in params")));
        }
        Peer peer = Peer.of(context);
        Stop stop = peer.asker().stop();
        unanswered.put(stop, new Key(peer.name(), Json.write(request.id())));
        return Mono.defer(() -> sdk.handleRequest(context, request)).doFinally(end -> unanswered.remove(stop));
    }

    @Override
    public Mono<Void> handleNotification(McpTransportContext context, McpSchema.JSONRPCNotification notification) {
        if (!notification.method().equals(CANCELLED)) {
            return sdk.handleNotification(context, notification);
        }
        if (notification.params() instanceof Map<?, ?> params && params.get("requestId") != null) {
            Key cancelled = new Key(Peer.of(context).name(), Json.write(requireNonNull(params.get("requestId"))));
            unanswered.forEach((stop, key) -> {
                if (key.equals(cancelled)) {
                    stop.stop(new AmbitException(SqlState.CANCELLED, "the call was cancelled"));
                }
            });
        }
        return Mono.empty();
    }

    void stopAll(AmbitException why) {
        unanswered.keySet().forEach(stop -> stop.stop(why));
    }
}
