package dev.ambit.policy.barrier;

import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.Operators;
import dev.ambit.algebra.Plans;
import dev.ambit.algebra.Trait;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Spells out the joins under a condition that has an {@linkplain Anchors anchor}.
 *
 * <pre>{@code
 * without: FROM a, b, c WHERE a.x = c.x AND b.y = <anchored c.y + 1>
 * with:    FROM a JOIN c ON a.x = c.x JOIN b ON b.y = <anchored c.y + 1>
 * }</pre>
 *
 * <p>This is only for speed. The source's planner moves no such condition, and reorders no join that has one. Without this step
 * it would pair every row with every other.
 */
final class JoinOrder {
    private final JoinGroup joinGroup;
    private final List<RexNode> conjuncts;
    private final List<Integer> order = new ArrayList<>(List.of(0));

    private JoinOrder(JoinGroup joinGroup) {
        this.joinGroup = joinGroup;
        this.conjuncts = new ArrayList<>(joinGroup.conjuncts());
    }

    static RelNode apply(RelNode node) {
        if (Operators.isPolicyFilter(node)) {
            return node;
        } else if (JoinGroup.startsAt(node)) {
            JoinGroup joinGroup = JoinGroup.of(node, List.of());
            if (joinGroup.inputs().size() > 1 && joinGroup.conjuncts().stream().anyMatch(JoinOrder::isAnchored)) {
                return new JoinOrder(joinGroup).joined();
            }
        }
        return Plans.withChildren(node, JoinOrder::apply);
    }

    private static boolean isAnchored(RexNode condition) {
        return Plans.contains(condition, part -> Operators.isCall(part, Operators.OPAQUE));
    }

    private RelNode joined() {
        RelNode all = apply(joinGroup.inputs().get(0));
        while (order.size() < joinGroup.inputs().size()) {
            List<Integer> left = IntStream.range(0, joinGroup.inputs().size())
                    .filter(input -> !order.contains(input))
                    .boxed()
                    .toList();
            int next = left.stream()
                    .filter(input -> !linksTo(input).isEmpty())
                    .findFirst()
                    .orElse(left.get(0));
            List<RexNode> links = linksTo(next);
            conjuncts.removeAll(links);
            order.add(next);
            all = Algebra.join(all, apply(joinGroup.inputs().get(next)), JoinRelType.INNER, laidOut(links));
        }
        return joinGroup.inOwnOrder(Algebra.filter(all, laidOut(conjuncts)), order);
    }

    /** The equalities between an input and those that are joined so far. One with a subquery, or with an outer row, cannot stand in {@code ON}. */
    private List<RexNode> linksTo(int input) {
        ImmutableBitSet available = ImmutableBitSet.of(order).set(input);
        return conjuncts.stream()
                .filter(conjunct -> {
                    ImmutableBitSet read = joinGroup.inputsRead(conjunct);
                    return Trait.EQUALITY.of(conjunct)
                            && read.get(input)
                            && read.cardinality() > 1
                            && available.contains(read)
                            && !Plans.contains(conjunct, RexSubQuery.class::isInstance)
                            && !Plans.readsOuterRow(conjunct);
                })
                .toList();
    }

    private List<RexNode> laidOut(List<RexNode> conditions) {
        IntUnaryOperator layout = joinGroup.layout(order);
        return conditions.stream()
                .map(condition -> Plans.renumbered(Plans.withSubqueries(condition, JoinOrder::apply), layout))
                .toList();
    }
}
