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
import java.util.function.Supplier;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;

/**
 * Tells each side of a join which keys the other has, where one side can fail and so the two cannot share a fence.
 *
 * <pre>{@code
 * given:   customers c LEFT JOIN orders o ON o.customer_id = c.id AND o.reference::int > 0 WHERE c.id < 9
 * implied: o.customer_id IN (SELECT id FROM customers WHERE <policy> AND id < 9)
 * }</pre>
 *
 * <p>This is only for speed. The new condition is safe, so it goes inside the fence, where the source may look the orders up by
 * their index. It only rejects rows that the join would reject. The {@link KeySource} is read a second time, so it must be narrowed.
 */
record WantedKeys(JoinGroup joinGroup, Hazards hazards) {
    /** What the group's conditions imply, in terms of its columns. */
    List<RexNode> implied() {
        List<RexNode> implied = new ArrayList<>();
        for (RexNode conjunct : joinGroup.conjuncts()) {
            if (joinGroup.inputsRead(conjunct).asList().stream()
                    .map(joinGroup.inputs()::get)
                    .anyMatch(hazards::canFail)) {
                implied.addAll(impliedBy(conjunct));
            }
            unsafeSubqueryOf(conjunct)
                    .flatMap(rows -> isAmong(member(conjunct), () -> KeySource.of(rows, 0, hazards)))
                    .ifPresent(implied::add);
        }
        return implied;
    }

    /** The same for each side of one condition, whether or not an input can fail. Only a safe equality implies anything. */
    List<RexNode> impliedBy(RexNode equality) {
        if (!Trait.EQUALITY.of(equality) || hazards.canFail(equality)) {
            return List.of();
        }
        List<RexNode> implied = new ArrayList<>();
        List<RexNode> sides = ((RexCall) equality).getOperands();
        for (int i = 0; i < 2 && joinGroup.inputsRead(equality).cardinality() == 2; i++) {
            if (sides.get(i) instanceof RexInputRef key && sides.get(1 - i) instanceof RexInputRef other) {
                isAmong(
                                key,
                                () -> KeySource.of(
                                        joinGroup, other.getIndex(), joinGroup.inputOf(key.getIndex()), hazards))
                        .ifPresent(implied::add);
            }
        }
        return implied;
    }

    /** Tells the subquery of {@code column IN (SELECT ...)} likewise, if it can fail. Any other condition stays as it is. */
    RexNode inSubqueryOf(RexNode conjunct) {
        return unsafeSubqueryOf(conjunct)
                .flatMap(rows -> new WantedKeys(new JoinGroup(List.of(rows), List.of()), hazards)
                        .isAmong(
                                Algebra.column(rows, 0),
                                () -> KeySource.of(joinGroup, member(conjunct).getIndex(), -1, hazards)))
                .map(wanted -> Plans.withSubqueries(conjunct, rows -> Algebra.filter(rows, List.of(wanted))))
                .orElse(conjunct);
    }

    private Optional<RelNode> unsafeSubqueryOf(RexNode conjunct) {
        List<RexNode> sides = Trait.MEMBERSHIP.of(conjunct) && Trait.TOTAL.of(conjunct)
                ? ((RexCall) conjunct).getOperands()
                : List.of();
        return !sides.isEmpty()
                        && sides.get(0) instanceof RexInputRef
                        && sides.get(1) instanceof RexSubQuery subquery
                        && hazards.canFail(subquery.rel)
                ? Optional.of(subquery.rel)
                : Optional.empty();
    }

    private static RexInputRef member(RexNode membership) {
        return (RexInputRef) ((RexCall) membership).getOperands().get(0);
    }

    /** Empty unless that would take a fenced input to an index, where none serves it yet. */
    private Optional<RexNode> isAmong(RexInputRef key, Supplier<Optional<KeySource>> source) {
        IndexUse indexes = new IndexUse(hazards);
        int input = joinGroup.inputOf(key.getIndex());
        RelNode rows = joinGroup.inputs().get(input);
        if (hazards.defences().fence() != Defences.Fence.STREAMING
                || !hazards.isExposed(rows)
                || !indexes.hasIndex(rows, key.getIndex() - joinGroup.start(input))
                || KeySource.of(joinGroup, key.getIndex(), -1, hazards)
                        .filter(own ->
                                indexes.isLookedUp(own.tables(), own.tables().inputOf(own.column())))
                        .isPresent()) {
            return Optional.empty();
        }
        return source.get()
                .filter(keys -> new Selectivity(hazards).isNarrowed(keys.tables()))
                .map(keys -> RexSubQuery.in(keys.values(), ImmutableList.of(key)));
    }
}
