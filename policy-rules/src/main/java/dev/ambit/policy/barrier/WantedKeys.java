package dev.ambit.policy.barrier;

import com.google.common.collect.ImmutableList;
import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.Defences;
import dev.ambit.algebra.Plans;
import dev.ambit.algebra.Trait;
import dev.ambit.policy.hazard.Hazards;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Tells an input that is fenced by itself which keys the other side of its join has.
 *
 * <pre>{@code
 * given:   customers c LEFT JOIN orders o ON o.customer_id = c.id AND o.reference::int > 0 WHERE c.id < 9
 * implied: o.customer_id IN (SELECT id FROM customers WHERE <policy> AND id < 9)
 * }</pre>
 *
 * <p>This is only for speed. The new condition is safe, so it goes inside the fence, where the source may look the orders up by
 * their index. It only rejects rows that the join would reject. The other side is read twice, so that must be narrowed.
 */
record WantedKeys(JoinGroup joinGroup, Hazards hazards) {
    /** The conditions that are implied for this input, in terms of the group's columns. */
    List<RexNode> of(int input) {
        List<RexNode> implied = new ArrayList<>();
        for (RexNode conjunct : joinGroup.conjuncts()) {
            List<RexNode> sides = Trait.EQUALITY.of(conjunct) && !hazards.canFail(conjunct)
                    ? ((RexCall) conjunct).getOperands()
                    : List.of();
            for (int i = 0; i < sides.size(); i++) {
                if (sides.get(i) instanceof RexInputRef key
                        && joinGroup.readsOnly(key, input)
                        && !joinGroup.readsOnly(sides.get(1 - i), input)
                        && isIndexed(joinGroup.inputs().get(input), key.getIndex() - joinGroup.start(input))) {
                    isAmong(key, sides.get(1 - i), input).ifPresent(implied::add);
                }
            }
        }
        return implied;
    }

    /** Tells the subquery of {@code column IN (SELECT ...)} likewise, if it can fail. Any other condition stays as it is. */
    RexNode inSubqueryOf(RexNode conjunct) {
        if (!Trait.MEMBERSHIP.of(conjunct)
                || !Trait.TOTAL.of(conjunct)
                || !(((RexCall) conjunct).getOperands().get(1) instanceof RexSubQuery subquery)
                || !hazards.canFail(subquery.rel)
                || !isIndexed(subquery.rel, 0)) {
            return conjunct;
        }
        return isAmong(
                        Algebra.column(subquery.rel, 0),
                        ((RexCall) conjunct).getOperands().get(0),
                        -1)
                .map(wanted -> Plans.withSubqueries(conjunct, rows -> Algebra.filter(rows, List.of(wanted))))
                .orElse(conjunct);
    }

    private boolean isIndexed(RelNode rows, int column) {
        return hazards.defences().fence() == Defences.Fence.STREAMING && new IndexUse(hazards).hasIndex(rows, column);
    }

    /** Empty unless the value is a column of safe tables that their own conditions narrow. The input {@code apart} is not among those. */
    private Optional<RexNode> isAmong(RexNode key, RexNode value, int apart) {
        if (!(value instanceof RexInputRef column)) {
            return Optional.empty();
        }
        ImmutableBitSet inputs = joinedTo(joinGroup.inputOf(column.getIndex()), apart);
        IntUnaryOperator layout = joinGroup.layout(inputs.asList());
        RelNode rows = Algebra.filter(
                JoinGroup.crossJoin(
                        inputs.asList().stream().map(joinGroup.inputs()::get).toList()),
                joinGroup.conjuncts().stream()
                        .filter(conjunct -> isPlain(conjunct) && inputs.contains(joinGroup.inputsRead(conjunct)))
                        .map(conjunct -> Plans.renumbered(conjunct, layout))
                        .toList());
        JoinGroup tables = JoinGroup.of(rows, List.of());
        if (hazards.canFail(rows)
                || !tables.conjuncts().stream().allMatch(this::isPlain)
                || !tables.inputs().stream().allMatch(Selectivity::isTable)
                || !new Selectivity(hazards).isNarrowed(tables)) {
            return Optional.empty();
        }
        RelNode keys = Algebra.project(rows, List.of(Plans.renumbered(column, layout)));
        return Optional.of(RexSubQuery.in(keys, ImmutableList.of(key)));
    }

    /** An input, and those tables with conditions of their own that a plain equality joins to it. */
    private ImmutableBitSet joinedTo(int input, int apart) {
        ImmutableBitSet.Builder inputs = ImmutableBitSet.builder().set(input);
        for (RexNode conjunct : joinGroup.conjuncts()) {
            ImmutableBitSet read = joinGroup.inputsRead(conjunct);
            if (Trait.EQUALITY.of(conjunct) && isPlain(conjunct) && read.cardinality() == 2 && read.get(input)) {
                int other = read.clear(input).nth(0);
                if (other != apart
                        && Selectivity.isTable(joinGroup.inputs().get(other))
                        && joinGroup.conjuncts().stream()
                                .anyMatch(own -> isPlain(own) && joinGroup.readsOnly(own, other))) {
                    inputs.set(other);
                }
            }
        }
        return inputs.build();
    }

    private boolean isPlain(RexNode conjunct) {
        return !hazards.conditions().canFail(conjunct)
                && !Plans.readsOuterRow(conjunct)
                && !Plans.contains(conjunct, RexSubQuery.class::isInstance);
    }
}
