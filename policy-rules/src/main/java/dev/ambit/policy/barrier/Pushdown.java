package dev.ambit.policy.barrier;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.Closure;
import dev.ambit.algebra.DistinctOn;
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
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;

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
 * through an aggregate or a {@code DISTINCT ON} whose keys they are, through a sort without a limit, into the branches
 * of a {@code UNION}, and into the side of an outer join whose rows are all kept.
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
            pushdown.pushImplied(join, conditions, hazards);
            pushdown.pushWantedKeys(join, hazards);
            pushdown.pushOwnCondition(join, hazards);
        } else if (node instanceof Union && hazards.defences().hasGate()) {
            conditions.forEach(pushdown::copyIntoBranches);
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
        if ((node instanceof LogicalAggregate
                        || node instanceof Sort
                        || node instanceof Shuffle
                        || node instanceof DistinctOn)
                && Plans.contains(condition, part -> !Closure.outerValues(part).isEmpty())) {
            // This condition has a correlated subquery. Below this node, the source could replace the column that the
            // subquery reads with an expression that can fail (see OuterValues).
            return false;
        } else if (node instanceof Project project && !computesAcrossRows(project)) {
            return pushInto(0, condition, column -> source(project, column));
        } else if (node instanceof LogicalAggregate aggregate) {
            return pushInto(
                    0,
                    condition,
                    column -> column < aggregate.getGroupCount()
                            ? aggregate.getGroupSet().nth(column)
                            : -1);
        } else if (node instanceof DistinctOn distinct) {
            return pushInto(0, condition, column -> distinct.keys().contains(column) ? column : -1);
        } else if (node instanceof Shuffle
                || (node instanceof Sort sort && sort.fetch == null && sort.offset == null)) {
            return pushInto(0, condition, column -> column);
        } else if (node instanceof Join join && join.getJoinType() != JoinRelType.FULL) {
            return pushIntoSide(1 - paddedSide(join), condition);
        }
        return node instanceof Correlate && pushIntoSide(0, condition);
    }

    /**
     * In {@code a LEFT JOIN b ON ... AND b.id < 100}, the safe condition on {@code b} alone can filter {@code b} before
     * the join.
     */
    private void pushOwnCondition(Join join, Hazards hazards) {
        int side = paddedSide(join);
        List<RexNode> kept = new ArrayList<>();
        for (RexNode conjunct : Algebra.conjuncts(join.getCondition())) {
            if (hazards.conditions().canFail(conjunct) || !pushIntoSide(side, conjunct)) {
                kept.add(conjunct);
            }
        }
        node = Plans.withExpressions(join, condition -> Algebra.and(kept));
    }

    /** In {@code a LEFT JOIN b ON b.id = a.id WHERE a.id = 7}, no row of {@code a} that is kept matches another {@code b} than 7. */
    private void pushImplied(Join join, List<RexNode> conditions, Hazards hazards) {
        int side = paddedSide(join);
        List<RexNode> known = new ArrayList<>(conditions);
        known.removeAll(left);
        known.addAll(Algebra.conjuncts(join.getCondition()));
        ImpliedConditions.of(known, hazards).forEach(implied -> pushIntoSide(side, implied));
    }

    private void pushWantedKeys(Join join, Hazards hazards) {
        int side = paddedSide(join);
        List<RelNode> inputs = new ArrayList<>(join.getInputs());
        inputs.set(1 - side, Algebra.filter(inputs.get(1 - side), into(1 - side)));
        JoinGroup sides = new JoinGroup(inputs, Algebra.conjuncts(join.getCondition()));
        for (RexNode conjunct : sides.conjuncts()) {
            // What is implied for the other side does not hold, since its rows are all kept.
            new WantedKeys(sides, hazards).impliedBy(conjunct).forEach(wanted -> pushIntoSide(side, wanted));
        }
    }

    /**
     * Copies a condition into each branch of a {@code UNION} that passes its columns on unchanged and unconverted. It
     * stays above too, for the other branches.
     */
    private void copyIntoBranches(RexNode condition) {
        if (Plans.contains(condition, part -> part instanceof RexSubQuery || Trait.VOLATILE.of(part))) {
            return;
        }
        for (int i = 0; i < node.getInputs().size(); i++) {
            if (node.getInput(i) instanceof Project branch && !computesAcrossRows(branch)) {
                pushInto(
                        i,
                        condition,
                        column -> branch.getProjects().get(column) instanceof RexInputRef
                                        && Algebra.columnType(branch, column).isSameAs(Algebra.columnType(node, column))
                                ? column
                                : -1);
            }
        }
    }

    /** The input that an outer join fills with NULLs where it has no partner. */
    private static int paddedSide(Join join) {
        return join.getJoinType() == JoinRelType.RIGHT ? 0 : 1;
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

    /** Whether a condition above a left join rejects each row that has no partner. It is then an inner join, which lets more through. */
    static boolean dropsPaddedRows(Join join, List<RexNode> conditions) {
        return join.getJoinType() == JoinRelType.LEFT
                && conditions.stream()
                        .anyMatch(condition -> Trait.REJECTS_NULL.of(condition)
                                && ((RexCall) condition).getOperands().get(0) instanceof RexInputRef column
                                && column.getIndex() >= Algebra.width(join.getLeft()));
    }

    /** The input column that a select list passes on in this place, or -1. */
    static int source(Project project, int column) {
        return project.getProjects().get(column) instanceof RexInputRef plain ? plain.getIndex() : -1;
    }

    /** Whether a select list's values, or the number of its rows, depend on more than one input row. */
    static boolean computesAcrossRows(Project project) {
        return project.getProjects().stream()
                .anyMatch(value -> Trait.WINDOW.within(value) || Trait.SET_RETURNING.within(value));
    }
}
