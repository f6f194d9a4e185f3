package dev.ambit.generator.schema;

import static java.util.stream.Collectors.toSet;

import dev.ambit.generator.ValueKind;
import dev.ambit.testkit.random.Choices;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * What the model says of a column, and what follows from that for the caller.
 *
 * @param entry its keys under {@code columns}
 * @param sight what some roles see of it, apart from the caller's own rows
 * @param mayLookUp whether {@code lookup} names any of some roles
 */
record Treatment(
        ColumnExposure mask,
        Map<String, Object> entry,
        Function<ActingRoles, Sight> sight,
        Predicate<ActingRoles> mayLookUp) {
    static final Treatment CLEAR = new Treatment(ColumnExposure.NULL, Map.of(), roles -> Sight.VALUE);
    static final Treatment HIDDEN = new Treatment(ColumnExposure.HIDDEN, Map.of(), roles -> Sight.NOTHING);

    Treatment {
        entry = new TreeMap<>(entry);
    }

    private Treatment(ColumnExposure mask, Map<String, Object> entry, Function<ActingRoles, Sight> sight) {
        this(mask, entry, sight, roles -> false);
    }

    static Treatment masked(ColumnExposure mask, Content content) {
        return new Treatment(mask, mask.entry(content), roles -> Sight.MASK);
    }

    static Treatment random(Content content, Ground ground, Choices choices) {
        if (!choices.oneIn(content.kind() == ValueKind.TEXT || content.kind() == ValueKind.FOLDED ? 2 : 3)) {
            return CLEAR;
        } else if (choices.oneIn(5)) {
            return choices.oneIn(2) ? HIDDEN : CLEAR.grantedTo(Role.anyName(choices));
        }
        ColumnExposure mask = choices.from(masksFor(content));
        Treatment treatment = masked(mask, content);
        // Where only some roles see text for a number, the column's type depends on how their rows lie within each
        // other's.
        boolean canDifferByRole = !ground.viewer().unitesRoles() || content.isText() || !mask.givesText();
        if (canDifferByRole && choices.oneIn(3)) {
            treatment = treatment.clearFor(Role.anyName(choices));
        }
        if (choices.oneIn(4)) {
            treatment = treatment.with("clearForOwner", Content.OWNER.name());
        }
        if (ground.canLookUp(content) && choices.oneIn(2)) {
            treatment = choices.oneIn(3)
                    ? treatment.lookedUp(true, roles -> true)
                    : treatment.lookedUpBy(choices.from(ground.viewer().roles()).name());
        }
        return choices.oneIn(3) ? treatment.grantedTo(Role.anyName(choices)) : treatment;
    }

    /** That of a column which is generated from this one, and has no mask of its own. */
    Treatment inherited() {
        return new Treatment(
                ColumnExposure.NULL, Map.of(), roles -> sight.apply(roles) == Sight.VALUE ? Sight.VALUE : Sight.MASK);
    }

    Treatment with(String key, Object value) {
        Map<String, Object> more = new TreeMap<>(entry);
        more.put(key, value);
        return new Treatment(mask, more, sight, mayLookUp);
    }

    /** What covers the column on those rows on which it is not clear. */
    ColumnExposure coverFor(List<ActingRoles> groups) {
        Set<Sight> sights = groups.stream().map(sight).collect(toSet());
        if (sights.contains(Sight.MASK)) {
            return mask;
        }
        return sights.size() > 1
                ? ColumnExposure.NULL
                : sights.contains(Sight.VALUE) ? ColumnExposure.CLEAR : ColumnExposure.HIDDEN;
    }

    boolean isEverClear(List<ActingRoles> groups) {
        return isClearForOwner() || groups.stream().map(sight).anyMatch(Sight.VALUE::equals);
    }

    /** The most that any of the groups which give a row sees of its cell. */
    Sight sightOf(StoredRow row, List<ActingRoles> giving) {
        Sight most = giving.stream().map(sight).max(Comparator.naturalOrder()).orElse(Sight.NOTHING);
        return most == Sight.MASK && isClearForOwner() && row.isOwned() ? Sight.VALUE : most;
    }

    boolean isLookedUpBy(List<ActingRoles> groups) {
        return groups.stream().anyMatch(roles -> mayLookUp.test(roles) && sight.apply(roles) != Sight.NOTHING);
    }

    private boolean isClearForOwner() {
        return entry.containsKey("clearForOwner");
    }

    private Treatment clearFor(String role) {
        return new Treatment(
                mask,
                with("clearFor", List.of(role)).entry,
                roles -> roles.has(role) ? Sight.VALUE : sight.apply(roles),
                mayLookUp);
    }

    private Treatment grantedTo(String role) {
        return new Treatment(
                mask,
                with("grantedTo", List.of(role)).entry,
                roles -> roles.has(role) ? sight.apply(roles) : Sight.NOTHING,
                mayLookUp);
    }

    private Treatment lookedUpBy(String role) {
        return lookedUp(List.of(role), roles -> roles.has(role));
    }

    private Treatment lookedUp(Object written, Predicate<ActingRoles> allowed) {
        return new Treatment(mask, with("lookup", written).entry, sight, allowed);
    }

    private static List<ColumnExposure> masksFor(Content content) {
        if (content.isText()) {
            return List.of(
                    ColumnExposure.NULL,
                    ColumnExposure.FULL,
                    ColumnExposure.HASH,
                    ColumnExposure.PHONE,
                    ColumnExposure.PHONE,
                    ColumnExposure.EMAIL,
                    ColumnExposure.EMAIL,
                    ColumnExposure.REDACT,
                    ColumnExposure.INITIAL,
                    // PostgreSQL cannot split text that ignores case.
                    content.kind() == ValueKind.FOLDED ? ColumnExposure.INITIAL : ColumnExposure.LEADING_NUMBER);
        }
        return switch (content.kind()) {
            case INT -> List.of(ColumnExposure.NULL, ColumnExposure.PHONE, ColumnExposure.CAPPED);
            case DATE, TIME ->
                List.of(ColumnExposure.NULL, ColumnExposure.FULL, ColumnExposure.YEAR, ColumnExposure.YEAR);
            default -> List.of(ColumnExposure.NULL, ColumnExposure.FULL);
        };
    }
}
