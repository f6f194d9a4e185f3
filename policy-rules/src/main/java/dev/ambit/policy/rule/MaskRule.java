package dev.ambit.policy.rule;

import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.MaskFunction;
import dev.ambit.policy.Access;
import dev.ambit.policy.ColumnMask;
import dev.ambit.policy.TablePolicy;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.rex.RexNode;

/**
 * Turns a scan of a table as the caller sees it into one projection over the stored table, so that all of the caller's
 * SQL reads masked values and no mask reads another's result. It must run once on each scan.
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
        TablePolicy policy = access.policyOf(call.<TableScan>rel(0).getTable());
        return !policy.hidden().isEmpty()
                || policy.stored().getRowType().getFieldNames().stream()
                        .anyMatch(column -> access.maskOn(policy, column) != null);
    }

    @Override
    public void onMatch(RelOptRuleCall call) {
        TableScan exposed = call.rel(0);
        TablePolicy policy = access.policyOf(exposed.getTable());
        RelNode stored = Algebra.scan(exposed.getCluster(), policy.stored());
        List<String> storedNames = stored.getRowType().getFieldNames();
        List<RexNode> values = new ArrayList<>();
        for (RelDataTypeField field : exposed.getRowType().getFieldList()) {
            RexNode raw = Algebra.column(stored, storedNames.indexOf(field.getName()));
            ColumnMask mask = access.maskOn(policy, field.getName());
            RexNode value = mask == null ? raw : MaskFunction.call(raw, mask.mask(), field.getType());
            if (mask != null && mask.ownerColumn() != null && !access.kind().everyMask()) {
                value = MaskFunction.clearForOwner(
                        value, Algebra.column(stored, storedNames.indexOf(mask.ownerColumn())));
            }
            values.add(value);
        }
        call.transformTo(Algebra.project(stored, values, exposed.getRowType()));
    }
}
