package dev.ambit.agent.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.ambit.agent.json.Json;
import io.modelcontextprotocol.spec.McpSchema;
import java.io.IOException;

/** What a client has sent, by either transport. */
sealed interface Incoming {
    record Request(McpSchema.JSONRPCRequest message) implements Incoming {}

    record Notification(McpSchema.JSONRPCNotification message) implements Incoming {}

    /** A client's reply. Ambit asks nothing, so it is dropped. */
    record Response() implements Incoming {}

    record Invalid(int code, String reason) implements Incoming {
        /** The SDK's response cannot have the null id that JSON-RPC prescribes here. */
        String reply() {
            ObjectNode reply =
                    Json.MAPPER.createObjectNode().put("jsonrpc", "2.0").putNull("id");
            reply.putObject("error").put("code", code).put("message", reason);
            return reply.toString();
        }
    }

    static Incoming read(byte[] bytes) {
        Invalid notJson = new Invalid(McpSchema.ErrorCodes.PARSE_ERROR, "not a JSON object");
        try {
            JsonNode json = Json.MAPPER.readTree(bytes);
            return json.isContainerNode() ? of(json) : notJson;
        } catch (IOException e) {
            return notJson;
        }
    }

    private static Incoming of(JsonNode json) {
        try {
            McpSchema.JSONRPCMessage message = McpSchema.deserializeJsonRpcMessage(Mcp.JSON, json.toString());
            if (message instanceof McpSchema.JSONRPCRequest request) {
                return new Request(request);
            }
            return message instanceof McpSchema.JSONRPCNotification notification
                    ? new Notification(notification)
                    : new Response();
        } catch (IOException | RuntimeException e) {
            return new Invalid(McpSchema.ErrorCodes.INVALID_REQUEST, "not a JSON-RPC message");
        }
    }
}
