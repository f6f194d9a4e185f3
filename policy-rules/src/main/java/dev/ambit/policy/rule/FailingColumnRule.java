package dev.ambit.policy.rule;

import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.Lookup;
import dev.ambit.algebra.Operators;
import dev.ambit.policy.Access;
import dev.ambit.policy.ColumnAccess;
import dev.ambit.policy.TablePolicy;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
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
 *
 * <p>A mask in the model's own SQL and a lookup are marked too, if they can fail. So are the columns that {@link KeyedTables} keeps out of a fence.
 */
final class FailingColumnRule extends RelOptRule {
    private final Access access;
    private final KeyedTables keyed;

    @SuppressWarnings("deprecation") // RelRule's configuration needs generated code, and this rule has no options.
    FailingColumnRule(Access access, KeyedTables keyed) {
        super(operand(TableScan.class, none()), "FailingColumnRule");
        this.access = access;
        this.keyed = keyed;
    }

    @Override
    public boolean matches(RelOptRuleCall call) {
        TableScan scan = call.rel(0);
        return IntStream.range(0, Algebra.width(scan)).anyMatch(column -> canFail(scan, column));
    }

    @Override
    public void onMatch(RelOptRuleCall call) {
        TableScan scan = call.rel(0);
        List<RexNode> values = new ArrayList<>();
        for (RexNode column : Algebra.columns(scan)) {
            values.add(
                    canFail(scan, values.size())
                            ? Algebra.call(column.getType(), Operators.COMPUTED, List.of(column))
                            : column);
        }
        call.transformTo(Algebra.project(scan, values, scan.getRowType()));
    }

    private boolean canFail(TableScan scan, int column) {
        TablePolicy policy = access.policyOf(scan.getTable());
        Lookup lookup = Lookup.at(scan.getTable(), column);
        String name = lookup == null ? scan.getRowType().getFieldNames().get(column) : lookup.column();
        return keyed.keepsOut(policy, name)
                || (access.hidesRows(policy)
                        && policy.computation().failingColumns().contains(name))
                || (lookup == null
                        ? access.column(policy, name) instanceof ColumnAccess.Masked masked && masked.canFail()
                        : lookup.canFail());
    }
}
