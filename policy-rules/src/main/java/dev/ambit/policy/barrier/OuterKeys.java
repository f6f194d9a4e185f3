package dev.ambit.policy.barrier;

import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.Barrier;
import dev.ambit.algebra.Operators;
import dev.ambit.algebra.OuterReference;
import dev.ambit.algebra.Plans;
import dev.ambit.algebra.Rows;
import dev.ambit.algebra.Trait;
import dev.ambit.policy.hazard.Hazards;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.logical.LogicalCorrelate;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * In a correlated subquery, first computes the values that can fail and that it looks its rows up by.
 *
 * <pre>{@code
 * before: (SELECT sum(amount) FROM orders WHERE <policy> AND order_date = current_date - d.n)
 * after:  (SELECT sum(amount) FROM (SELECT current_date - d.n AS day OFFSET '0') k,
 *                                  LATERAL (SELECT amount FROM orders WHERE <policy> AND order_date = k.day) o)
 * }</pre>
 *
 * <p>Without this the condition stays outside the fence, and every visible order is read for each outer row. The source
 * cannot start the lateral side before it has the row of {@code k}, so no order decides whether that fails, and
 * {@code k.day} is a plain value that is safe to compare. The fences are placed and checked afterwards, as for a lateral
 * join of the caller's.
 *
 * <p>The value is still computed only when the subquery runs, so a {@code CASE} around that guards it as before. The
 * source would compute it at the same moment, as the key of its index.
 */
final class OuterKeys {
    private final Hazards hazards;
    private final Selectivity selectivity;

    private OuterKeys(Hazards hazards) {
        this.hazards = hazards;
        this.selectivity = new Selectivity(hazards);
    }

    static RelNode apply(RelNode plan, Hazards hazards) {
        return new OuterKeys(hazards).rewrite(plan, false);
    }

    /** @param mayHash whether this is in an {@code EXISTS} for many outer rows, where a hash on an equality beats lookups */
    private RelNode rewrite(RelNode node, boolean mayHash) {
        if (Operators.isPolicyFilter(node) || !hazards.canFail(node)) {
            return node;
        } else if (JoinGroup.startsAt(node)) {
            JoinGroup joinGroup = JoinGroup.of(node, List.of());
            List<RexNode> keys = keys(joinGroup, mayHash);
            if (!keys.isEmpty()) {
                return afterComputing(keys, joinGroup);
            }
        }
        boolean filtersMany = node instanceof Filter && hazards.isExposed(node.getInput(0));
        return Plans.withExpressions(
                Plans.withInputs(node, input -> rewrite(input, mayHash)),
                expression -> inSubqueries(expression, filtersMany));
    }

    private RexNode inSubqueries(RexNode expression, boolean filtersMany) {
        RexNode result = Plans.withOperands(expression, operand -> inSubqueries(operand, filtersMany));
        return result instanceof RexSubQuery subquery && hazards.canFail(subquery.rel)
                ? subquery.clone(rewrite(subquery.rel, filtersMany && subquery.isA(SqlKind.EXISTS)))
                : result;
    }

    private List<RexNode> keys(JoinGroup joinGroup, boolean mayHash) {
        List<RexNode> keys = new ArrayList<>();
        for (RexNode conjunct : joinGroup.conjuncts()) {
            List<RexNode> own = KeyComparison.of(conjunct, joinGroup, selectivity)
                    .map(KeyComparison::keys)
                    .filter(all -> all.stream().allMatch(OuterKeys::readsNoColumn))
                    .orElse(List.of());
            boolean findsRowsAlready = Trait.EQUALITY.of(conjunct)
                    && Plans.readsOuterRow(conjunct)
                    && (mayHash || (!own.isEmpty() && !hazards.conditions().canFail(conjunct)));
            // The source tests a condition on the outer row alone before all else, so that may be a key's guard.
            if (findsRowsAlready || readsNoColumn(conjunct)) {
                return List.of();
            }
            own.stream().filter(hazards::canFail).forEach(keys::add);
        }
        return keys.stream().distinct().toList();
    }

    private static boolean readsNoColumn(RexNode value) {
        return Plans.columnsRead(value).isEmpty();
    }

    private static RelNode afterComputing(List<RexNode> keys, JoinGroup joinGroup) {
        RelNode inputs = JoinGroup.crossJoin(joinGroup.inputs());
        RelNode row = new Barrier(Algebra.project(Rows.unit(inputs.getCluster()), keys));
        CorrelationId variable = inputs.getCluster().createCorrel();
        List<RexNode> conjuncts = joinGroup.conjuncts().stream()
                .map(conjunct -> Plans.withOperands(
                        conjunct,
                        operand -> keys.contains(operand)
                                ? new OuterReference(variable, keys.indexOf(operand)).toRex(row.getRowType())
                                : operand))
                .toList();
        RelNode both = LogicalCorrelate.create(
                row,
                Algebra.filter(inputs, conjuncts),
                List.of(),
                variable,
                ImmutableBitSet.range(keys.size()),
                JoinRelType.INNER);
        return Algebra.project(both, Algebra.columns(both).subList(keys.size(), Algebra.width(both)));
    }
}
