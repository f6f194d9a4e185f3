package dev.ambit.core.model;

import java.util.List;

/** A table's or a view's {@code columns} hold the {@code keys} of another {@code table}. */
public record Relationship(List<String> columns, String table, List<String> keys) {
    static List<Relationship> readAll(Node owner) {
        return owner.items("relationships").stream().map(Relationship::read).toList();
    }

    private static Relationship read(Node node) {
        node.withKeys("column", "table", "key");
        Relationship read = new Relationship(
                node.required("column").textOrTexts(),
                node.required("table").text(),
                node.required("key").textOrTexts());
        if (read.columns.isEmpty() || read.columns.size() != read.keys.size()) {
            throw node.error("\"column\" and \"key\" must name equally many columns");
        }
        return read;
    }
}
