package dev.ambit.rollout.importing;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.ImmutableList;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Reads the members of an imported object. Both formats write null, or empty text, for what is not there. */
final class Members {
    private Members() {}

    static AmbitException refusal(String why) {
        return new AmbitException(SqlState.BAD_ARGUMENT, why);
    }

    static Optional<String> text(JsonNode owner, String key) {
        JsonNode value = owner.path(key);
        if (value.isContainerNode()) {
            throw refusal("\"" + key + "\" must be text");
        }
        return Optional.of(value.asText("").strip()).filter(text -> !text.isEmpty());
    }

    static String required(JsonNode owner, String key) {
        return text(owner, key).orElseThrow(() -> refusal("\"" + key + "\" is missing"));
    }

    /** One of a fixed set of words, in lower case. */
    static Optional<String> word(JsonNode owner, String key) {
        return text(owner, key).map(text -> text.toLowerCase(Locale.ROOT));
    }

    static List<JsonNode> list(JsonNode owner, String key) {
        if (owner.hasNonNull(key) && !owner.path(key).isArray()) {
            throw refusal("\"" + key + "\" must be a list");
        }
        return ImmutableList.copyOf(owner.path(key));
    }

    static List<String> texts(JsonNode owner, String key) {
        return list(owner, key).stream().map(item -> item.asText("")).toList();
    }

    /** The objects of a list by their names, in the file's order. */
    static Map<String, JsonNode> named(JsonNode owner, String key) {
        Map<String, JsonNode> named = new LinkedHashMap<>();
        for (JsonNode item : list(owner, key)) {
            String name = text(item, "name").orElseThrow(() -> refusal("an entry under \"" + key + "\" has no name"));
            if (named.put(name, item) != null) {
                throw refusal("two entries under \"" + key + "\" have the name " + name);
            }
        }
        return named;
    }

    /** The first of these that is there, for what has moved between the versions of a format. */
    static JsonNode either(JsonNode first, JsonNode second) {
        return isPresent(first) ? first : second;
    }

    static boolean isPresent(JsonNode value) {
        return value.isContainerNode() ? !value.isEmpty() : !value.asText("").isBlank();
    }
}
