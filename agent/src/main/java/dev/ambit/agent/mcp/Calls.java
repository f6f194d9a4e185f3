package dev.ambit.agent.mcp;

import static java.util.Objects.requireNonNull;

import dev.ambit.agent.json.Json;
import dev.ambit.agent.json.Problem;
import dev.ambit.agent.tools.Briefing;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.source.run.Stop;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.server.McpStatelessServerHandler;
import io.modelcontextprotocol.spec.McpError;
import io.modelcontextprotocol.spec.McpSchema;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import reactor.core.publisher.Mono;

/** Adds to the SDK's handler what it lacks: {@code notifications/cancelled}, instructions for each user, and a reply to every request. */
final class Calls implements McpStatelessServerHandler {
    private static final String CANCELLED = "notifications/cancelled";
    private static final Set<String> NEED_PARAMS = Set.of(McpSchema.METHOD_INITIALIZE, McpSchema.METHOD_TOOLS_CALL);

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
        if (request.params() == null && NEED_PARAMS.contains(request.method())) {
            return Mono.just(error(request, McpSchema.ErrorCodes.INVALID_PARAMS, "params is missing"));
        }
        Peer peer = Peer.of(context);
        Stop stop = peer.asker().stop();
        unanswered.put(stop, new Key(peer.name(), Json.write(request.id())));
        return Mono.defer(() -> sdk.handleRequest(context, request))
                .map(response -> withInstructions(response, peer))
                .onErrorResume(RuntimeException.class, cause -> Mono.just(failure(request, cause)))
                .doFinally(end -> unanswered.remove(stop));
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

    private static McpSchema.JSONRPCResponse withInstructions(McpSchema.JSONRPCResponse response, Peer peer) {
        return response.result() instanceof McpSchema.InitializeResult welcome
                ? McpSchema.JSONRPCResponse.result(
                        response.id(),
                        McpSchema.InitializeResult.builder(
                                        welcome.protocolVersion(), welcome.capabilities(), welcome.serverInfo())
                                .instructions(Briefing.of(peer.asker()))
                                .build())
                : response;
    }

    /** The SDK throws where it cannot read the params, and its message names its own classes. */
    private static McpSchema.JSONRPCResponse failure(McpSchema.JSONRPCRequest request, RuntimeException cause) {
        if (cause instanceof McpError known) {
            return McpSchema.JSONRPCResponse.error(request.id(), known.getJsonRpcError());
        }
        return cause instanceof IllegalArgumentException
                ? error(request, McpSchema.ErrorCodes.INVALID_PARAMS, "params does not fit the method")
                : error(
                        request,
                        McpSchema.ErrorCodes.INTERNAL_ERROR,
                        Problem.of(cause).message());
    }

    private static McpSchema.JSONRPCResponse error(McpSchema.JSONRPCRequest request, int code, String message) {
        return McpSchema.JSONRPCResponse.error(request.id(), new McpSchema.JSONRPCResponse.JSONRPCError(code, message));
    }
}
