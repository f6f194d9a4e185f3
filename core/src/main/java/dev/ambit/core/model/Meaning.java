package dev.ambit.core.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a table, a column, a metric or a term means, and what else people call it. */
public record Meaning(@Nullable String description, List<String> synonyms) {
    public static final Meaning NONE = new Meaning(null, List.of());

    static Meaning read(Node node) {
        return new Meaning(node.text("description"), node.texts("synonyms"));
    }

    /** With the database's comment, unless it has a description. */
    public Meaning orComment(@Nullable String comment) {
        return description == null ? new Meaning(comment, synonyms) : this;
    }
}
