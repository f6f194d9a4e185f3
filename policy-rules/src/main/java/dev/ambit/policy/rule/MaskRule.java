package dev.ambit.policy.rule;

import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.Indexes;
import dev.ambit.algebra.Lookup;
import dev.ambit.algebra.OwnRows;
import dev.ambit.policy.Access;
import dev.ambit.policy.TablePolicy;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexNode;

/**
 * Replaces a scan of a table as the caller sees it with one projection over the stored table, which applies the masks
 * and leaves out the hidden columns. It must run once on each scan.
 *
 * <pre>{@code
 * before: SELECT id FROM customers WHERE email LIKE 'ann%'
 * after:  SELECT id FROM (SELECT id, MASK(email) AS email FROM customers) c WHERE email LIKE 'ann%'
 * }</pre>
 *
 * <p>All of the caller's SQL thus reads masked values. If only the output were masked, a filter, a join or a sort could
 * probe the real ones. With one projection for all columns, no mask reads another's result.
 */
public final class MaskRule extends RelOptRule {
    private final Access access;

    @SuppressWarnings("deprecation") // RelRule's configuration needs generated code, and this rule has no options.
    public MaskRule(Access access) {
        super(operand(TableScan.class, none()), "MaskRule");
        this.access = access;
    }

    @Override
    public boolean matches(RelOptRuleCall call) {
        RelOptTable table = call.<TableScan>rel(0).getTable();
        return access.hidesValues(access.policyOf(table))
                || !Lookup.allOf(table).isEmpty();
    }

    @Override
    public void onMatch(RelOptRuleCall call) {
        TableScan exposed = call.rel(0);
        TablePolicy policy = access.policyOf(exposed.getTable());
        RelNode stored = Indexes.noteUnseen(
                OwnRows.only(Algebra.scan(exposed.getCluster(), policy.stored()), OwnRows.areOnlyRead(exposed)),
                UnseenColumns.of(policy, access));
        List<RexNode> values = new ArrayList<>();
        for (RelDataTypeField field : exposed.getRowType().getFieldList()) {
            Lookup lookup = Lookup.at(exposed.getTable(), field.getIndex());
            CellValue value = new CellValue(new RowFilter(access, stored), field);
            values.add(
                    lookup == null
                            ? access.column(policy, field.getName()).match(value)
                            : value.found(lookup, access.lookupRows(policy, lookup.column())));
        }
        call.transformTo(Algebra.project(stored, values, exposed.getRowType()));
    }
}
