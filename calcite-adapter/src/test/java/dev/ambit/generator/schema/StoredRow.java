package dev.ambit.generator.schema;

import java.util.List;
import java.util.Map;

/** A row's values by column; null is NULL. */
record StoredRow(Map<String, String> values) {
    String get(Content content) {
        return values.get(content.name());
    }

    boolean holds(Content content, String value) {
        return value.equals(get(content));
    }

    boolean holdsAny(Content content, List<String> wanted) {
        return wanted.stream().anyMatch(value -> holds(content, value));
    }

    boolean isBelow(Content content, int bound) {
        return get(content) != null && Integer.parseInt(get(content)) < bound;
    }

    boolean isOpen() {
        return holds(Content.LABEL, "open");
    }

    boolean isOwned() {
        return holds(Content.OWNER, Viewer.ID);
    }
}
