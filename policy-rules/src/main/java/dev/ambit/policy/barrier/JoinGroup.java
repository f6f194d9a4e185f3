package dev.ambit.policy.barrier;

import com.google.common.collect.Comparators;
import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.Operators;
import dev.ambit.algebra.Plans;
import dev.ambit.algebra.StoredColumn;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * A tree of inner joins and filters, flattened into its inputs and its conditions.
 *
 * <pre>{@code
 * tree:      FROM a JOIN b ON a.x = b.x JOIN c ON b.y = c.y WHERE a.z > 0
 * inputs:    a, b, c
 * conjuncts: a.x = b.x, b.y = c.y, a.z > 0
 * }</pre>
 *
 * <p>Among inner joins neither the order of the inputs nor the place of a condition changes the answer, so both can be
 * chosen to suit the fences. Any other node is an input: an outer join, an aggregate, or a scan with its policy filter.
 *
 * @param conjuncts the conditions that must all hold, in terms of all the inputs' columns side by side
 */
record JoinGroup(List<RelNode> inputs, List<RexNode> conjuncts) {
    static boolean startsAt(RelNode node) {
        return (node instanceof Filter && !Operators.isPolicyFilter(node))
                || (node instanceof Join join && join.getJoinType() == JoinRelType.INNER);
    }

    static JoinGroup of(RelNode node, List<RexNode> conditions) {
        JoinGroup joinGroup = new JoinGroup(new ArrayList<>(), new ArrayList<>());
        joinGroup.add(node, 0);
        joinGroup.conjuncts.addAll(conditions);
        return joinGroup;
    }

    static RelNode crossJoin(List<RelNode> inputs) {
        return inputs.stream()
                .reduce((left, right) -> Algebra.join(left, right, JoinRelType.INNER, List.of()))
                .orElseThrow();
    }

    /** Where an input's columns start. */
    int start(int input) {
        return inputs.subList(0, input).stream().mapToInt(Algebra::width).sum();
    }

    int inputOf(int column) {
        int input = 0;
        for (int end = Algebra.width(inputs.get(0)); end <= column; end += Algebra.width(inputs.get(input))) {
            input++;
        }
        return input;
    }

    /** Null unless the column comes unchanged from a table. */
    @Nullable
    StoredColumn stored(int column) {
        int input = inputOf(column);
        return StoredColumn.of(inputs.get(input), column - start(input));
    }

    ImmutableBitSet inputsRead(RexNode expression) {
        return ImmutableBitSet.of(Plans.columnsRead(expression).asList().stream()
                .map(this::inputOf)
                .toList());
    }

    boolean readsOnly(RexNode expression, int input) {
        return inputsRead(expression).equals(ImmutableBitSet.of(input));
    }

    /** Whether a condition reads none of its rows. The source tests that before all else, so it may guard the others. */
    boolean hasGuard() {
        return conjuncts.stream().anyMatch(conjunct -> inputsRead(conjunct).isEmpty());
    }

    /** One input under some of the conjuncts, which must read no other. */
    RelNode filtered(int input, List<RexNode> own) {
        IntUnaryOperator layout = layout(List.of(input));
        return Algebra.filter(
                inputs.get(input),
                own.stream().map(conjunct -> Plans.renumbered(conjunct, layout)).toList());
    }

    /** Maps each of the group's columns to its place when only these inputs stand side by side, in this order. */
    IntUnaryOperator layout(List<Integer> order) {
        int[] places = new int[start(inputs.size())];
        int next = 0;
        for (int input : order) {
            int start = start(input);
            for (int i = 0; i < Algebra.width(inputs.get(input)); i++) {
                places[start + i] = next++;
            }
        }
        return column -> places[column];
    }

    /** The group's own columns, from rows that have all its inputs side by side in this order. */
    RelNode inOwnOrder(RelNode rows, List<Integer> order) {
        IntUnaryOperator layout = layout(order);
        return Comparators.isInOrder(order, Comparator.naturalOrder())
                ? rows
                : Algebra.project(
                        rows,
                        IntStream.range(0, Algebra.width(rows))
                                .mapToObj(column -> Algebra.column(rows, layout.applyAsInt(column)))
                                .toList());
    }

    private void add(RelNode node, int start) {
        if (!startsAt(node)) {
            inputs.add(node);
            return;
        }
        int next = start;
        for (RelNode input : node.getInputs()) {
            add(input, next);
            next += Algebra.width(input);
        }
        conjuncts.addAll(
                Algebra.conjuncts(Plans.renumbered(Plans.expressions(node).get(0), column -> column + start)));
    }
}
