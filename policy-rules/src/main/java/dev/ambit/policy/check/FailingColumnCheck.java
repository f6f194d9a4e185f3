package dev.ambit.policy.check;

import com.google.common.collect.Sets;
import dev.ambit.algebra.Barrier;
import dev.ambit.algebra.ModelExpression;
import dev.ambit.algebra.Operators;
import dev.ambit.algebra.Plans;
import dev.ambit.policy.Access;
import dev.ambit.policy.ColumnAccess;
import dev.ambit.policy.TablePolicy;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Requires that nothing tests a column which the source can fail to compute, until a fence stands above its rows. For a
 * view whose column {@code n} is {@code body::int}:
 *
 * <pre>{@code
 * refused: SELECT n FROM v WHERE <policy> AND n > 0
 * passes:  SELECT n FROM (SELECT n FROM v WHERE <policy> OFFSET '0') t WHERE n > 0
 * }</pre>
 *
 * <p>In the first, the source could run the cast on a hidden row, and quote it.
 */
record FailingColumnCheck(Access access) {
    void require(RelNode plan) {
        Set<RelNode> live = Sets.newIdentityHashSet();
        Plans.forEachLiveNode(plan, live::add);
        for (RelNode node : live) {
            boolean passesOn = node instanceof Project
                    || node instanceof Barrier
                    || Operators.isPolicyFilter(node)
                    || onlyLimits(node);
            if (!passesOn
                    && node.getInputs().stream()
                            .filter(live::contains)
                            .anyMatch(input -> isMet(node, unfenced(input)))) {
                throw PlanCheck.fault("a computed column could meet a hidden row");
            }
        }
    }

    /** Only a filter says which columns it reads. Any other node counts as reading all. */
    private static boolean isMet(RelNode reader, ImmutableBitSet columns) {
        return reader instanceof Filter filter
                ? Plans.columnsRead(filter.getCondition()).intersects(columns)
                : !columns.isEmpty();
    }

    /**
     * Those of a node's columns that can fail to be computed, or are made from one that can, and have passed no fence
     * yet.
     */
    private ImmutableBitSet unfenced(RelNode node) {
        if (Operators.isPolicyFilter(node) && node.getInput(0) instanceof TableScan scan) {
            TablePolicy policy = access.policyOf(scan.getTable());
            return ImmutableBitSet.of(policy.computation().failingColumns().stream()
                    .filter(column -> !(access.column(policy, column) instanceof ColumnAccess.Hidden))
                    .map(scan.getRowType().getFieldNames()::indexOf)
                    .toList());
        } else if (node instanceof Project project) {
            ImmutableBitSet below = unfenced(project.getInput());
            boolean isMasks = Operators.isPolicyFilter(project.getInput());
            return ImmutableBitSet.of(IntStream.range(0, project.getProjects().size())
                    .filter(i -> (isMasks && isFailingMask(project.getProjects().get(i)))
                            || (!below.isEmpty()
                                    && Plans.columnsRead(project.getProjects().get(i))
                                            .intersects(below)))
                    .toArray());
        }
        return node instanceof Filter || onlyLimits(node) ? unfenced(node.getInput(0)) : ImmutableBitSet.of();
    }

    private static boolean onlyLimits(RelNode node) {
        return node instanceof Sort sort && sort.getCollation().getKeys().isEmpty();
    }

    private static boolean isFailingMask(RexNode value) {
        ModelExpression model = ModelExpression.of(value);
        return model != null && model.canFail();
    }
}
