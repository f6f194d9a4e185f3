package dev.ambit.agent.json;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Ascii;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** A JSON object from a client or a language model. Each complaint names the field. */
public record Fields(JsonNode json) {
    public static Fields parse(String text) {
        try {
            JsonNode json = Json.MAPPER.readTree(text.startsWith("\uFEFF") ? text.substring(1) : text);
            if (!json.isObject()) {
                throw wrong("expected a JSON object");
            }
            return new Fields(json);
        } catch (JsonProcessingException e) {
            throw wrong("not valid JSON"
                    + (e.getLocation() == null
                            ? ""
                            : " at character " + (e.getLocation().getCharOffset() + 1)));
        }
    }

    /** A field such as {@code user} is refused and not ignored, so that nobody believes that it had an effect. */
    public Fields only(String... known) {
        json.fieldNames().forEachRemaining(name -> {
            if (!List.of(known).contains(name)) {
                throw wrong("unknown field \"" + Ascii.truncate(name, 50, "…") + "\"")
                        .withHint("The fields are: " + String.join(", ", known) + ".");
            }
        });
        return this;
    }

    public String text(String name) {
        return optionalText(name).orElseThrow(() -> wrong("\"" + name + "\" is missing"));
    }

    public Optional<String> optionalText(String name) {
        return field(name, JsonNode::isTextual, "text").map(JsonNode::textValue);
    }

    /** Empty if the field is missing. */
    public List<String> texts(String name) {
        return field(
                        name,
                        list -> list.isArray() && list.valueStream().allMatch(JsonNode::isTextual),
                        "a list of texts")
                .stream()
                .flatMap(JsonNode::valueStream)
                .map(JsonNode::textValue)
                .toList();
    }

    public boolean flag(String name) {
        return field(name, JsonNode::isBoolean, "true or false")
                .map(JsonNode::booleanValue)
                .orElse(false);
    }

    /** Without fields if it is missing. */
    public Fields object(String name) {
        return new Fields(field(name, JsonNode::isObject, "an object").orElseGet(Json.MAPPER::createObjectNode));
    }

    public Optional<Long> count(String name) {
        return field(
                        name,
                        number -> number.isIntegralNumber() && number.canConvertToLong() && number.longValue() > 0,
                        "a whole number above 0")
                .map(JsonNode::longValue);
    }

    private Optional<JsonNode> field(String name, Predicate<JsonNode> fits, String expected) {
        if (json.hasNonNull(name) && !fits.test(json.get(name))) {
            throw wrong("\"" + name + "\" must be " + expected);
        }
        return json.hasNonNull(name) ? Optional.of(json.get(name)) : Optional.empty();
    }

    private static AmbitException wrong(String cause) {
        return new AmbitException(SqlState.BAD_ARGUMENT, cause);
    }
}
