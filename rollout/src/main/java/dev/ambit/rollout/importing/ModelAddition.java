package dev.ambit.rollout.importing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.common.collect.Iterables;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Entries that are carried over together or not at all, such as a metric with all that it is computed from.
 *
 * @param subject what the imported file calls it
 * @param entries by their places in the model. A list adds to what is there, unless it is a key
 */
record ModelAddition(String subject, Map<List<String>, JsonNode> entries) {
    ModelAddition(String subject) {
        this(subject, new LinkedHashMap<>());
    }

    static ObjectNode object() {
        return JsonNodeFactory.instance.objectNode();
    }

    /** One name, or a list of several, as the model writes a key. */
    static JsonNode names(List<String> names) {
        return names.size() == 1 ? TextNode.valueOf(names.get(0)) : array(names);
    }

    static ArrayNode array(List<String> texts) {
        ArrayNode array = JsonNodeFactory.instance.arrayNode();
        texts.forEach(array::add);
        return array;
    }

    static boolean accumulates(List<String> place, JsonNode value) {
        return value.isArray() && !"key".equals(Iterables.getLast(place));
    }

    /** The file that holds them all. */
    static ObjectNode content(List<ModelAddition> additions) {
        ObjectNode content = object();
        additions.forEach(addition -> addition.entries.forEach((place, value) -> put(content, place, value)));
        return content;
    }

    void put(JsonNode value, String... place) {
        JsonNode present = entries.put(List.of(place), value);
        if (present != null && !present.equals(value)) {
            throw Members.refusal("two of its parts would be named " + String.join(".", place));
        }
    }

    private static void put(ObjectNode content, List<String> place, JsonNode value) {
        ObjectNode owner = content;
        for (String key : place.subList(0, place.size() - 1)) {
            owner = owner.withObjectProperty(key);
        }
        String key = Iterables.getLast(place);
        if (accumulates(place, value)) {
            ArrayNode list = owner.withArrayProperty(key);
            value.forEach(item -> {
                if (!Iterables.contains(list, item)) {
                    list.add(item);
                }
            });
        } else {
            owner.set(key, value);
        }
    }
}
