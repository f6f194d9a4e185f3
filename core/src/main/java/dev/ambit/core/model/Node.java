package dev.ambit.core.model;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.ambit.algebra.Names;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A value in the model's file that knows its place, so that every complaint can name it. */
public final class Node {
    static final Pattern VARIABLE = Pattern.compile("\\$\\{([A-Za-z_][A-Za-z0-9_]*)}");

    private final JsonNode json;
    private final String place;
    private final Map<String, String> environment;

    Node(JsonNode json, String place, Map<String, String> environment) {
        this.json = json;
        this.place = place;
        this.environment = environment;
    }

    /** This object, provided that it has no other keys: a typo must never switch a protection off. */
    public Node withKeys(String... keys) {
        return withKeys(List.of(), keys);
    }

    Node withKeys(List<String> keys, String... more) {
        List<String> known = Stream.concat(keys.stream(), Stream.of(more)).toList();
        entries().forEach((key, value) -> {
            if (!known.contains(key)) {
                throw value.error("unknown key").withHint(suggestion(key, known));
            }
        });
        return this;
    }

    /** This object's members, in the file's order. */
    public Map<String, Node> entries() {
        expect(json.isObject(), "an object");
        Map<String, Node> entries = new LinkedHashMap<>();
        json.properties().forEach(entry -> entries.put(entry.getKey(), child(entry.getKey(), entry.getValue())));
        return entries;
    }

    /** Each of this object's members as {@code read} gives it, in the file's order. */
    public <T> Map<String, T> map(Function<Node, T> read) {
        Map<String, T> values = new LinkedHashMap<>();
        entries().forEach((key, value) -> values.put(key, read.apply(value)));
        return Collections.unmodifiableMap(values);
    }

    /** This object with the members of a named policy too. */
    Node plus(Node policy) {
        ObjectNode both = json.deepCopy();
        policy.json.properties().forEach(member -> {
            if (both.putIfAbsent(member.getKey(), member.getValue()) != null) {
                throw required(member.getKey()).error(policy.place + " sets this too");
            }
        });
        return new Node(both, place, environment);
    }

    /** This object without some members. */
    Node without(List<String> keys) {
        ObjectNode rest = json.deepCopy();
        return new Node(rest.without(keys), place, environment);
    }

    /** The items of a list that must not be empty. One text may stand for a list of itself. */
    List<Node> oneOrMore() {
        if (!isText() && items().isEmpty()) {
            throw error("must not be empty");
        }
        return isText() ? List.of(this) : items();
    }

    boolean isFlag() {
        return json.isBoolean();
    }

    /** Those of the list under {@code key}, if there is one. */
    public List<Node> items(String key) {
        return optional(key).map(Node::items).orElse(List.of());
    }

    public boolean isText() {
        return json.isTextual();
    }

    public boolean isNull() {
        return json.isNull();
    }

    List<String> textOrTexts() {
        return isText() ? List.of(text()) : texts();
    }

    /** Text, which may be written as a list of its lines. */
    public String lines() {
        return String.join("\n", textOrTexts());
    }

    public Optional<Node> optional(String key) {
        expect(json.isObject(), "an object");
        return Optional.ofNullable(json.get(key)).map(value -> child(key, value));
    }

    /** The value under {@code key}, or else that of an environment variable, unless it is empty. */
    public Optional<Node> optionalOrVariable(String key, String variable) {
        return optional(key)
                .or(() -> Optional.of(new Node(
                                com.fasterxml.jackson.databind.node.TextNode.valueOf("${" + variable + "}"),
                                variable,
                                environment))
                        .filter(unused ->
                                !environment.getOrDefault(variable, "").isBlank()));
    }

    public Node required(String key) {
        return optional(key).orElseThrow(() -> error("\"" + key + "\" is missing"));
    }

    /** The object under {@code key}, or an empty one in its place. */
    public Node section(String key) {
        return optional(key).orElseGet(() -> child(key, ((ObjectNode) json).objectNode()));
    }

    public List<Node> items() {
        expect(json.isArray(), "a list");
        return IntStream.range(0, json.size())
                .mapToObj(i -> new Node(json.get(i), place + "[" + i + "]", environment))
                .toList();
    }

    boolean isList() {
        return json.isArray();
    }

    boolean isObject() {
        return json.isObject();
    }

    public boolean is(String text) {
        return text.equals(json.textValue());
    }

    /** Text that may be empty, with each {@code ${NAME}} read from the environment. */
    public String anyText() {
        expect(json.isTextual(), "text");
        return VARIABLE.matcher(json.textValue()).replaceAll(match -> {
            String value = environment.get(match.group(1));
            if (value == null) {
                throw error("the environment variable " + match.group(1) + " is not set");
            }
            return Matcher.quoteReplacement(value);
        });
    }

    public String text() {
        String text = anyText();
        if (text.isBlank()) {
            throw error("must not be empty");
        }
        return text;
    }

    public @Nullable String text(String key) {
        return optional(key).map(Node::text).orElse(null);
    }

    public List<String> texts() {
        return items().stream().map(Node::text).toList();
    }

    public List<String> texts(String key) {
        return optional(key).map(Node::texts).orElse(List.of());
    }

    String oneOf(String what, List<String> choices) {
        String text = text();
        if (!choices.contains(text)) {
            throw error("unknown " + what + " \"" + text + "\"").withHint(suggestion(text, choices));
        }
        return text;
    }

    public URI httpUrl() {
        try {
            URI url = new URI(text());
            if (url.getHost() != null && ("http".equals(url.getScheme()) || "https".equals(url.getScheme()))) {
                return url;
            }
            throw error("not an http or https URL");
        } catch (URISyntaxException e) {
            throw error("not a URL: " + e.getReason());
        }
    }

    /** An id, which may be written as a whole number or as text. */
    String id() {
        expect(json.isIntegralNumber() || json.isTextual(), "a whole number or text");
        return json.isTextual() ? text() : json.asText();
    }

    public String scalar() {
        expect(json.isValueNode() && !json.isNull(), "text, a number, true or false");
        return json.isTextual() ? anyText() : json.asText();
    }

    public boolean flag(String key) {
        return optional(key).map(Node::flag).orElse(false);
    }

    public long number(String key, long otherwise, long least, long most) {
        return optional(key).map(node -> node.number(least, most)).orElse(otherwise);
    }

    public AmbitException error(String cause) {
        return new AmbitException(SqlState.BAD_MODEL, (place.isEmpty() ? "the model" : place) + ": " + cause);
    }

    private boolean flag() {
        expect(json.isBoolean(), "true or false");
        return json.booleanValue();
    }

    private long number(long least, long most) {
        expect(json.isNumber(), "a whole number");
        if (!json.canConvertToExactIntegral()
                || !json.canConvertToLong()
                || json.longValue() < least
                || json.longValue() > most) {
            throw error("must be a whole number from " + least + " to " + most + ", not " + json.asText());
        }
        return json.longValue();
    }

    private Node child(String key, JsonNode value) {
        return new Node(value, place.isEmpty() ? key : place + "." + key, environment);
    }

    /** Names what was found by its kind alone, since it may be a secret. */
    private void expect(boolean holds, String expected) {
        if (!holds) {
            String found = switch (json.getNodeType()) {
                case OBJECT -> "an object";
                case ARRAY -> "a list";
                case STRING -> "text";
                case NUMBER -> "a number";
                case BOOLEAN, NULL -> json.asText();
                default -> "nothing";
            };
            throw error("expected " + expected + ", found " + found);
        }
    }

    private static String suggestion(String name, List<String> known) {
        return Names.nearest(name, known)
                .map(nearest -> "Did you mean \"" + nearest + "\"?")
                .orElseGet(
                        () -> known.isEmpty() ? "None is defined." : "Use one of: " + String.join(", ", known) + ".");
    }
}
