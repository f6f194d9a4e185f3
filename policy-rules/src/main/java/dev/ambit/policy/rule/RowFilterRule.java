package dev.ambit.policy.rule;

import dev.ambit.algebra.Barrier;
import dev.ambit.policy.Access;
import dev.ambit.policy.TablePolicy;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.TableScan;

/**
 * Puts a table's row policy directly on its scan, where it reads raw values. It must run once on each scan.
 *
 * <pre>{@code
 * before: SELECT sum(amount) FROM orders
 * after:  SELECT sum(amount) FROM orders WHERE dept_id = ANY (:departments)
 * }</pre>
 *
 * <p>A filter anywhere higher would come too late: an aggregate, a limit or an outer join would have seen the hidden
 * rows.
 *
 * <p>A view of the source gets a filter even if the policy allows all its rows. That filter is {@code TRUE}, and stands
 * for the view's own conditions, so that the barrier guards the rows which they leave out.
 */
public final class RowFilterRule extends RelOptRule {
    private final Access access;

    @SuppressWarnings("deprecation") // RelRule's configuration needs generated code, and this rule has no options.
    public RowFilterRule(Access access) {
        super(operand(TableScan.class, none()), "RowFilterRule");
        this.access = access;
    }

    @Override
    public boolean matches(RelOptRuleCall call) {
        return access.hidesRows(access.policyOf(call.<TableScan>rel(0).getTable()));
    }

    @Override
    public void onMatch(RelOptRuleCall call) {
        TableScan scan = call.rel(0);
        TablePolicy policy = access.policyOf(scan.getTable());
        RelNode rows = new RowFilter(access, scan).keeping(access.rowsOf(policy));
        call.transformTo(
                switch (policy.fencing()) {
                    case AS_NEEDED -> rows;
                    case AT_SCAN -> new Barrier(rows);
                    case AT_SCAN_WITHOUT_STATISTICS -> new Barrier(rows, true);
                });
    }
}
