package dev.ambit.policy;

import static java.util.Objects.requireNonNull;

import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.SourceTable;
import dev.ambit.algebra.SourceType;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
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
     * @param clearingRoles those of their roles that any mask's {@code clearFor} names
     */
    public record Kind(Scope scope, Set<String> clearingRoles) {}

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

    /** The same rows, but no role clears a mask. */
    public Access withEveryMask() {
        return policies.access(new Kind(kind.scope(), Set.of()));
    }

    /** The policy of a table in a plan. A table that has none is refused. */
    public TablePolicy policyOf(RelOptTable table) {
        TablePolicy policy = policies.table(TablePolicy.nameOf(table));
        if (policy == null || !policy.stored().getQualifiedName().equals(table.getQualifiedName())) {
            throw new AmbitException(
                    SqlState.UNKNOWN_TABLE, "relation \"" + TablePolicy.nameOf(table) + "\" does not exist");
        }
        return policy;
    }

    /** The mask on a column; null if this kind of caller sees the real value. */
    public @Nullable ColumnMask maskOn(TablePolicy table, String column) {
        ColumnMask mask = table.masks().get(column);
        return mask != null && Collections.disjoint(mask.clearFor(), kind.clearingRoles()) ? mask : null;
    }

    /** Whether the policy can keep any of a table's rows from this kind of caller. */
    public boolean limitsRows(TablePolicy table) {
        RowPolicy rows = table.rows();
        if (rows == null) {
            return false;
        }
        return kind.scope() == Scope.NONE
                || rows.where() != null
                || (kind.scope() != Scope.ALL && (rows.deptColumn() != null || rows.userColumn() != null))
                || (rows.via() != null && limitsRows(parentOf(rows.via())));
    }

    public TablePolicy parentOf(RowPolicy.Via via) {
        return requireNonNull(policies.table(via.table()));
    }

    /** A table of the source for the binder: without its hidden columns, and with the types that its masks give. */
    public @Nullable SourceTable exposed(String name) {
        TablePolicy policy = policies.table(name);
        return policy == null ? null : exposed.computeIfAbsent(name, unused -> expose(policy));
    }

    private SourceTable expose(TablePolicy policy) {
        List<String> names = new ArrayList<>();
        List<RelDataType> types = new ArrayList<>();
        Set<String> intact = new HashSet<>();
        for (RelDataTypeField field : policy.stored().getRowType().getFieldList()) {
            if (!policy.hidden().contains(field.getName())) {
                ColumnMask mask = maskOn(policy, field.getName());
                names.add(field.getName());
                types.add(mask == null || mask.keepsType() ? field.getType() : SourceType.TEXT);
                if (mask == null) {
                    intact.add(field.getName());
                }
            }
        }
        return ((SourceTable) policy.stored()).reshaped(Algebra.rowType(names, types), intact);
    }
}
