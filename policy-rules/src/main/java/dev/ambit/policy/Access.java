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

/** The policies as they apply to one kind of caller. All callers of a kind can share one plan. Thread-safe. */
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

        /** The widest scope, once these roles have these in place of their own. */
        public Scope scopeUnder(Map<String, Scope> overrides) {
            Scope widest = others;
            for (Map.Entry<String, Scope> role : namedRoles.entrySet()) {
                widest = Comparators.max(widest, overrides.getOrDefault(role.getKey(), role.getValue()));
            }
            return widest;
        }

        /** Null stands for everybody. */
        public boolean isAmong(@Nullable Set<String> roles) {
            return roles == null || !Collections.disjoint(roles, namedRoles.keySet());
        }
    }

    private static final ColumnMask WITHHELD = new ColumnMask(new Mask.Null(), Set.of(), false);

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

    /** The mask on a column; null if this kind of caller sees the real value in every row. */
    public @Nullable ColumnMask maskOn(TablePolicy table, String column) {
        return isWithheld(table, column) ? WITHHELD : ownMaskOn(table, column);
    }

    /** Whether a generated column is NULL for this kind of caller, since it would show what its inputs hide. */
    public boolean isWithheld(TablePolicy table, String column) {
        return table.isGeneratedFrom(column, input -> ownMaskOn(table, input) != null);
    }

    private @Nullable ColumnMask ownMaskOn(TablePolicy table, String column) {
        ColumnMask mask = table.masks().get(column);
        return mask != null && (kind.everyMask() || !kind.isAmong(mask.clearFor())) ? mask : null;
    }

    public Scope scopeOn(TablePolicy table) {
        return !sees(table)
                ? Scope.NONE
                : kind.scopeUnder(table.rows() == null ? Map.of() : table.rows().scopes());
    }

    /** The scope that explains a table's rows: that of the table which it follows, SELF if rows go only by owner, and ALL if they go by neither. */
    public Scope scopeBehind(TablePolicy table) {
        RowPolicy rows = table.rows();
        Scope scope = scopeOn(table);
        if (rows == null || rows.deptColumn() != null || scope == Scope.NONE) {
            return scope;
        } else if (rows.userColumn() != null) {
            return scope == Scope.ALL ? scope : Scope.SELF;
        }
        return rows.via() != null && limitsRows(parentOf(rows.via())) ? scopeBehind(parentOf(rows.via())) : Scope.ALL;
    }

    /** Whether the policy can keep any of a table's rows from this kind of caller. */
    public boolean limitsRows(TablePolicy table) {
        RowPolicy rows = table.rows();
        if (rows == null) {
            return !sees(table);
        }
        Scope scope = scopeOn(table);
        return scope == Scope.NONE
                || rows.where() != null
                || (scope != Scope.ALL && (rows.deptColumn() != null || rows.userColumn() != null))
                || (rows.via() != null && limitsRows(parentOf(rows.via())));
    }

    /** Whether a scan can pass over rows that the caller must learn nothing of, by the policy or by a view's own conditions. */
    public boolean hidesRows(TablePolicy table) {
        return limitsRows(table) || table.computation().leavesRowsOut();
    }

    public TablePolicy parentOf(RowPolicy.Via via) {
        return requireNonNull(policies.table(via.table()));
    }

    /** A table of the source for the binder: without its hidden columns, and with the types that its masks give. */
    public SourceTable exposed(TablePolicy policy) {
        return exposed.computeIfAbsent(policy.name(), unused -> expose(policy));
    }

    private SourceTable expose(TablePolicy policy) {
        List<String> names = new ArrayList<>();
        List<RelDataType> types = new ArrayList<>();
        Set<String> intact = new HashSet<>();
        for (RelDataTypeField field : policy.stored().getRowType().getFieldList()) {
            if (!policy.hidden().contains(field.getName())) {
                ColumnMask mask = maskOn(policy, field.getName());
                names.add(field.getName());
                types.add(
                        mask == null || mask.keepsType()
                                ? field.getType()
                                : SourceType.of(field.getType()).asText());
                if (mask == null) {
                    intact.add(field.getName());
                }
            }
        }
        return ((SourceTable) policy.stored()).reshaped(Algebra.rowType(names, types), intact);
    }
}
