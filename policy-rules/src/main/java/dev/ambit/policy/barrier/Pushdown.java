package dev.ambit.policy.barrier;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.Closure;
import dev.ambit.algebra.Plans;
import dev.ambit.algebra.Shuffle;
import dev.ambit.algebra.Trait;
import dev.ambit.policy.hazard.Hazards;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Correlate;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;

/**
 * Decides which safe conditions may move from above one node into its inputs, on their way into a fence.
 *
 * <pre>{@code
 * before: SELECT ... FROM (SELECT id, reference::int AS n FROM orders WHERE <policy>) o
 *         WHERE id = 7 AND n > 0
 * after:  SELECT ... FROM (SELECT id, reference::int AS n FROM orders WHERE <policy> AND id = 7) o
 *         WHERE n > 0
 * }</pre>
 *
 * <p>The source would do this by itself, but not through a fence. Without it, a lookup by key would read every visible
 * row.
 *
 * <p>A condition moves only where it means the same: through a select list that passes its columns on unchanged,
 * through an aggregate whose keys they are, through a sort without a limit, and into the side of an outer join whose
 * rows are all kept.
 */
final class Pushdown {
    private final ListMultimap<Integer, RexNode> byInput = ArrayListMultimap.create();
    private final List<RexNode> left = new ArrayList<>();
    private RelNode node;

    private Pushdown(RelNode node) {
        this.node = node;
    }

    static Pushdown through(RelNode node, List<RexNode> conditions, Hazards hazards) {
        Pushdown pushdown = new Pushdown(node);
        conditions.stream().filter(condition -> !pushdown.push(condition)).forEach(pushdown.left::add);
        if (node instanceof Join join && join.getJoinType() != JoinRelType.FULL) {
            pushdown.pushOwnCondition(join, hazards);
        }
        return pushdown;
    }

    /** The node, less the parts of its own condition that moved. */
    RelNode node() {
        return node;
    }

    List<RexNode> into(int input) {
        return byInput.get(input);
    }

    /** The conditions that stay above the node. */
    List<RexNode> left() {
        return left;
    }

    private boolean push(RexNode condition) {
        if ((node instanceof LogicalAggregate || node instanceof Sort || node instanceof Shuffle)
                && Plans.contains(condition, part -> !Closure.outerValues(part).isEmpty())) {
            // This condition has a correlated subquery. Below this node, the source could replace the column that the
            // subquery reads with an expression that can fail (see OuterValues).
            return false;
        } else if (node instanceof Project project && !computesAcrossRows(project)) {
            return pushInto(
                    0,
                    condition,
                    column -> project.getProjects().get(column) instanceof RexInputRef plain ? plain.getIndex() : -1);
        } else if (node instanceof LogicalAggregate aggregate) {
            return pushInto(
                    0,
                    condition,
                    column -> column < aggregate.getGroupCount()
                            ? aggregate.getGroupSet().nth(column)
                            : -1);
        } else if (node instanceof Shuffle
                || (node instanceof Sort sort && sort.fetch == null && sort.offset == null)) {
            return pushInto(0, condition, column -> column);
        } else if (node instanceof Join join && join.getJoinType() != JoinRelType.FULL) {
            return pushIntoSide(join.getJoinType() == JoinRelType.RIGHT ? 1 : 0, condition);
        }
        return node instanceof Correlate && pushIntoSide(0, condition);
    }

    /**
     * In {@code a LEFT JOIN b ON ... AND b.id < 100}, the safe condition on {@code b} alone can filter {@code b} before
     * the join.
     */
    private void pushOwnCondition(Join join, Hazards hazards) {
        int side = join.getJoinType() == JoinRelType.RIGHT ? 0 : 1;
        List<RexNode> kept = new ArrayList<>();
        for (RexNode conjunct : Algebra.conjuncts(join.getCondition())) {
            if (hazards.conditions().canFail(conjunct) || !pushIntoSide(side, conjunct)) {
                kept.add(conjunct);
            }
        }
        node = Plans.withExpressions(join, condition -> Algebra.and(kept));
    }

    private boolean pushIntoSide(int side, RexNode condition) {
        int start = side == 0 ? 0 : Algebra.width(node.getInput(0));
        int end = start + Algebra.width(node.getInput(side));
        return pushInto(side, condition, column -> column >= start && column < end ? column - start : -1);
    }

    /** {@code source} gives a column's place in the input, or -1 if it has none. */
    private boolean pushInto(int input, RexNode condition, IntUnaryOperator source) {
        List<Integer> columns = Plans.columnsRead(condition).asList();
        if (columns.isEmpty() || columns.stream().anyMatch(column -> source.applyAsInt(column) < 0)) {
            return false;
        }
        byInput.put(input, Plans.renumbered(condition, source));
        return true;
    }

    /** Whether a select list's values, or the number of its rows, depend on more than one input row. */
    static boolean computesAcrossRows(Project project) {
        return project.getProjects().stream()
                .anyMatch(value -> Trait.WINDOW.within(value) || Trait.SET_RETURNING.within(value));
    }
}
