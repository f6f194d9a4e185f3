package dev.ambit.core.model;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.ambit.error.AmbitException;
import java.util.List;

/** Merges the files under {@code include} into a model. Nothing may be defined twice, so their order does not matter. */
final class Includes {
    private static final List<String> KEYS =
            List.of("$schema", "tables", "views", "metrics", "terms", "examples", "policies", "roles", "users");

    private Includes() {}

    static JsonNode merge(ModelDocument own) {
        for (Node name : own.root().items("include")) {
            JsonNode json = ModelFile.read(own.beside(name));
            try {
                Node included = new Node(json, "", own.environment()).withKeys(KEYS);
                included.entries().forEach((key, section) -> add((ObjectNode) own.json(), key, section, json.get(key)));
            } catch (AmbitException e) {
                throw new AmbitException(e.sqlState(), name.text() + ": " + e.reason())
                        .withHint(e.hint().orElse(null));
            }
        }
        return own.json();
    }

    private static void add(ObjectNode model, String key, Node section, JsonNode json) {
        if (key.equals("$schema")) {
            return;
        }
        JsonNode present = model.get(key);
        if (present == null) {
            model.set(key, json);
        } else if (present instanceof ArrayNode list && json instanceof ArrayNode more) {
            list.addAll(more);
        } else if (present instanceof ObjectNode members) {
            section.entries().forEach((name, member) -> {
                if (key.equals("policies")) {
                    add(members, name, member, json.get(name));
                } else if (members.putIfAbsent(name, json.get(name)) != null) {
                    throw member.error("another file of the model defines this too");
                }
            });
        } else {
            throw section.error("another file of the model has another kind of value here");
        }
    }
}
