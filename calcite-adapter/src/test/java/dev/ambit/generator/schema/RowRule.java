package dev.ambit.generator.schema;

import dev.ambit.testkit.random.Choices;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;

/**
 * A table's row policy, as the model spells it and as the documentation explains it.
 *
 * @param entry its keys under {@code rows}; none for {@code "all"}
 * @param tests of a row's values by column; the caller sees a row that passes all
 */
record RowRule(Map<String, Object> entry, List<Predicate<Map<String, String>>> tests) {
    static final RowRule ALL = new RowRule(Map.of(), List.of());
    static final Predicate<Map<String, String>> IS_OPEN = row -> "open".equals(row.get(Content.LABEL.name()));
    static final Predicate<Map<String, String>> IS_OWNED = row -> Viewer.ID.equals(row.get(Content.OWNER.name()));

    /** {@code parent} is null for the first table. */
    static RowRule random(Viewer viewer, TableDesign parent, Choices choices) {
        RowRule rule = ALL;
        if (parent != null && parent.rule().limitsRows() && !choices.oneIn(3)) {
            rule = rule.via(parent);
        }
        if (!rule.limitsRows() || choices.oneIn(4)) {
            rule = rule.byScope(viewer, choices);
        }
        return choices.oneIn(4) ? rule.where(choices) : rule;
    }

    boolean limitsRows() {
        return !tests.isEmpty();
    }

    boolean shows(Map<String, String> row) {
        return tests.stream().allMatch(test -> test.test(row));
    }

    private RowRule via(TableDesign parent) {
        Set<String> ids = parent.data().visibleIds();
        return with("via", new TreeMap<>(Map.of("column", "parent_id", "table", parent.name(), "key", "id")))
                .testing(row -> ids.contains(row.get(Content.PARENT.name())));
    }

    private RowRule byScope(Viewer viewer, Choices choices) {
        boolean overridden = choices.oneIn(5);
        String scope = overridden ? Viewer.limitedScope(choices) : viewer.scope();
        RowRule rule = overridden ? with("scopes", Map.of(Viewer.ROLE, scope)) : this;
        boolean byDepartment = !choices.oneIn(4);
        rule = byDepartment ? rule.with("deptColumn", Content.DEPARTMENT.name()) : rule;
        boolean byOwner = !byDepartment || scope.equals("SELF");
        rule = byOwner || choices.oneIn(2) ? rule.with("userColumn", Content.OWNER.name()) : rule;
        List<String> departments = viewer.departmentsUnder(scope);
        return scope.equals("ALL")
                ? rule
                : rule.testing(row -> (byOwner && IS_OWNED.test(row))
                        || (byDepartment && departments.contains(row.get(Content.DEPARTMENT.name()))));
    }

    private RowRule where(Choices choices) {
        return switch (choices.below(3)) {
            case 0 -> with("where", "label = 'open' OR owner_id = :id").testing(IS_OPEN.or(IS_OWNED));
            case 1 -> with("where", "upper(lower(upper(label))) = :clearance").testing(IS_OPEN);
            default ->
                with("where", "EXISTS (SELECT FROM open_labels WHERE word = label)")
                        .testing(IS_OPEN);
        };
    }

    private RowRule with(String key, Object value) {
        Map<String, Object> more = new TreeMap<>(entry);
        more.put(key, value);
        return new RowRule(more, tests);
    }

    RowRule testing(Predicate<Map<String, String>> test) {
        List<Predicate<Map<String, String>>> more = new ArrayList<>(tests);
        more.add(test);
        return new RowRule(entry, more);
    }
}
