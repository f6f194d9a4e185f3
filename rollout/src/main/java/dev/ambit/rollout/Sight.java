package dev.ambit.rollout;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.internal.engine.Engine;
import dev.ambit.internal.model.PolicyModel;
import dev.ambit.internal.model.TableModel;
import dev.ambit.internal.plan.Binding;
import dev.ambit.internal.plan.Plan;
import dev.ambit.internal.plan.Request;
import dev.ambit.internal.plan.VisibleTable;
import dev.ambit.policy.Access;
import dev.ambit.policy.Caller;
import dev.ambit.policy.ColumnMask;
import dev.ambit.policy.RowPolicy;
import dev.ambit.policy.Scope;
import dev.ambit.policy.TablePolicy;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * What one user sees of one table, in words.
 *
 * @param rows which rows; empty text if the table does not exist for them
 * @param why the roles and the scope behind that
 * @param columns for each column that exists for them, "clear" or how it is masked
 * @param basis the SQL and the values that choose the rows, which can change while the words stay
 */
record Sight(String sqlName, String rows, String why, Map<String, String> columns, String basis) {
    static final String CLEAR = "clear";
    static final Sight NOTHING = new Sight("", "", "it is not in the model", Map.of(), "");

    boolean exists() {
        return !rows.isEmpty();
    }

    /** By the model's name for each table and view. Empty for a user who is unknown or disabled. */
    static Map<String, Sight> allOf(Engine engine, String user) {
        Caller caller = callerOf(engine, user).orElse(null);
        if (caller == null) {
            return Map.of();
        }
        Reader reader =
                new Reader(engine.model().policy(), engine.planner().policies().accessOf(caller), caller);
        Map<List<String>, VisibleTable> visible =
                Maps.uniqueIndex(engine.tables(user), table -> List.of(table.schema(), table.name()));
        Map<String, Sight> sights = new LinkedHashMap<>();
        for (TablePolicy table : engine.planner().policies().tables()) {
            VisibleTable seen = visible.get(table.stored().getQualifiedName());
            sights.put(
                    table.name(),
                    seen == null
                            ? new Sight(
                                    "",
                                    "",
                                    "it is granted only to " + sorted(requireNonNull(table.grantedTo())),
                                    Map.of(),
                                    "")
                            : new Sight(
                                    seen.sqlName(),
                                    reader.rows(table),
                                    reader.why(table),
                                    columns(seen, column -> reader.mask(table, column.name())),
                                    basis(engine, caller, seen)));
        }
        engine.model().policy().semantics().views().forEach((name, view) -> {
            VisibleTable seen = visible.get(List.of(engine.model().policy().schema(), name));
            sights.put(
                    name,
                    seen == null
                            ? new Sight(
                                    "",
                                    "",
                                    "this view, or a table that it reads, is granted only to other roles",
                                    Map.of(),
                                    "")
                            : new Sight(
                                    seen.sqlName(),
                                    "those of " + view.sql().replaceAll("\\s+", " "),
                                    "it is a view, inside which each table's policy applies",
                                    columns(seen, column -> column.masked() ? "masked" : CLEAR),
                                    basis(engine, caller, seen)));
        });
        return sights;
    }

    /** Empty for a user who is unknown or disabled. */
    static Optional<Caller> callerOf(Engine engine, String user) {
        try {
            return Optional.of(engine.caller(user));
        } catch (AmbitException e) {
            if (e.sqlState().equals(SqlState.UNKNOWN_CALLER)) {
                return Optional.empty();
            }
            throw e;
        }
    }

    private static String basis(Engine engine, Caller caller, VisibleTable table) {
        try {
            Plan plan = engine.planner().plan(new Request("SELECT FROM " + table.sqlName(), false, 1), caller);
            return plan.sql()
                    + Lists.transform(
                            plan.bindings(),
                            binding -> ((Binding.Policy) binding).value().apply(caller));
        } catch (AmbitException e) {
            return e.reason();
        }
    }

    private static Map<String, String> columns(VisibleTable table, Function<VisibleTable.Column, String> state) {
        Map<String, String> columns = new LinkedHashMap<>();
        table.columns().forEach(column -> columns.put(column.name(), state.apply(column)));
        return columns;
    }

    private static String sorted(Collection<String> names) {
        return names.stream()
                .sorted(Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder()))
                .collect(joining(", "));
    }

    private record Reader(PolicyModel model, Access access, Caller caller) {
        String rows(TablePolicy table) {
            RowPolicy rows = table.rows();
            Scope scope = access.scopeOn(table);
            if (!access.limitsRows(table)) {
                return "all";
            } else if (rows == null || scope == Scope.NONE) {
                return "none";
            }
            List<String> parts = new ArrayList<>();
            if (scope != Scope.ALL && (rows.deptColumn() != null || rows.userColumn() != null)) {
                parts.add(inScope(rows, scope));
            }
            if (rows.via() != null && access.limitsRows(access.parentOf(rows.via()))) {
                parts.add(rows.via().column() + " leads to a row of "
                        + rows.via().table() + " (" + rows(access.parentOf(rows.via())) + ")");
            }
            Optional.ofNullable(requireNonNull(model.tables().get(table.name())).rows())
                    .map(TableModel.Rows::where)
                    .ifPresent(where -> parts.add("(" + where + ")"));
            return parts.contains("none") ? "none" : String.join(" and ", parts);
        }

        private String inScope(RowPolicy rows, Scope scope) {
            List<String> ways = new ArrayList<>();
            if (rows.userColumn() != null && (scope == Scope.SELF || rows.deptColumn() == null)) {
                ways.add(rows.userColumn() + " is their own id");
            }
            List<String> departments = caller.departments(scope, rows.rolesWithoutList());
            if (rows.deptColumn() != null && !departments.isEmpty()) {
                ways.add(rows.deptColumn() + " is one of " + sorted(departments));
            }
            return ways.isEmpty() ? "none" : ways.size() == 1 ? ways.get(0) : "(" + String.join(" or ", ways) + ")";
        }

        String why(TablePolicy table) {
            RowPolicy rows = table.rows();
            if (rows == null) {
                return "the model says \"all\"";
            } else if (caller.roles().isEmpty()) {
                return "they have no role";
            } else if (rows.via() != null && rows.deptColumn() == null && rows.userColumn() == null) {
                return "it follows " + rows.via().table();
            }
            Scope scope = access.scopeOn(table);
            List<String> reasons = new ArrayList<>();
            new TreeMap<>(caller.roles()).forEach((role, own) -> {
                if (rows.scopes().getOrDefault(role, own) == scope) {
                    reasons.add(role + " has the scope " + scope
                            + (rows.scopes().containsKey(role) ? " on this table" : ""));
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

        String mask(TablePolicy table, String column) {
            ColumnMask mask = access.maskOn(table, column);
            return mask == null
                    ? CLEAR
                    : "masked (" + mask.mask().spec()
                            + (mask.ownerColumn() == null
                                    ? ""
                                    : ", clear where " + mask.ownerColumn() + " is their own id")
                            + (mask.displayOnly() ? ", display only" : "") + ")";
        }
    }
}
