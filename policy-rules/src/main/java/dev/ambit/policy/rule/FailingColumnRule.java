package dev.ambit.policy.rule;

import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.Operators;
import dev.ambit.policy.Access;
import dev.ambit.policy.TablePolicy;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rex.RexNode;

/**
 * Marks the columns that the source computes in a way that can fail. It must run once on each scan.
 *
 * <pre>{@code
 * CREATE VIEW v AS SELECT id, body::int AS n FROM memo WHERE open
 * before: SELECT id FROM v WHERE n > 0
 * after:  SELECT id FROM (SELECT id, COMPUTED(n) AS n FROM v) v WHERE n > 0
 * }</pre>
 *
 * <p>The condition {@code n > 0} looks safe. But the source reads it as {@code body::int > 0}, and may try that on a
 * row that is not open, and quote it. The mark counts as a call that can fail, so the condition stays outside the
 * fence. It adds nothing to the SQL that is sent.
 */
final class FailingColumnRule extends RelOptRule {
    private final Access access;

    @SuppressWarnings("deprecation") // RelRule's configuration needs generated code, and this rule has no options.
    FailingColumnRule(Access access) {
        super(operand(TableScan.class, none()), "FailingColumnRule");
        this.access = access;
    }

    @Override
    public boolean matches(RelOptRuleCall call) {
        TableScan scan = call.rel(0);
        TablePolicy policy = access.policyOf(scan.getTable());
        return access.hidesRows(policy)
                && !Collections.disjoint(
                        policy.computation().failingColumns(), scan.getRowType().getFieldNames());
    }

    @Override
    public void onMatch(RelOptRuleCall call) {
        TableScan scan = call.rel(0);
        Set<String> failing = access.policyOf(scan.getTable()).computation().failingColumns();
        List<RexNode> values = new ArrayList<>();
        for (String name : scan.getRowType().getFieldNames()) {
            RexNode column = Algebra.column(scan, values.size());
            values.add(
                    failing.contains(name)
                            ? Algebra.call(column.getType(), Operators.COMPUTED, List.of(column))
                            : column);
        }
        call.transformTo(Algebra.project(scan, values, scan.getRowType()));
    }
}
