package dev.ambit.internal.model;

import dev.ambit.algebra.Mask;
import dev.ambit.policy.ColumnMask;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Reads one entry under {@code tables}. */
final class TableLoader {
    private static final List<String> MASKS = List.of("full", "partial", "phone", "email", "redact", "hash", "null");
    private static final int MOST_KEPT = 1000;

    private TableLoader() {}

    static TableModel load(String name, Node table, boolean hasHashKey) {
        table.withKeys("rows", "only", "except", "columns");
        if (table.optional("only").isPresent() && table.optional("except").isPresent()) {
            throw table.error("\"only\" and \"except\" cannot stand together");
        }
        Map<String, ColumnMask> masks = new LinkedHashMap<>();
        table.section("columns").entries().forEach((column, node) -> masks.put(column, column(node, hasHashKey)));
        Node rows = table.optional("rows")
                .orElseThrow(() -> table.error("\"rows\" is missing")
                        .withHint("Write \"rows\": \"all\" if every caller may see every row."));
        return new TableModel(
                name,
                rows.is("all") ? null : rows(rows),
                table.optional("only").map(TableLoader::only).orElse(null),
                table.texts("except"),
                Collections.unmodifiableMap(masks));
    }

    private static List<String> only(Node only) {
        if (only.items().isEmpty()) {
            throw only.error("must name at least one column");
        }
        return only.texts();
    }

    private static TableModel.Rows rows(Node rows) {
        if (!rows.isObject() || rows.entries().isEmpty()) {
            throw rows.error("expected \"all\", or an object with deptColumn, userColumn, via or where");
        }
        rows.withKeys("deptColumn", "userColumn", "via", "where");
        return new TableModel.Rows(
                rows.text("deptColumn"),
                rows.text("userColumn"),
                rows.optional("via").map(TableLoader::via).orElse(null),
                rows.text("where"));
    }

    private static TableModel.Via via(Node via) {
        via.withKeys("column", "table", "key");
        return new TableModel.Via(
                via.required("column").text(),
                via.required("table").text(),
                via.required("key").text());
    }

    private static ColumnMask column(Node column, boolean hasHashKey) {
        column.withKeys("mask", "keepFirst", "keepLast", "clearFor", "displayOnly");
        Node mask = column.required("mask");
        String kind = mask.oneOf("mask", MASKS);
        if (kind.equals("hash") && !hasHashKey) {
            throw mask.error("the hash mask needs a \"hashKey\" at the top of the model");
        }
        Optional<Node> kept = column.optional("keepFirst").or(() -> column.optional("keepLast"));
        if (kept.isPresent() && !kind.equals("partial")) {
            throw kept.get().error("belongs to the partial mask only");
        }
        return new ColumnMask(mask(kind, column), Set.copyOf(column.texts("clearFor")), column.flag("displayOnly"));
    }

    private static Mask mask(String kind, Node column) {
        return switch (kind) {
            case "phone" -> Mask.Partial.PHONE;
            case "partial" -> new Mask.Partial(kept(column, "keepFirst"), kept(column, "keepLast"));
            default -> Mask.parse(kind);
        };
    }

    private static int kept(Node column, String key) {
        return (int) column.number(key, 0, 0, MOST_KEPT);
    }
}
