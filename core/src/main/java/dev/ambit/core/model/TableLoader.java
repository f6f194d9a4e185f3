package dev.ambit.core.model;

import dev.ambit.algebra.Mask;
import dev.ambit.policy.ColumnMask;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the entries under {@code tables}, and the named policies that they share. */
final class TableLoader {
    private static final List<String> MASKS =
            List.of("full", "partial", "phone", "email", "redact", "hash", "null", "year", "sql", "none");

    private static final List<String> MASK_KEYS = List.of(
            "mask", "keepFirst", "keepLast", "clearFor", "clearForOwner", "displayOnly", "expression", "lookup");
    private static final int MOST_KEPT = 1000;

    private final RowsLoader rows;
    private final Node maskPolicies;
    private final boolean hasHashKey;

    /** A named policy is checked even if no table uses it yet. */
    TableLoader(Node policies, List<String> always, boolean hasHashKey) {
        this.rows = new RowsLoader(policies.withKeys("rows", "masks").section("rows"), always);
        this.maskPolicies = policies.section("masks");
        this.hasHashKey = hasHashKey;

        maskPolicies.entries().values().forEach(policy -> mask(policy.withKeys(MASK_KEYS), ""));
    }

    static @Nullable Set<String> grantedTo(Node node) {
        return node.optional("grantedTo").map(TableLoader::roles).orElse(null);
    }

    /** The columns that tell the rows of a table or a view apart; none unless the model says. */
    static List<String> key(Node owner) {
        return owner.optional("key")
                .map(key -> key.isText() ? List.of(key.text()) : nonEmpty(key, "column"))
                .orElse(List.of());
    }

    static Set<String> roles(Node list) {
        return Set.copyOf(nonEmpty(list, "role"));
    }

    TableModel load(String name, Node table) {
        table.withKeys(
                "rows",
                "only",
                "except",
                "columns",
                "dimensions",
                "key",
                "grantedTo",
                "description",
                "synonyms",
                "relationships");
        if (table.optional("only").isPresent() && table.optional("except").isPresent()) {
            throw table.error("\"only\" and \"except\" cannot stand together");
        }
        Node written = table.optional("rows")
                .orElseThrow(() -> table.error("\"rows\" is missing")
                        .withHint("Write \"rows\": \"all\" if every caller may see every row."));
        TableModel.Rows read = rows.load(written);
        return new TableModel(
                name,
                read,
                table.optional("only").map(only -> nonEmpty(only, "column")).orElse(null),
                table.texts("except"),
                table.section("columns").map(column -> column(column, read.userColumn())),
                DimensionModel.readAll(table),
                key(table),
                grantedTo(table),
                Meaning.read(table),
                Relationship.readAll(table));
    }

    /** A table may add keys to a policy, but not replace them, which could loosen it unnoticed. */
    private static Node withPolicy(Node node, Node policies) {
        return node.optional("policy")
                .map(name -> node.plus(policies.required(
                        name.oneOf("policy", List.copyOf(policies.entries().keySet())))))
                .orElse(node);
    }

    private static List<String> nonEmpty(Node list, String what) {
        if (list.items().isEmpty()) {
            throw list.error("must name at least one " + what);
        }
        return list.texts();
    }

    private TableModel.Column column(Node written, @Nullable String userColumn) {
        Node column = withPolicy(
                written.withKeys(MASK_KEYS, "policy", "description", "synonyms", "reviewed", "grantedTo"),
                maskPolicies);
        boolean masked = column.entries().isEmpty() || MASK_KEYS.stream().anyMatch(column.entries()::containsKey);
        return new TableModel.Column(
                masked ? mask(column, userColumn) : null,
                masked,
                Meaning.read(column),
                column.flag("reviewed"),
                grantedTo(column));
    }

    /** Null for the mask "none". */
    private @Nullable ColumnMask mask(Node column, @Nullable String userColumn) {
        Node mask = column.required("mask");
        String kind = mask.oneOf("mask", MASKS);
        if (kind.equals("none")) {
            for (String key : MASK_KEYS) {
                if (!key.equals("mask") && column.optional(key).isPresent()) {
                    throw column.required(key).error("means nothing beside the mask \"none\"");
                }
            }
            return null;
        } else if (kind.equals("hash") && !hasHashKey) {
            throw mask.error("the hash mask needs a \"hashKey\" at the top of the model");
        }
        Optional<Node> kept = column.optional("keepFirst").or(() -> column.optional("keepLast"));
        if (kept.isPresent() && !kind.equals("partial")) {
            throw kept.get().error("belongs to the partial mask only");
        }
        if (column.optional("expression").isPresent() && !kind.equals("sql")) {
            throw column.required("expression").error("belongs to the sql mask only");
        }
        Mask function = switch (kind) {
            case "sql" -> new Mask.Sql(column.required("expression").lines());
            case "phone" -> Mask.Partial.PHONE;
            case "partial" -> new Mask.Partial(kept(column, "keepFirst"), kept(column, "keepLast"));
            default -> Mask.parse(kind);
        };
        return new ColumnMask(
                function,
                Set.copyOf(column.texts("clearFor")),
                column.flag("displayOnly"),
                owner(column, userColumn),
                lookupFor(column),
                null);
    }

    /** Null for everybody. */
    private static @Nullable Set<String> lookupFor(Node column) {
        Optional<Node> listed = column.optional("lookup").filter(lookup -> !lookup.isFlag());
        return listed.isPresent() ? roles(listed.get()) : column.flag("lookup") ? null : Set.of();
    }

    private static @Nullable String owner(Node column, @Nullable String userColumn) {
        Optional<Node> owner = column.optional("clearForOwner");
        if (owner.isPresent() && owner.get().isText()) {
            return owner.get().text();
        } else if (column.flag("clearForOwner") && userColumn == null) {
            throw column.required("clearForOwner")
                    .error("the table has no userColumn")
                    .withHint("Name the column that holds the owner's id in place of true.");
        }
        return column.flag("clearForOwner") ? userColumn : null;
    }

    private static int kept(Node column, String key) {
        return (int) column.number(key, 0, 0, MOST_KEPT);
    }
}
