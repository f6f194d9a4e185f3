package dev.ambit.policy.rollup;

import dev.ambit.algebra.Plans;
import dev.ambit.algebra.Trait;
import dev.ambit.policy.Access;
import dev.ambit.policy.ColumnAccess;
import java.util.List;
import org.apache.calcite.plan.RelOptCostImpl;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelOptRuleCall;
import org.apache.calcite.plan.hep.HepMatchOrder;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.plan.hep.HepRelVertex;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Answers an aggregate of metrics from a rollup, where that gives exactly the same rows.
 *
 * <pre>{@code
 * before: SELECT channel, sum(amount) FROM orders WHERE order_date >= '2027-01-01' GROUP BY 1
 * after:  SELECT channel, sum(subtotal) FROM monthly WHERE earliest >= '2027-01-01' GROUP BY 1
 * }</pre>
 *
 * <p>A rollup holds real values. So it is used only by a caller who sees all its keys, and all that the metric reads, as they are.
 */
public final class RollupRule extends RelOptRule {
    private final Rollup rollup;
    private final Access access;

    @SuppressWarnings("deprecation") // RelRule's configuration needs generated code.
    private RollupRule(Rollup rollup, Access access) {
        super(operand(Aggregate.class, any()), "RollupRule");
        this.rollup = rollup;
        this.access = access;
    }

    /** The very same plan if the rollup answers none of its aggregates. A view that sees more is left alone. */
    public static RelNode apply(RelNode node, Rollup rollup, Access access) {
        RelNode result = Plans.withChildren(node, child -> apply(child, rollup, access));
        if (!(result instanceof Aggregate aggregate) || !isMeasured(aggregate)) {
            return result;
        }
        HepProgram program = HepProgram.builder()
                .addMatchOrder(HepMatchOrder.TOP_DOWN)
                .addMatchLimit(1)
                .addRuleInstance(new RollupRule(rollup, access))
                .build();
        HepPlanner planner = new HepPlanner(program, null, /* noDag= */ true, null, RelOptCostImpl.FACTORY);
        planner.setRoot(aggregate);
        RelNode best = planner.findBestExp();
        return best instanceof Aggregate ? result : best;
    }

    public static boolean isMeasured(Aggregate aggregate) {
        return aggregate.getAggCallList().stream().anyMatch(call -> Trait.MEASURED.of(call.getAggregation()));
    }

    /** Whether the caller sees each of these stored columns of the base table as it is. */
    public static boolean areClear(ImmutableBitSet columns, Rollup rollup, Access access) {
        List<String> names = rollup.base().stored().getRowType().getFieldNames();
        return columns.asList().stream()
                .allMatch(column ->
                        access.column(rollup.base(), names.get(column)).equals(ColumnAccess.CLEAR));
    }

    @Override
    public boolean matches(RelOptRuleCall call) {
        return isMeasured(call.rel(0)) && areClear(rollup.keyColumns(), rollup, access);
    }

    @Override
    public void onMatch(RelOptRuleCall call) {
        Aggregate aggregate = (Aggregate) withoutVertices(call.rel(0));
        RollupRows.of(aggregate.getInput(), rollup)
                .flatMap(rows -> new Regrouping(
                                aggregate, rows, column -> areClear(ImmutableBitSet.of(column), rollup, access))
                        .result().stream())
                .findFirst()
                .ifPresent(call::transformTo);
    }

    /** The planner wraps each node. This rule looks any number of levels down. */
    private static RelNode withoutVertices(RelNode node) {
        return Plans.withInputs(
                node instanceof HepRelVertex vertex ? vertex.getCurrentRel() : node, RollupRule::withoutVertices);
    }
}
