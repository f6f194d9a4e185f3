package dev.ambit.agent.chat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Puts a reply's tool calls together. OpenAI tells them apart by {@code index}, and Gemini by {@code id} alone. In a call's later
 * pieces the id and the name may be missing, repeated, or as with Qwen empty.
 */
final class CallPieces {
    private static final class Draft {
        private final int index;
        private final StringBuilder arguments = new StringBuilder();
        private String id = "";
        private String name = "";
        private @Nullable String signature;

        Draft(int index) {
            this.index = index;
        }
    }

    private final List<Draft> drafts = new ArrayList<>();

    void add(JsonNode piece) {
        String id = piece.path("id").asText("");
        String name = piece.at("/function/name").asText("");
        JsonNode given = piece.at("/function/arguments");
        String arguments = given.isObject() ? given.toString() : given.asText("");

        Draft draft = draftFor(piece.path("index").asInt(), id, name, arguments);
        draft.id = draft.id.isEmpty() ? id : draft.id;
        draft.name = draft.name.isEmpty() ? name : draft.name;
        draft.arguments.append(arguments);
        JsonNode signature = piece.at("/extra_content/google/thought_signature");
        if (signature.isTextual()) {
            draft.signature = signature.textValue();
        }
    }

    List<Completion.Wish> wishes() {
        return drafts.stream()
                .map(draft -> new Completion.Wish(
                        draft.id.isEmpty()
                                ? "call_" + UUID.randomUUID().toString().replace("-", "")
                                : draft.id,
                        draft.name,
                        draft.arguments.toString(),
                        draft.signature))
                .toList();
    }

    private Draft draftFor(int index, String id, String name, String arguments) {
        List<Draft> latestFirst = Lists.reverse(drafts).stream()
                .filter(each -> each.index == index)
                .toList();
        return latestFirst.stream()
                .filter(each -> !id.isEmpty() && each.id.equals(id))
                .findFirst()
                .or(() ->
                        latestFirst.stream().findFirst().filter(latest -> !beginsAnother(latest, id, name, arguments)))
                .orElseGet(() -> {
                    Draft added = new Draft(index);
                    drafts.add(added);
                    return added;
                });
    }

    private static boolean beginsAnother(Draft latest, String id, String name, String arguments) {
        return !name.isEmpty()
                && !latest.name.isEmpty()
                && (!id.isEmpty()
                        || (arguments.startsWith("{")
                                && latest.arguments.toString().endsWith("}")));
    }
}
