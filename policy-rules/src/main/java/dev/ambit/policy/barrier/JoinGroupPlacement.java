package dev.ambit.policy.barrier;

import com.google.common.collect.Streams;
import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.Plans;
import dev.ambit.algebra.Trait;
import dev.ambit.policy.hazard.Hazards;
import dev.ambit.policy.hazard.RowCounts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Places the fences in a {@link JoinGroup}. Safe inputs that a safe condition joins form a cluster, which shares one
 * fence.
 *
 * <pre>{@code
 * before: FROM orders o JOIN customers c ON c.id = o.customer_id
 *         WHERE <policies> AND o.id = 7 AND o.amount / c.id > 1
 * after:  FROM (SELECT ... FROM orders o, customers c
 *               WHERE <policies> AND c.id = o.customer_id AND o.id = 7 OFFSET '0') t
 *         WHERE t.amount / t.customer > 1
 * }</pre>
 *
 * <p>With a fence around each table, the source could not look the one customer up by its key, and would read them all.
 *
 * <p>Inputs that nothing safe joins, as with {@code ON c.id = o.reference::int}, are fenced apart. The join's condition
 * must stay outside, so one fence around both would hold every pair of their rows.
 */
final class JoinGroupPlacement {
    private record Conjunct(RexNode condition, ImmutableBitSet inputs, boolean safe) {
        boolean isEquality() {
            return Trait.EQUALITY.of(condition);
        }

        boolean joins() {
            return inputs.cardinality() > 1;
        }
    }

    private final Placement placement;
    private final Hazards hazards;
    private final JoinGroup joinGroup;
    private final List<Conjunct> conjuncts;

    JoinGroupPlacement(Placement placement, Hazards hazards, JoinGroup joinGroup) {
        this.placement = placement;
        this.hazards = hazards;
        this.joinGroup = joinGroup;
        WantedKeys wanted = new WantedKeys(joinGroup, hazards);
        this.conjuncts = Streams.concat(
                        joinGroup.conjuncts().stream().map(wanted::inSubqueryOf),
                        implied(joinGroup, hazards),
                        joinGroup.conjuncts().stream()
                                .flatMap(each -> ImpliedConditions.ofAlternatives(each, hazards).stream()),
                        wanted.implied().stream())
                .map(condition -> new Conjunct(
                        condition,
                        joinGroup.inputsRead(condition),
                        !hazards.conditions().canFail(condition)))
                .collect(Collectors.toCollection(ArrayList::new));
    }

    /** Safe inputs that an equality joins share a fence, inside which the source finds these by itself. */
    private static Stream<RexNode> implied(JoinGroup joinGroup, Hazards hazards) {
        return joinGroup.inputs().stream().anyMatch(hazards::canFail)
                ? ImpliedConditions.of(joinGroup.conjuncts(), hazards).stream()
                : Stream.empty();
    }

    /** {@code isReadInFull} is false under a limit that will soon be reached. */
    RelNode place(boolean isReadInFull) {
        List<RelNode> parts = new ArrayList<>();
        List<Integer> order = new ArrayList<>();
        for (ImmutableBitSet cluster : clusters()) {
            parts.add(place(cluster));
            order.addAll(cluster.asList());
        }
        IntUnaryOperator layout = joinGroup.layout(order);
        RelNode all = placement.filterOutside(JoinGroup.crossJoin(parts), take(conjunct -> true, layout), isReadInFull);
        return joinGroup.inOwnOrder(all, order);
    }

    private RelNode place(ImmutableBitSet cluster) {
        List<RelNode> inputs =
                cluster.asList().stream().map(joinGroup.inputs()::get).toList();
        List<RexNode> inside = take(
                conjunct -> conjunct.safe() && !conjunct.inputs().isEmpty() && cluster.contains(conjunct.inputs()),
                joinGroup.layout(cluster.asList()));
        return inputs.size() == 1
                ? placement.place(inputs.get(0), inside)
                : placement.fence(Algebra.filter(JoinGroup.crossJoin(inputs), inside));
    }

    /** Removes some conjuncts from those still to be placed. */
    private List<RexNode> take(Predicate<Conjunct> which, IntUnaryOperator layout) {
        List<RexNode> taken = conjuncts.stream()
                .filter(which)
                .map(conjunct -> Plans.renumbered(conjunct.condition(), layout))
                .toList();
        conjuncts.removeIf(which);
        return taken;
    }

    /** The sets of inputs that are placed together. An input that can fail is always alone. */
    private List<ImmutableBitSet> clusters() {
        List<ImmutableBitSet> clusters = IntStream.range(0, joinGroup.inputs().size())
                .mapToObj(ImmutableBitSet::of)
                .collect(Collectors.toCollection(ArrayList::new));
        ImmutableBitSet unsafeInputs = ImmutableBitSet.of(IntStream.range(0, clusters.size())
                .filter(input -> hazards.canFail(joinGroup.inputs().get(input)))
                .toArray());
        List<Conjunct> unsafeJoins =
                conjuncts.stream().filter(each -> each.joins() && !each.safe()).toList();
        Set<ImmutableBitSet> keptApart = unsafeJoins.stream()
                .filter(Conjunct::isEquality)
                .map(Conjunct::inputs)
                .collect(Collectors.toSet());
        // A join by < or the like may give far more pairs than an equality. It earns a shared fence only if no other
        // join, which might be more selective, has to stay outside.
        boolean anyJoinWillDo = unsafeJoins.isEmpty() && unsafeInputs.isEmpty();
        for (Conjunct join : conjuncts) {
            if (join.safe()
                    && join.joins()
                    && !join.inputs().intersects(unsafeInputs)
                    && !keptApart.contains(join.inputs())
                    && (join.isEquality() || anyJoinWillDo || joinsSingleRows(join))) {
                ImmutableBitSet merged = ImmutableBitSet.union(
                        clusters.stream().filter(join.inputs()::intersects).toList());
                clusters.removeIf(merged::contains);
                clusters.add(merged);
            }
        }
        clusters.sort(Comparator.comparing(cluster -> cluster.nth(0)));
        return clusters;
    }

    /** Whether all of the joined inputs but one have at most one row, so that the join cannot multiply rows. */
    private boolean joinsSingleRows(Conjunct join) {
        return join.inputs().asList().stream()
                        .filter(input ->
                                !RowCounts.isAtMostOne(joinGroup.inputs().get(input), hazards.commonTables()))
                        .count()
                <= 1;
    }
}
