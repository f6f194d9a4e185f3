package dev.ambit.rollout;

import static java.util.stream.Collectors.joining;

import dev.ambit.policy.Access;
import dev.ambit.policy.Caller;
import dev.ambit.policy.ColumnAccess;
import dev.ambit.policy.RowCondition;
import dev.ambit.policy.RowPolicy;
import dev.ambit.policy.Scope;
import dev.ambit.policy.TablePolicy;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;

/** Says in words what one caller sees of a table, and why. */
record AccessWords(Access access, Caller caller) implements RowCondition.Cases<String>, ColumnAccess.Cases<String> {
    private static final String NONE = "none";

    /** Shorter ones first, which puts numbers in order. */
    static String sorted(Collection<String> names) {
        return names.stream()
                .sorted(Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder()))
                .collect(joining(", "));
    }

    String rows(TablePolicy table) {
        return access.rowsOf(table).match(this);
    }

    String column(TablePolicy table, String column) {
        return access.column(table, column).match(this);
    }

    String why(TablePolicy table) {
        RowPolicy rows = table.rows();
        if (rows.isOpen()) {
            return "the model says \"all\"";
        } else if (caller.roles().isEmpty()) {
            return "they have no role";
        } else if (!rows.isScoped() && !rows.vias().isEmpty()) {
            return "it follows "
                    + rows.vias().stream().map(RowCondition.Via::table).collect(joining(" and "));
        }
        Scope scope = access.scopeOn(table);
        List<String> reasons = new ArrayList<>();
        new TreeMap<>(caller.roles()).forEach((role, own) -> {
            if (rows.scopes().getOrDefault(role, own) == scope) {
                reasons.add(
                        role + " has the scope " + scope + (rows.scopes().containsKey(role) ? " on this table" : ""));
            }
            if (scope != Scope.ALL
                    && rows.deptColumn() != null
                    && caller.seats().byRole().containsKey(role)
                    && !rows.rolesWithoutList().contains(role)) {
                reasons.add(role + " has a list of departments");
            }
        });
        return String.join("; ", reasons);
    }

    @Override
    public String always() {
        return "all";
    }

    @Override
    public String never() {
        return NONE;
    }

    @Override
    public String all(RowCondition.All all) {
        List<String> parts = all.parts().stream().map(part -> part.match(this)).toList();
        return parts.contains(NONE) ? NONE : String.join(" and ", parts);
    }

    @Override
    public String any(RowCondition.Any any) {
        List<String> ways = any.parts().stream()
                .map(part -> part.match(this))
                .filter(way -> !way.equals(NONE))
                .toList();
        return ways.isEmpty() ? NONE : ways.size() == 1 ? ways.get(0) : "(" + String.join(" or ", ways) + ")";
    }

    @Override
    public String inDepartments(RowCondition.InDepartments condition) {
        List<String> departments = caller.departments(condition.scope(), condition.rolesLeftOut());
        return departments.isEmpty() ? NONE : condition.column() + " is one of " + sorted(departments);
    }

    @Override
    public String ownedBy(RowCondition.OwnedBy condition) {
        return condition.column() + " is their own id";
    }

    @Override
    public String via(RowCondition.Via condition) {
        return condition.column() + " leads to a row of " + condition.table() + " (" + rows(access.parentOf(condition))
                + ")";
    }

    @Override
    public String sql(RowCondition.Sql condition) {
        return "(" + condition.text() + ")";
    }

    @Override
    public String clear() {
        return TableAccess.CLEAR;
    }

    @Override
    public String hidden() {
        return "hidden";
    }

    @Override
    public String masked(ColumnAccess.Masked masked) {
        RowCondition clear = masked.clearWhere();
        return "masked (" + masked.mask().spec() + (clear == null ? "" : ", clear where " + clear.match(this))
                + (masked.displayOnly() ? ", display only" : "") + ")";
    }
}
