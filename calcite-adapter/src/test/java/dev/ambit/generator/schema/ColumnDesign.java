package dev.ambit.generator.schema;

import dev.ambit.generator.ValueKind;
import dev.ambit.testkit.random.Choices;
import java.util.Map;

/**
 * A stored column.
 *
 * @param collation as SQL spells it; empty for the default
 * @param inDomain whether its type and collation come by way of a domain
 * @param generatedAs empty unless it is a generated column
 */
record ColumnDesign(Content content, Treatment treatment, String collation, boolean inDomain, String generatedAs) {
    static final String FOLDING = "public.folding";

    ColumnDesign(Content content, Treatment treatment) {
        this(content, treatment, "", false, "");
    }

    /** All collated text of a schema has the same collation, since two would conflict on visible rows. */
    static ColumnDesign random(Content content, String textCollation, Choices choices) {
        String collation = content.kind() == ValueKind.FOLDED
                ? FOLDING
                : content.kind() == ValueKind.TEXT && choices.oneIn(2) ? textCollation : "";
        return new ColumnDesign(content, Treatment.random(content, choices), collation, choices.oneIn(5), "");
    }

    /** A column that is generated from this text. */
    ColumnDesign derive(Choices choices) {
        String name = content.name() + "_derived";
        Content text = new Content(name, ValueKind.TEXT, "text");
        Content number = new Content(name, ValueKind.INT, "int4");
        Treatment inherited =
                cover() == ColumnExposure.CLEAR ? Treatment.CLEAR : new Treatment(ColumnExposure.NULL, Map.of());
        return switch (choices.below(6)) {
            case 0 -> generated(number, inherited, "length(%)");
            case 1 ->
                generated(
                        text,
                        Treatment.masked(
                                cover() == ColumnExposure.PHONE || cover() == ColumnExposure.EMAIL
                                        ? cover()
                                        : ColumnExposure.FULL),
                        "lower(%)");
            // Since the caller sees it, it has to be the same in both twins.
            case 2 ->
                generated(number, new Treatment(ColumnExposure.CLEAR, Map.of("mask", "none")), "id + 0 * num_nulls(%)");
            default -> generated(text, inherited, choices.of("right(%, 12)", "'(' || % || ')'"));
        };
    }

    String sqlName() {
        return '"' + content.name() + '"';
    }

    ColumnExposure cover() {
        return treatment.cover();
    }

    boolean isGenerated() {
        return !generatedAs.isEmpty();
    }

    String collatedType() {
        return content.type() + collateClause();
    }

    ValueKind kindSeen() {
        return cover().givesText() && content.kind() != ValueKind.FOLDED ? ValueKind.TEXT : content.kind();
    }

    /** What the caller sees, as an expression over the stored row. A mask keeps the column's collation. */
    String seenAs() {
        if (cover() == ColumnExposure.CLEAR) {
            return sqlName();
        }
        String clear = cover().givesText()
                ? "(" + sqlName() + "::text COLLATE \"default\")"
                : sqlName() + "::" + content.type();
        String masked = cover().givesText() ? cover().sql(clear) : "NULL::" + content.type();
        String value = treatment.isClearForOwner()
                ? "CASE WHEN owner_id = " + Viewer.ID + " THEN " + clear + " ELSE " + masked + " END"
                : masked;
        return "(" + value + ")" + collateClause();
    }

    private String collateClause() {
        return collation.isEmpty() ? "" : " COLLATE " + collation;
    }

    private ColumnDesign generated(Content derived, Treatment shown, String template) {
        return new ColumnDesign(derived, shown, "", false, template.replace("%", sqlName()));
    }
}
