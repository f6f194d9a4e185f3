package dev.ambit.policy;

import static java.util.stream.Collectors.toCollection;

import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.Defences;
import dev.ambit.algebra.Mask;
import dev.ambit.algebra.SourceTable;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.function.Predicate;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.jspecify.annotations.Nullable;

/**
 * The policies as they apply to one kind of caller: the union, cell for cell, of what each of their {@link RoleGroup}s gives.
 * All callers of a kind can share one plan. Thread-safe.
 *
 * <p>The rules, the notices and the reports all start from {@link #rowsOf} and {@link #column}. Only the plan check reads the
 * policies for itself, so that a mistake cannot pass twice.
 */
public final class Access {
    /**
     * All that a plan takes from a caller. Their id, departments and attributes are bound when it runs.
     *
     * @param groups at least one
     * @param everyMask whether masks apply even where they would be clear
     * @param view the name of the view that sees more, inside which this applies; else null
     */
    public record Kind(
            List<RoleGroup> groups,
            boolean everyMask,
            @Nullable String view) {
        /** A caller with these named roles, which act as one and all have this scope. */
        public Kind(Scope scope, Set<String> namedRoles) {
            this(List.of(new RoleGroup(scope, Maps.toMap(namedRoles, role -> scope), false, null)), false, null);
        }

        public Scope scope() {
            return Scope.widest(Lists.transform(groups, group -> group.scopeUnder(Map.of())));
        }

        public boolean hasLists() {
            return groups.stream().anyMatch(RoleGroup::hasLists);
        }

        /** Whether the caller has one of these roles. Null stands for everybody. */
        public boolean isAmong(@Nullable Set<String> roles) {
            return groups.stream().anyMatch(group -> group.isAmong(roles));
        }
    }

    private final Policies policies;
    private final Kind kind;
    private final List<GroupAccess> groups;
    private final ConcurrentMap<String, RowCondition> rows = new ConcurrentHashMap<>();
    private final ConcurrentMap<List<String>, ColumnAccess> columns = new ConcurrentHashMap<>();
    private final ConcurrentMap<String, SourceTable> exposed = new ConcurrentHashMap<>();

    Access(Policies policies, Kind kind) {
        this.policies = policies;
        this.kind = kind;
        ViewPolicy view = kind.view() == null ? null : policies.view(kind.view());
        List<Boolean> widenings = view == null || view.allRowsOf().isEmpty() ? List.of(false) : List.of(true, false);
        this.groups = kind.groups().stream()
                .flatMap(roles -> widenings.stream()
                        .map(widened -> new GroupAccess(policies, roles, view, kind.everyMask(), widened)))
                .toList();
    }

    public Policies policies() {
        return policies;
    }

    public Kind kind() {
        return kind;
    }

    public Defences defences() {
        return policies.defences();
    }

    /** The same rows, but no mask is clear. */
    public Access withEveryMask() {
        return policies.access(new Kind(kind.groups(), true, kind.view()));
    }

    /** What applies inside a view that sees more. Only the groups that are granted the view count there. */
    public Access inside(String view) {
        List<RoleGroup> granted = kind.groups().stream()
                .filter(group -> group.isAmong(policies.view(view).grantedTo()))
                .toList();
        if (granted.isEmpty()) {
            throw unknown(view);
        }
        return policies.access(new Kind(granted, kind.everyMask(), view));
    }

    /** Whether a table exists for this kind of caller. */
    public boolean sees(TablePolicy table) {
        return groups.stream().anyMatch(group -> group.sees(table));
    }

    /** The policy of a table in a plan. A table that has none is refused. */
    public TablePolicy policyOf(RelOptTable table) {
        TablePolicy policy = policies.table(table.getQualifiedName());
        if (policy == null || !sees(policy)) {
            throw unknown(TablePolicy.nameOf(table));
        }
        return policy;
    }

    /** The rows that this kind of caller sees. */
    public RowCondition rowsOf(TablePolicy table) {
        return rows.computeIfAbsent(
                table.name(), unused -> RowSets.union(Lists.transform(groups, group -> group.rowsOf(table))));
    }

    /**
     * How much of one of the stored columns this kind of caller sees. Each row shows the most that any group which gives that
     * row shows: the value, or else its mask, or else NULL.
     */
    public ColumnAccess column(TablePolicy table, String column) {
        return columns.computeIfAbsent(List.of(table.name(), column), unused -> unite(table, column));
    }

    private ColumnAccess unite(TablePolicy table, String column) {
        Set<ColumnAccess> kinds = new HashSet<>(Lists.transform(seeing(table), group -> group.column(table, column)));
        if (kinds.size() <= 1) {
            return kinds.stream().findAny().orElse(ColumnAccess.HIDDEN);
        }
        List<RowCondition> clear = new ArrayList<>();
        List<RowCondition> shown = new ArrayList<>();
        ColumnAccess.Masked masked = null;
        for (GroupAccess group : seeing(table)) {
            ColumnAccess own = group.column(table, column);
            RowCondition given = group.rowsOf(table);
            if (own instanceof ColumnAccess.Masked mask) {
                masked = mask;
                clear.add(RowSets.all(List.of(given, mask.clearWhere())));
                shown.add(given);
            } else if (own instanceof ColumnAccess.Clear) {
                clear.add(given);
                shown.add(given);
            }
        }
        RowCondition clearWhere = among(table, clear);
        if (clearWhere.equals(RowCondition.ALWAYS) && kinds.contains(ColumnAccess.CLEAR)) {
            return ColumnAccess.CLEAR;
        }
        return masked == null
                ? new ColumnAccess.Masked(new Mask.Null(), null, clearWhere, RowCondition.ALWAYS, false, false)
                : new ColumnAccess.Masked(
                        masked.mask(),
                        masked.expression(),
                        clearWhere,
                        among(table, shown),
                        masked.displayOnly(),
                        masked.forItsInputs());
    }

    /** Whether this kind of caller may use {@code MATCHES} on a column. */
    public boolean mayLookUp(TablePolicy table, String column) {
        return seeing(table).stream().anyMatch(group -> group.mayLookUp(table, column));
    }

    /** Those of the visible rows on which {@code MATCHES} can hold: the rows of the groups that allow it. */
    public RowCondition lookupRows(TablePolicy table, String column) {
        return among(
                table,
                groups.stream()
                        .filter(group -> group.mayLookUp(table, column))
                        .map(group -> group.rowsOf(table))
                        .toList());
    }

    /** Whether any of a table's columns is masked or hidden. */
    public boolean hidesValues(TablePolicy table) {
        return anyColumn(table, column -> !(column instanceof ColumnAccess.Clear));
    }

    /** Whether a mask that applies can fail, and so quote the value that it hides. */
    public boolean hasFailingMask(TablePolicy table) {
        return anyColumn(table, column -> column instanceof ColumnAccess.Masked masked && masked.canFail());
    }

    /** Whether the policy can keep any of a table's rows from this kind of caller. */
    public boolean limitsRows(TablePolicy table) {
        return !(rowsOf(table) instanceof RowCondition.Always);
    }

    /** Whether a scan can pass over rows that the caller must learn nothing of, by the policy or by a view's own conditions. */
    public boolean hidesRows(TablePolicy table) {
        return limitsRows(table) || table.computation().leavesRowsOut();
    }

    /**
     * The scopes to name when the caller is told why a table's rows are limited, without those that add nothing to the others.
     * ALL says that no scope limits them.
     */
    public Set<Scope> scopesBehind(TablePolicy table) {
        Set<Scope> scopes = groups.stream()
                .map(group -> group.scopeBehind(table))
                .collect(toCollection(() -> EnumSet.noneOf(Scope.class)));
        Scope widest = Scope.widest(scopes);
        scopes.removeIf(scope -> scope != widest && (widest == Scope.ALL || scope != Scope.SELF));
        return scopes;
    }

    /** A table of the source for the binder: without its hidden columns, and with the types that its masks give. */
    public SourceTable exposed(TablePolicy policy) {
        return exposed.computeIfAbsent(policy.name(), unused -> expose(policy));
    }

    private List<GroupAccess> seeing(TablePolicy table) {
        return groups.stream().filter(group -> group.sees(table)).toList();
    }

    /** The test that picks the rows of any of these sets from among the visible ones. */
    private RowCondition among(TablePolicy table, List<RowCondition> sets) {
        RowCondition union = RowSets.union(sets);
        boolean isAll = groups.stream()
                .allMatch(group -> sets.stream().anyMatch(set -> RowSets.isWithin(group.rowsOf(table), set)));
        return isAll ? RowCondition.ALWAYS : RowSets.given(rowsOf(table), union);
    }

    private boolean anyColumn(TablePolicy table, Predicate<ColumnAccess> test) {
        return table.stored().getRowType().getFieldNames().stream().anyMatch(name -> test.test(column(table, name)));
    }

    private SourceTable expose(TablePolicy policy) {
        List<String> names = new ArrayList<>();
        List<RelDataType> types = new ArrayList<>();
        Set<String> intact = new HashSet<>();
        for (RelDataTypeField field : policy.stored().getRowType().getFieldList()) {
            ColumnAccess column = column(policy, field.getName());
            if (!(column instanceof ColumnAccess.Hidden)) {
                names.add(field.getName());
                types.add(
                        column instanceof ColumnAccess.Masked masked ? masked.type(field.getType()) : field.getType());
            }
            if (column instanceof ColumnAccess.Clear) {
                intact.add(field.getName());
            }
        }
        return ((SourceTable) policy.stored()).reshaped(Algebra.rowType(names, types), intact);
    }

    private static AmbitException unknown(String table) {
        return new AmbitException(SqlState.UNKNOWN_TABLE, "relation \"" + table + "\" does not exist");
    }
}
