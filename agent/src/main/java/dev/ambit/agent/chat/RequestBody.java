package dev.ambit.agent.chat;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.ambit.agent.json.Fields;
import dev.ambit.agent.json.Json;
import dev.ambit.agent.tools.Tool;
import dev.ambit.error.AmbitException;
import java.util.Set;

/** Writes a transcript as a request for a chat completion. */
final class RequestBody {
    private final ObjectNode constant = Json.MAPPER.createObjectNode();

    RequestBody(String model, String product) {
        constant.put("model", model)
                .put("stream", true)
                .putObject("stream_options")
                .put("include_usage", true);
        ArrayNode tools = constant.putArray("tools");
        for (Tool tool : Tool.values()) {
            tools.addObject()
                    .put("type", "function")
                    .set("function", Fields.parse(tool.declaration(product)).json());
        }
    }

    String of(Transcript transcript, Set<Adjustment> adjustments) {
        ObjectNode request = constant.deepCopy();
        ArrayNode messages = request.putArray("messages");
        add(messages, "system", transcript.system());
        boolean signed = !adjustments.contains(Adjustment.NO_EARLIER_SIGNATURES);
        transcript.earlier().forEach(passage -> add(messages, passage, adjustments, signed));
        add(messages, transcript.current(), adjustments, true);
        return request.toString();
    }

    private static void add(
            ArrayNode messages, Transcript.Passage passage, Set<Adjustment> adjustments, boolean signed) {
        add(messages, "user", passage.question());
        for (Turn.Round round : passage.rounds()) {
            ObjectNode reply = messages.addObject().put("role", "assistant");
            if (!round.text().isEmpty()) {
                reply.put("content", round.text());
            }
            if (adjustments.contains(Adjustment.ALWAYS_REASONING)
                    || (round.thinking() != null && !adjustments.contains(Adjustment.NO_REASONING))) {
                reply.put("reasoning_content", requireNonNullElse(round.thinking(), ""));
            }
            for (Turn.Call call : round.calls()) {
                ObjectNode wish = reply.withArrayProperty("tool_calls")
                        .addObject()
                        .put("id", call.id())
                        .put("type", "function");
                wish.putObject("function").put("name", call.tool()).put("arguments", asJson(call.arguments()));
                if (signed && call.signature() != null) {
                    wish.withObject("/extra_content/google").put("thought_signature", call.signature());
                }
                add(messages, "tool", call.output().text()).put("tool_call_id", call.id());
            }
        }
    }

    private static ObjectNode add(ArrayNode messages, String role, String content) {
        return messages.addObject().put("role", role).put("content", content);
    }

    /** Providers refuse a request that quotes broken arguments, even their own. */
    private static String asJson(String arguments) {
        try {
            return Fields.parse(arguments).json().toString();
        } catch (AmbitException e) {
            return "{}";
        }
    }
}
