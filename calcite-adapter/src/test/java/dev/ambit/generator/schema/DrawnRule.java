package dev.ambit.generator.schema;

import dev.ambit.testkit.random.Choices;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A table's row policy, as the model spells it and as the documentation explains it. */
final class DrawnRule {
    private final String table;
    private final Choices choices;
    private final Map<String, Object> own = new TreeMap<>();
    private final Map<String, Object> named = new TreeMap<>();

    /** Each gives its test of a row, or none where it hides nothing. */
    private final List<Function<Vantage, Optional<Predicate<StoredRow>>>> clauses = new ArrayList<>();

    /** It has no rule of its own yet, and is bound by these or exempt from them. */
    DrawnRule(String table, List<Always> always, Choices choices) {
        this.table = table;
        this.choices = choices;
        for (Always each : always) {
            if (choices.oneIn(4)) {
                write(Map.of("exempt", List.of(each.name())));
            } else {
                require(each.condition());
            }
        }
    }

    /** {@code parent} is null for the first table. */
    void limit(TableDesign parent) {
        boolean follows = parent != null && !parent.reach().rule().clauses.isEmpty() && !choices.oneIn(3);
        if (follows) {
            via(parent);
        }
        if (!follows || choices.oneIn(4)) {
            byScope();
        }
        if (choices.oneIn(2)) {
            for (ModelCondition condition :
                    choices.shuffled(ModelCondition.WIDE).subList(0, choices.oneIn(3) ? 1 : 2)) {
                write(Map.of("where", condition.sql()));
                require(condition);
            }
        }
    }

    boolean hidesNothing(Vantage vantage) {
        return tests(vantage).findAny().isEmpty();
    }

    boolean shows(Vantage vantage, StoredRow row) {
        return tests(vantage).allMatch(test -> test.test(row));
    }

    boolean failsAtMostOnce(Vantage vantage, StoredRow row) {
        return tests(vantage).filter(test -> !test.test(row)).count() <= 1;
    }

    /** The table's {@code rows}. */
    Object entry() {
        Map<String, Object> entry = new TreeMap<>(own);
        if (!named.isEmpty()) {
            entry.put("policy", List.copyOf(named.keySet()));
        }
        return entry.isEmpty() ? "all" : entry;
    }

    /** What it needs under {@code policies.rows}. */
    Map<String, Object> namedPolicies() {
        return named;
    }

    private Stream<Predicate<StoredRow>> tests(Vantage vantage) {
        return clauses.stream().flatMap(clause -> clause.apply(vantage).stream());
    }

    private void via(TableDesign parent) {
        write(Map.of("via", new TreeMap<>(Map.of("column", "parent_id", "table", parent.name(), "key", "id"))));
        clauses.add(vantage -> parent.reach().rule().hidesNothing(vantage)
                ? Optional.empty()
                : Optional.of(row -> parent.data().in(vantage.database()).stream()
                        .map(TableData.Row::stored)
                        .anyMatch(other -> row.holds(Content.PARENT, other.get(Content.ID))
                                && parent.reach().shows(vantage, other))));
    }

    private void byScope() {
        Map<String, String> scopes = choices.oneIn(5)
                ? Map.of(Role.anyName(choices), choices.oneIn(6) ? "ALL" : Role.limitedScope(choices))
                : Map.of();
        boolean hasDepartment = !choices.oneIn(4);
        boolean hasOwner = !hasDepartment || !choices.oneIn(4);
        Map<String, Object> keys = new TreeMap<>(scopes.isEmpty() ? Map.of() : Map.of("scopes", scopes));
        if (hasDepartment) {
            keys.put("deptColumn", Content.DEPARTMENT.name());
        }
        if (hasOwner) {
            keys.put("userColumn", Content.OWNER.name());
        }
        write(keys);
        List<BiPredicate<ActingRoles, StoredRow>> also = choices.oneIn(3) ? List.of() : choices.some(2, this::also);
        clauses.add(vantage -> {
            ActingRoles roles = vantage.roles();
            String scope = roles.scopeUnder(scopes);
            boolean byOwner = hasOwner && (!hasDepartment || scope.equals("SELF"));
            return scope.equals("ALL") || vantage.freed().contains(table)
                    ? Optional.empty()
                    : Optional.of(row -> (byOwner && row.isOwned())
                            || (hasDepartment && row.holdsAny(Content.DEPARTMENT, roles.departmentsUnder(scopes)))
                            || also.stream().anyMatch(test -> test.test(roles, row)));
        });
    }

    private BiPredicate<ActingRoles, StoredRow> also() {
        ModelCondition condition = choices.from(ModelCondition.NARROW);
        if (choices.oneIn(3)) {
            write(Map.of("also", List.of(condition.sql())));
            return condition.test();
        }
        String role = Role.anyName(choices);
        write(Map.of("also", List.of(new TreeMap<>(Map.of("where", condition.sql(), "roles", List.of(role))))));
        return condition.test().and((roles, row) -> roles.has(role));
    }

    private void require(ModelCondition condition) {
        clauses.add(vantage -> Optional.of(row -> condition.test().test(vantage.roles(), row)));
    }

    /** A key can stand only once in the table's own entry, so a second one goes into a named policy. */
    private void write(Map<String, Object> keys) {
        if (choices.oneIn(4) || !Collections.disjoint(own.keySet(), keys.keySet())) {
            named.put(table + " " + named.size(), keys);
        } else {
            own.putAll(keys);
        }
    }
}
