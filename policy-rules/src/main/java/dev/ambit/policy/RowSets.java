package dev.ambit.policy;

import com.google.common.collect.Lists;
import dev.ambit.algebra.PolicyValue;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Combines and compares {@link RowCondition}s as sets of rows, by their form alone. */
final class RowSets {
    private RowSets() {}

    static RowCondition all(List<? extends RowCondition> parts) {
        List<RowCondition> flat =
                parts.stream().flatMap(part -> conjuncts(part).stream()).toList();
        return flat.contains(RowCondition.NEVER)
                ? RowCondition.NEVER
                : flat.isEmpty() ? RowCondition.ALWAYS : flat.size() == 1 ? flat.get(0) : new RowCondition.All(flat);
    }

    /**
     * The rows that are in any of the sets, written as one would by hand. What they share stands once, outside the {@code OR},
     * where it can use an index.
     *
     * <pre>{@code
     * sets:  tenant AND own,  tenant AND department,  tenant AND department and below
     * union: tenant AND (own OR department and below)
     * }</pre>
     */
    static RowCondition union(List<? extends RowCondition> sets) {
        List<RowCondition> widest = new ArrayList<>();
        for (RowCondition set : sets) {
            for (RowCondition way : set instanceof RowCondition.Any any ? any.parts() : List.of(set)) {
                if (!way.equals(RowCondition.NEVER) && widest.stream().noneMatch(other -> isWithin(way, other))) {
                    widest.removeIf(other -> isWithin(other, way));
                    widest.add(way);
                }
            }
        }
        if (widest.size() <= 1) {
            return widest.isEmpty() ? RowCondition.NEVER : widest.get(0);
        }
        Set<RowCondition> shared = new LinkedHashSet<>(conjuncts(widest.get(0)));
        widest.forEach(way -> shared.retainAll(conjuncts(way)));
        if (!shared.isEmpty()) {
            RowCondition common = all(List.copyOf(shared));
            return all(List.of(common, union(Lists.transform(widest, way -> given(common, way)))));
        } else if (widest.get(0) instanceof RowCondition.Via first
                && widest.stream().allMatch(way -> isSameWay(first, way))) {
            return first.to(union(Lists.transform(widest, way -> ((RowCondition.Via) way).rows())));
        }
        return new RowCondition.Any(List.copyOf(widest));
    }

    /** What is left to test of a condition on rows that are {@code known} to meet another. */
    static RowCondition given(RowCondition known, RowCondition condition) {
        return all(conjuncts(condition).stream()
                .filter(part -> !isWithin(known, part))
                .toList());
    }

    /** Whether every row of {@code inner} is surely one of {@code outer}. No two different texts of SQL are compared. */
    static boolean isWithin(RowCondition inner, RowCondition outer) {
        if (inner.equals(RowCondition.NEVER) || outer.equals(RowCondition.ALWAYS) || inner.equals(outer)) {
            return true;
        } else if (inner instanceof RowCondition.Any any) {
            return any.parts().stream().allMatch(part -> isWithin(part, outer));
        } else if (outer instanceof RowCondition.All all) {
            return all.parts().stream().allMatch(part -> isWithin(inner, part));
        } else if (inner instanceof RowCondition.All all
                && all.parts().stream().anyMatch(part -> isWithin(part, outer))) {
            return true;
        } else if (outer instanceof RowCondition.Any any) {
            return any.parts().stream().anyMatch(part -> isWithin(inner, part));
        } else if (inner instanceof RowCondition.InDepartments few
                && outer instanceof RowCondition.InDepartments many) {
            return few.column().equals(many.column()) && isWithin(few.departments(), many.departments());
        }
        return inner instanceof RowCondition.Via via
                && isSameWay(via, outer)
                && isWithin(via.rows(), ((RowCondition.Via) outer).rows());
    }

    private static boolean isWithin(PolicyValue few, PolicyValue many) {
        return Scope.valueOf(few.name()).compareTo(Scope.valueOf(many.name())) <= 0
                && Objects.equals(few.onlyRoles(), many.onlyRoles())
                && few.rolesLeftOut().equals(many.rolesLeftOut());
    }

    private static boolean isSameWay(RowCondition.Via via, RowCondition other) {
        return other instanceof RowCondition.Via second && via.to(second.rows()).equals(second);
    }

    private static List<RowCondition> conjuncts(RowCondition condition) {
        return condition instanceof RowCondition.All all
                ? all.parts()
                : condition.equals(RowCondition.ALWAYS) ? List.of() : List.of(condition);
    }
}
