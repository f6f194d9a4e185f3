package dev.ambit.rollout;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Maps;
import dev.ambit.algebra.Plans;
import dev.ambit.algebra.PolicyValue;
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
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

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
        String words = access.column(table, column).match(this);
        boolean isSought = !words.equals(TableAccess.CLEAR) && access.mayLookUp(table, column);
        RowCondition rows = isSought ? access.lookupRows(table, column) : RowCondition.ALWAYS;
        return words
                + (isSought ? ", with MATCHES" : "")
                + (rows.equals(RowCondition.ALWAYS) ? "" : " where " + rows.match(this));
    }

    String why(TablePolicy table) {
        return Stream.concat(
                        Stream.of(byRoles(table)),
                        table.rows().always().keySet().stream().map(name -> "always." + name + " holds for all"))
                .filter(reason -> !reason.isEmpty())
                .collect(joining("; "));
    }

    private String byRoles(TablePolicy table) {
        RowPolicy rows = table.rows();
        if (rows.isOpen()) {
            return "the model says \"all\"";
        } else if (caller.roles().isEmpty()) {
            return "they have no role";
        } else if (!rows.isScoped() && rows.parent() != null) {
            return "it follows " + rows.parent().table();
        }
        Scope scope = Scope.widest(Maps.transformEntries(caller.roles(), rows.scopes()::getOrDefault)
                .values());
        List<String> reasons = new ArrayList<>();
        new TreeMap<>(caller.roles()).forEach((role, own) -> {
            Scope here = rows.scopes().getOrDefault(role, own);
            boolean counts = access.policies().unitesRoles()
                    ? table.grantedTo() == null || table.grantedTo().contains(role)
                    : here == scope;
            if (counts) {
                reasons.add(
                        role + " has the scope " + here + (rows.scopes().containsKey(role) ? " on this table" : ""));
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
        List<String> departments = caller.departmentsFor(condition.departments());
        return departments.isEmpty() ? NONE : condition.column() + " is one of " + sorted(departments);
    }

    @Override
    public String ownedBy(RowCondition.OwnedBy condition) {
        return condition.column() + " is their own id";
    }

    @Override
    public String via(RowCondition.Via condition) {
        return condition.column() + " leads to a row of " + condition.table() + " ("
                + condition.rows().match(this) + ")";
    }

    @Override
    public String sql(RowCondition.Sql condition) {
        Set<String> roles = new TreeSet<>();
        Plans.forEachPartDeeply(condition.bound(), part -> {
            if (part instanceof PolicyValue value && value.onlyRoles() != null) {
                roles.addAll(value.onlyRoles());
            }
        });
        return "(" + condition.text() + ")" + (roles.isEmpty() ? "" : " as " + sorted(roles));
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
        return "masked (" + masked.mask().spec()
                + (masked.isEverClear() ? ", clear where " + masked.clearWhere().match(this) : "")
                + (masked.shownWhere().equals(RowCondition.ALWAYS)
                        ? ""
                        : ", NULL unless " + masked.shownWhere().match(this))
                + (masked.displayOnly() ? ", display only" : "") + ")";
    }
}
