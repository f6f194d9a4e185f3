package dev.ambit.policy.barrier;

import com.google.common.collect.Comparators;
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
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Splits a region's inputs into groups that each share one fence, with the safe conjuncts that mention only them. Inputs
 * that nothing safe joins are fenced apart: one fence around them would force a cross join.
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
    private final JoinGroup region;
    private final List<Conjunct> conjuncts;

    JoinGroupPlacement(Placement placement, Hazards hazards, JoinGroup region) {
        this.placement = placement;
        this.hazards = hazards;
        this.region = region;
        this.conjuncts = region.conjuncts().stream()
                .map(condition -> new Conjunct(
                        condition,
                        region.inputsRead(condition),
                        !hazards.conditions().canFail(condition)))
                .collect(Collectors.toCollection(ArrayList::new));
    }

    RelNode place() {
        List<RelNode> parts = new ArrayList<>();
        List<Integer> order = new ArrayList<>();
        for (ImmutableBitSet group : groups()) {
            parts.add(place(group));
            order.addAll(group.asList());
        }
        IntUnaryOperator layout = region.layout(order);
        RelNode all = placement.filterOutside(JoinGroup.crossJoin(parts), take(conjunct -> true, layout));
        if (Comparators.isInOrder(order, Comparator.naturalOrder())) {
            return all;
        }
        return Algebra.project(
                all,
                IntStream.range(0, Algebra.width(all))
                        .mapToObj(column -> Algebra.column(all, layout.applyAsInt(column)))
                        .toList());
    }

    private RelNode place(ImmutableBitSet group) {
        List<RelNode> inputs = group.asList().stream().map(region.inputs()::get).toList();
        List<RexNode> inside = take(
                conjunct -> conjunct.safe() && !conjunct.inputs().isEmpty() && group.contains(conjunct.inputs()),
                region.layout(group.asList()));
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

    private List<ImmutableBitSet> groups() {
        List<ImmutableBitSet> groups = IntStream.range(0, region.inputs().size())
                .mapToObj(ImmutableBitSet::of)
                .collect(Collectors.toCollection(ArrayList::new));
        ImmutableBitSet unsafeInputs = ImmutableBitSet.of(IntStream.range(0, groups.size())
                .filter(input -> hazards.canFail(region.inputs().get(input)))
                .toArray());
        List<Conjunct> unsafeJoins =
                conjuncts.stream().filter(each -> each.joins() && !each.safe()).toList();
        Set<ImmutableBitSet> keptApart = unsafeJoins.stream()
                .filter(Conjunct::isEquality)
                .map(Conjunct::inputs)
                .collect(Collectors.toSet());
        // A weaker link than an equality is worth a shared fence only if no better one could be left outside.
        boolean anyLinkWillDo = unsafeJoins.isEmpty() && unsafeInputs.isEmpty();
        for (Conjunct link : conjuncts) {
            if (link.safe()
                    && link.joins()
                    && !link.inputs().intersects(unsafeInputs)
                    && !keptApart.contains(link.inputs())
                    && (link.isEquality() || anyLinkWillDo || joinsSingleRows(link))) {
                ImmutableBitSet merged = ImmutableBitSet.union(
                        groups.stream().filter(link.inputs()::intersects).toList());
                groups.removeIf(merged::contains);
                groups.add(merged);
            }
        }
        groups.sort(Comparator.comparing(group -> group.nth(0)));
        return groups;
    }

    private boolean joinsSingleRows(Conjunct link) {
        return link.inputs().asList().stream()
                        .filter(input -> !RowCounts.isAtMostOne(region.inputs().get(input), hazards.definitions()))
                        .count()
                <= 1;
    }
}
