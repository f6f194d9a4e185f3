package dev.ambit.generator.schema;

import dev.ambit.generator.Choices;
import dev.ambit.generator.Kind;
import java.util.Map;

/**
 * A stored column.
 *
 * @param collation as SQL spells it; empty for the default
 * @param inDomain whether its type and collation come by way of a domain
 * @param generatedAs empty unless it is a generated column
 */
record Field(Content content, Treatment treatment, String collation, boolean inDomain, String generatedAs) {
    static final String FOLDING = "public.folding";

    Field(Content content, Treatment treatment) {
        this(content, treatment, "", false, "");
    }

    /** All collated text of a schema has the same collation, since two would conflict on visible rows. */
    static Field random(Content content, String textCollation, Choices choices) {
        String collation = content.kind() == Kind.FOLDED
                ? FOLDING
                : content.kind() == Kind.TEXT && choices.oneIn(2) ? textCollation : "";
        return new Field(content, Treatment.random(content, choices), collation, choices.oneIn(5), "");
    }

    /** A column that is generated from this text. */
    Field derive(Choices choices) {
        String name = content.name() + "_derived";
        Content text = new Content(name, Kind.TEXT, "text");
        Content number = new Content(name, Kind.INT, "int4");
        Treatment inherited = cover() == Cover.CLEAR ? Treatment.CLEAR : new Treatment(Cover.NULL, Map.of());
        return switch (choices.below(6)) {
            case 0 -> generated(number, inherited, "length(%)");
            case 1 ->
                generated(
                        text,
                        Treatment.masked(cover() == Cover.PHONE || cover() == Cover.EMAIL ? cover() : Cover.FULL),
                        "lower(%)");
            // Since the caller sees it, it has to be the same in both twins.
            case 2 -> generated(number, new Treatment(Cover.CLEAR, Map.of("mask", "none")), "id + 0 * num_nulls(%)");
            default -> generated(text, inherited, choices.of("right(%, 12)", "'(' || % || ')'"));
        };
    }

    String sqlName() {
        return '"' + content.name() + '"';
    }

    Cover cover() {
        return treatment.cover();
    }

    boolean isGenerated() {
        return !generatedAs.isEmpty();
    }

    String collatedType() {
        return content.type() + collateClause();
    }

    Kind kindSeen() {
        return cover().givesText() && content.kind() != Kind.FOLDED ? Kind.TEXT : content.kind();
    }

    /** What the caller sees, as an expression over the stored row. A mask keeps the column's collation. */
    String seenAs() {
        if (cover() == Cover.CLEAR) {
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

    private Field generated(Content derived, Treatment shown, String template) {
        return new Field(derived, shown, "", false, template.replace("%", sqlName()));
    }
}
