package dev.ambit.generator.schema;

import dev.ambit.generator.ValueKind;
import dev.ambit.testkit.random.Choices;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;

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

    static ColumnDesign random(Content content, Ground ground, Choices choices) {
        String collation = content.kind() == ValueKind.FOLDED
                ? FOLDING
                : content.kind() == ValueKind.TEXT && choices.oneIn(2) ? ground.collation() : "";
        return new ColumnDesign(content, Treatment.random(content, ground, choices), collation, choices.oneIn(5), "");
    }

    /** A column that is generated from this text. */
    ColumnDesign derive(Choices choices) {
        String name = content.name() + "_derived";
        Content text = new Content(name, ValueKind.TEXT, "text");
        Content number = new Content(name, ValueKind.INT, "int4");
        // Where the caller sees the result, it has to be the same in both twins.
        boolean showsEnds = (treatment.mask() == ColumnExposure.PHONE || treatment.mask() == ColumnExposure.EMAIL)
                && Collections.disjoint(treatment.entry().keySet(), List.of("grantedTo", "clearFor"));
        return switch (choices.below(6)) {
            case 0 -> generated(number, treatment.inherited(), "length(%)");
            case 1 ->
                generated(text, Treatment.masked(showsEnds ? treatment.mask() : ColumnExposure.FULL, text), "lower(%)");
            case 2 -> generated(number, Treatment.CLEAR.with("mask", "none"), "id + 0 * num_nulls(%)");
            default -> generated(text, treatment.inherited(), choices.of("right(%, 12)", "'(' || % || ')'"));
        };
    }

    String sqlName() {
        return '"' + content.name() + '"';
    }

    boolean isGenerated() {
        return !generatedAs.isEmpty();
    }

    String collatedType() {
        return content.type() + collateClause();
    }

    ValueKind kindSeen(List<ActingRoles> groups) {
        if (isTextFor(groups)) {
            return content.kind() == ValueKind.FOLDED ? ValueKind.FOLDED : ValueKind.TEXT;
        }
        return treatment.coverFor(groups) == ColumnExposure.LEADING_NUMBER ? ValueKind.INT : content.kind();
    }

    /**
     * What the caller sees, as an expression over the stored row. A mask keeps the column's collation.
     *
     * @param rowsWith the condition for the rows on which they have a sight of it
     */
    String seenAs(List<ActingRoles> groups, Function<Sight, String> rowsWith) {
        ColumnExposure cover = treatment.coverFor(groups);
        if (cover == ColumnExposure.CLEAR) {
            return sqlName();
        }
        boolean isText = isTextFor(groups);
        String clear = isText ? "(" + sqlName() + "::text COLLATE \"default\")" : sqlName() + "::" + content.type();
        String masked = "WHEN " + rowsWith.apply(Sight.MASK) + " THEN (" + cover.sql(clear) + ")";
        if (cover == ColumnExposure.LEADING_NUMBER && !isText) {
            return "CASE " + masked + " END";
        }
        return "(CASE WHEN " + rowsWith.apply(Sight.VALUE) + " THEN " + clear + " " + masked + "::"
                + (isText ? "text" : content.type()) + " END)" + collateClause();
    }

    /** Whether {@code MATCHES} finds the one value by the other. */
    boolean equates(String stored, String sought) {
        return content.kind() == ValueKind.FOLDED ? sought.equalsIgnoreCase(stored) : sought.equals(stored);
    }

    private boolean isTextFor(List<ActingRoles> groups) {
        ColumnExposure cover = treatment.coverFor(groups);
        return cover.givesText() || (cover == ColumnExposure.LEADING_NUMBER && treatment.isEverClear(groups));
    }

    private String collateClause() {
        return collation.isEmpty() ? "" : " COLLATE " + collation;
    }

    private ColumnDesign generated(Content derived, Treatment shown, String template) {
        return new ColumnDesign(derived, shown, "", false, template.replace("%", sqlName()));
    }
}
