package dev.ambit.core.model;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Iterables;
import dev.ambit.error.AmbitException;
import java.util.List;

/**
 * Merges the files under {@code include} into a model. Nothing may be defined twice, so their order does not matter. One file holds
 * all of a table's policy, and any other may add to its meaning.
 */
public final class Includes {
    private static final List<String> KEYS = List.of(
            "$schema", "tables", "views", "metrics", "rollups", "terms", "examples", "policies", "roles", "users");

    // Any other key counts as policy, so that a new one is refused here until somebody has thought about it.
    private static final List<String> TABLE_MEANING =
            List.of("description", "synonyms", "key", "relationships", "dimensions", "columns");
    private static final List<String> COLUMN_MEANING = List.of("description", "synonyms");

    private static final String TWICE = "another file of the model defines this too";
    private static final String OTHER_KIND = "another file of the model has another kind of value here";

    private Includes() {}

    /** The model as it would be if it included one more file with this content. */
    public static ModelDocument with(ModelDocument model, JsonNode content) {
        ModelDocument both =
                new ModelDocument(model.file(), model.json().deepCopy(), model.environment(), model.lock());
        include(both, content.deepCopy());
        return both;
    }

    static JsonNode merge(ModelDocument own) {
        for (Node name : own.root().items("include")) {
            JsonNode json = ModelFile.read(own.beside(name));
            try {
                include(own, json);
            } catch (AmbitException e) {
                throw new AmbitException(e.sqlState(), name.text() + ": " + e.reason())
                        .withHint(e.hint().orElse(null));
            }
        }
        return own.json();
    }

    private static void include(ModelDocument model, JsonNode json) {
        new Node(json, "", model.environment())
                .withKeys(KEYS)
                .entries()
                .forEach((key, section) -> add((ObjectNode) model.json(), key, section, json.get(key)));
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
                } else if (key.equals("tables") && members.get(name) instanceof ObjectNode table) {
                    addToTable(table, member, json.get(name));
                } else {
                    addNew(members, name, member, json.get(name));
                }
            });
        } else {
            throw section.error(OTHER_KIND);
        }
    }

    private static void addNew(ObjectNode members, String name, Node member, JsonNode json) {
        if (members.putIfAbsent(name, json) != null) {
            throw member.error(TWICE);
        }
    }

    private static void addToTable(ObjectNode table, Node entry, JsonNode json) {
        if (hasPolicy(table) && hasPolicy(json)) {
            throw entry.error(TWICE)
                    .withHint("A second file may add only " + String.join(", ", TABLE_MEANING)
                            + ", and to a column only its description and synonyms.");
        }
        entry.entries().forEach((key, value) -> {
            JsonNode added = json.get(key);
            if (key.equals("columns") && table.get(key) instanceof ObjectNode columns) {
                value.entries().forEach((name, column) -> addToColumn(columns, name, column, added.get(name)));
            } else if (key.equals("dimensions") && table.get(key) instanceof ObjectNode dimensions) {
                value.entries().forEach((name, dimension) -> addNew(dimensions, name, dimension, added.get(name)));
            } else {
                addValue(table, key, value, added);
            }
        });
    }

    private static void addToColumn(ObjectNode columns, String name, Node entry, JsonNode json) {
        if (!(columns.get(name) instanceof ObjectNode column)) {
            addNew(columns, name, entry, json);
        } else if (column.isEmpty() || entry.entries().isEmpty()) {
            // An empty entry is a mask that somebody forgot to name. With a description it would pass for a clear
            // column.
            throw entry.error("one file of the model has an empty entry here, so \"mask\" is missing");
        } else {
            entry.entries().forEach((key, value) -> addValue(column, key, value, json.get(key)));
        }
    }

    private static void addValue(ObjectNode owner, String key, Node value, JsonNode json) {
        JsonNode present = owner.putIfAbsent(key, json);
        if (present == null || present.equals(json)) {
            return;
        }
        if (!key.equals("synonyms") && !key.equals("relationships")) {
            throw value.error(TWICE);
        }
        if (!(present instanceof ArrayNode list) || !json.isArray()) {
            throw value.error(OTHER_KIND);
        }
        json.forEach(item -> {
            if (!Iterables.contains(list, item)) {
                list.add(item);
            }
        });
    }

    private static boolean hasPolicy(JsonNode table) {
        return hasOtherKeys(table, TABLE_MEANING)
                || Iterables.any(table.path("columns"), column -> hasOtherKeys(column, COLUMN_MEANING));
    }

    private static boolean hasOtherKeys(JsonNode json, List<String> keys) {
        return json.properties().stream().anyMatch(member -> !keys.contains(member.getKey()));
    }
}
