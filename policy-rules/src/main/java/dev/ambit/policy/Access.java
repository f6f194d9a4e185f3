package dev.ambit.policy;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Comparators;
import com.google.common.collect.Maps;
import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.Mask;
import dev.ambit.algebra.SourceTable;
import dev.ambit.algebra.SourceType;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.jspecify.annotations.Nullable;

/**
 * The policies as they apply to one kind of caller. All callers of a kind can share one plan. Thread-safe.
 *
 * <p>This is the one place that gives scopes and roles their meaning. The rules, the notices and the reports all start from
 * {@link #rowsOf} and {@link #column}. Only the plan check reads the policies for itself, so that a mistake cannot pass twice.
 */
public final class Access {
    /**
     * All that a plan takes from a caller. Their id, departments and attributes are bound when it runs.
     *
     * @param others the widest scope among those of their roles that no policy names
     * @param namedRoles the rest of their roles
     * @param hasLists whether any of their roles has a list of departments
     * @param everyMask whether masks apply even where they would be clear
     */
    public record Kind(Scope others, Map<String, Scope> namedRoles, boolean hasLists, boolean everyMask) {
        /** A caller with these named roles, who has one scope through all of them. */
        public Kind(Scope scope, Set<String> namedRoles) {
            this(scope, Maps.toMap(namedRoles, role -> scope), false, false);
        }

        public Scope scope() {
            return scopeUnder(Map.of());
        }

        /** The caller's widest scope on a table that gives some roles another scope than their own. */
        public Scope scopeUnder(Map<String, Scope> overrides) {
            Scope widest = others;
            for (Map.Entry<String, Scope> role : namedRoles.entrySet()) {
                widest = Comparators.max(widest, overrides.getOrDefault(role.getKey(), role.getValue()));
            }
            return widest;
        }

        /** Whether the caller has one of these roles. Null stands for everybody. */
        public boolean isAmong(@Nullable Set<String> roles) {
            return roles == null || !Collections.disjoint(roles, namedRoles.keySet());
        }
    }

    private static final ColumnAccess WITHHELD = new ColumnAccess.Masked(new Mask.Null(), null, false, true);

    private final Policies policies;
    private final Kind kind;
    private final ConcurrentMap<String, SourceTable> exposed = new ConcurrentHashMap<>();

    Access(Policies policies, Kind kind) {
        this.policies = policies;
        this.kind = kind;
    }

    public Policies policies() {
        return policies;
    }

    public Kind kind() {
        return kind;
    }

    /** The same rows, but no mask is clear. */
    public Access withEveryMask() {
        return policies.access(new Kind(kind.others(), kind.namedRoles(), kind.hasLists(), true));
    }

    /** Whether a table exists for this kind of caller. */
    public boolean sees(TablePolicy table) {
        return kind.isAmong(table.grantedTo());
    }

    /** The policy of a table in a plan. A table that has none is refused. */
    public TablePolicy policyOf(RelOptTable table) {
        TablePolicy policy = policies.table(table.getQualifiedName());
        if (policy == null || !sees(policy)) {
            throw new AmbitException(
                    SqlState.UNKNOWN_TABLE, "relation \"" + TablePolicy.nameOf(table) + "\" does not exist");
        }
        return policy;
    }

    /** The rows that this kind of caller sees. */
    public RowCondition rowsOf(TablePolicy table) {
        RowPolicy rows = table.rows();
        Scope scope = scopeOn(table);
        if (rows.isOpen() && sees(table)) {
            return RowCondition.ALWAYS;
        } else if (scope == Scope.NONE) {
            return RowCondition.NEVER;
        }
        List<RowCondition> parts = new ArrayList<>();
        if (scope != Scope.ALL && rows.isScoped()) {
            parts.add(inScope(rows, scope));
        }
        for (RowCondition part : rows.required()) {
            // A parent that shows all its rows hides no child, not even one that has lost its parent.
            if (!(part instanceof RowCondition.Via via) || limitsRows(parentOf(via))) {
                parts.add(part);
            }
        }
        return parts.isEmpty() ? RowCondition.ALWAYS : new RowCondition.All(parts);
    }

    /** How much of one of the stored columns this kind of caller sees. */
    public ColumnAccess column(TablePolicy table, String column) {
        if (table.hidden().contains(column)) {
            return ColumnAccess.HIDDEN;
        } else if (table.isGeneratedFrom(column, input -> maskOn(table, input) != null)) {
            return WITHHELD;
        }
        ColumnMask mask = maskOn(table, column);
        if (mask == null) {
            return ColumnAccess.CLEAR;
        }
        String owner = kind.everyMask() ? null : mask.ownerColumn();
        return new ColumnAccess.Masked(
                mask.mask(), owner == null ? null : new RowCondition.OwnedBy(owner), mask.displayOnly(), false);
    }

    /** Whether any of a table's columns is masked or hidden. */
    public boolean hidesValues(TablePolicy table) {
        return !table.stored().getRowType().getFieldNames().stream()
                .allMatch(name -> column(table, name) instanceof ColumnAccess.Clear);
    }

    /** Whether the policy can keep any of a table's rows from this kind of caller. */
    public boolean limitsRows(TablePolicy table) {
        return !(rowsOf(table) instanceof RowCondition.Always);
    }

    /** Whether a scan can pass over rows that the caller must learn nothing of, by the policy or by a view's own conditions. */
    public boolean hidesRows(TablePolicy table) {
        return limitsRows(table) || table.computation().leavesRowsOut();
    }

    public Scope scopeOn(TablePolicy table) {
        return sees(table) ? kind.scopeUnder(table.rows().scopes()) : Scope.NONE;
    }

    /**
     * The scope to name when the caller is told why a table's rows are limited. It is SELF if rows go only by their
     * owner, the parent's scope if they only follow a parent, and ALL if no scope limits them.
     */
    public Scope scopeBehind(TablePolicy table) {
        RowPolicy rows = table.rows();
        Scope scope = scopeOn(table);
        if (rows.isOpen() || rows.deptColumn() != null || scope == Scope.NONE) {
            return scope;
        } else if (rows.userColumn() != null) {
            return scope == Scope.ALL ? scope : Scope.SELF;
        }
        return rows.vias().stream()
                .map(this::parentOf)
                .filter(this::limitsRows)
                .map(this::scopeBehind)
                .findFirst()
                .orElse(Scope.ALL);
    }

    public TablePolicy parentOf(RowCondition.Via via) {
        return requireNonNull(policies.table(via.table()));
    }

    /** A table of the source for the binder: without its hidden columns, and with the types that its masks give. */
    public SourceTable exposed(TablePolicy policy) {
        return exposed.computeIfAbsent(policy.name(), unused -> expose(policy));
    }

    /**
     * The rows that a scope reaches. SELF reaches the caller's own rows, and only those departments that a role lists.
     * A table with no department column goes by its owner column under any scope.
     */
    private RowCondition inScope(RowPolicy rows, Scope scope) {
        List<RowCondition> ways = new ArrayList<>();
        if (rows.userColumn() != null && (scope == Scope.SELF || rows.deptColumn() == null)) {
            ways.add(new RowCondition.OwnedBy(rows.userColumn()));
        }
        if (rows.deptColumn() != null && (scope != Scope.SELF || kind.hasLists())) {
            ways.add(new RowCondition.InDepartments(rows.deptColumn(), scope, rows.rolesWithoutList()));
        }
        return switch (ways.size()) {
            case 0 -> RowCondition.NEVER;
            case 1 -> ways.get(0);
            default -> new RowCondition.Any(ways);
        };
    }

    private @Nullable ColumnMask maskOn(TablePolicy table, String column) {
        ColumnMask mask = table.masks().get(column);
        return mask != null && (kind.everyMask() || !kind.isAmong(mask.clearFor())) ? mask : null;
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
                        column instanceof ColumnAccess.Masked masked && !masked.keepsType()
                                ? SourceType.of(field.getType()).asText()
                                : field.getType());
            }
            if (column instanceof ColumnAccess.Clear) {
                intact.add(field.getName());
            }
        }
        return ((SourceTable) policy.stored()).reshaped(Algebra.rowType(names, types), intact);
    }
}
