package dev.ambit.rollout.importing;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.ambit.error.AmbitException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Collects what a file could add to a model, and what it could not. Nothing in it has met the source yet. */
final class Proposal {
    /** A model has no escape for this, so such text would put a secret from the environment before its callers. */
    private static final Pattern VARIABLE = Pattern.compile("\\$\\{\\w+}");

    private static final String READS_ENVIRONMENT = "a model would read its ${...} from the environment";

    private final JsonNode model;
    private final List<ModelAddition> additions = new ArrayList<>();
    private final Map<List<String>, JsonNode> taken = new HashMap<>();
    private final Set<Import.Omission> omissions = new LinkedHashSet<>();

    Proposal(JsonNode model) {
        this.model = model;
    }

    List<ModelAddition> additions() {
        return List.copyOf(additions);
    }

    List<Import.Omission> omissions() {
        return List.copyOf(omissions);
    }

    void omit(String what, String why) {
        omissions.add(new Import.Omission(what, why));
    }

    /** Lists each member of an object that is there and was not {@code read}. */
    void omitOthers(String subject, JsonNode owner, String... read) {
        owner.properties().stream()
                .filter(member ->
                        Members.isPresent(member.getValue()) && !List.of(read).contains(member.getKey()))
                .forEach(member -> omit(member.getKey() + " of " + subject, "a model has no place for it"));
    }

    /** What the work refuses is listed with its reason, and the import goes on. */
    void offer(String subject, Consumer<ModelAddition> work) {
        ModelAddition addition = new ModelAddition(subject);
        try {
            work.accept(addition);
            addition.entries().forEach(this::requireFree);
        } catch (AmbitException e) {
            omit(subject, e.reason());
            return;
        }
        if (!addition.entries().isEmpty()) {
            taken.putAll(addition.entries());
            additions.add(addition);
        }
    }

    /** The keys {@code description} and {@code synonyms}, as far as there is anything to put under them. */
    ObjectNode meaning(String subject, Optional<String> description, List<String> synonyms) {
        ObjectNode meaning = ModelAddition.object();
        description
                .filter(text -> isPlain("description of " + subject, text))
                .ifPresent(text -> meaning.put("description", text));
        List<String> plain = synonyms.stream()
                .filter(text -> !text.isBlank() && isPlain("a synonym of " + subject, text))
                .distinct()
                .toList();
        return plain.isEmpty() ? meaning : meaning.set("synonyms", ModelAddition.array(plain));
    }

    /** Offers each key by itself, since the model may have the one and lack the other. */
    void offerMeaning(String subject, ObjectNode meaning, String... owner) {
        meaning.properties().forEach(member -> {
            String[] place =
                    Stream.concat(Stream.of(owner), Stream.of(member.getKey())).toArray(String[]::new);
            if (!inModel(List.of(place)).equals(member.getValue())) {
                offer(member.getKey() + " of " + subject, addition -> addition.put(member.getValue(), place));
            }
        });
    }

    boolean modelHasMetric(String name) {
        return !inModel(List.of("metrics", name)).isMissingNode();
    }

    private boolean isPlain(String what, String text) {
        boolean isPlain = !VARIABLE.matcher(text).find();
        if (!isPlain) {
            omit(what, READS_ENVIRONMENT);
        }
        return isPlain;
    }

    private void requireFree(List<String> place, JsonNode value) {
        String name = String.join(".", place);
        if (VARIABLE.matcher(name + value).find()) {
            throw Members.refusal(READS_ENVIRONMENT);
        } else if (ModelAddition.accumulates(place, value)) {
            return;
        }
        if (!inModel(place).isMissingNode()) {
            throw Members.refusal("the model already defines " + name);
        } else if (!taken.getOrDefault(place, value).equals(value)) {
            throw Members.refusal("something else in the file became " + name);
        }
    }

    private JsonNode inModel(List<String> place) {
        JsonNode value = model;
        for (String key : place) {
            value = value.path(key);
        }
        return value;
    }
}
