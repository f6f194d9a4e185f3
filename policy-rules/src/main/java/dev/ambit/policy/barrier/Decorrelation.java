package dev.ambit.policy.barrier;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.partitioningBy;

import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.Plans;
import dev.ambit.algebra.StoredColumn;
import dev.ambit.algebra.Trait;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;

/**
 * Keeps the conditions that tie an {@code EXISTS} to its outer row outside its fences, so that the source can make a
 * join of it.
 *
 * <pre>{@code
 * without: EXISTS (SELECT FROM (SELECT ... FROM orders WHERE <policy> AND buyer_id = u.id OFFSET '0') o
 *                  WHERE reference::int > 7)
 * with:    EXISTS (SELECT FROM (SELECT ... FROM orders WHERE <policy> OFFSET '0') o
 *                  WHERE reference::int > 7 AND buyer_id = u.id)
 * }</pre>
 *
 * <p>This is only for speed: a fence that reads the outer row runs once for each. That is best for a few lookups by an
 * index, so this applies only if no index would serve, or if the outer rows are a whole protected table.
 *
 * <p>A condition only moves out of a fence, so it meets fewer hidden rows than before. The subquery's other conditions may
 * now meet visible rows that match no outer row. So they do in the source, which joins such an {@code EXISTS} too.
 */
record Decorrelation(Placement placement) {
    /**
     * A condition of a filter with its fences, or empty unless it is an {@code EXISTS} or {@code NOT EXISTS} that gains by this.
     *
     * @param forWholeTable whether it is the only thing that narrows the outer rows
     */
    Optional<RexNode> place(RexNode condition, boolean forWholeTable) {
        return Existence.of(condition)
                .flatMap(exists ->
                        place(exists.rows(), forWholeTable).map(rows -> exists.with(rows, placement::placeSubqueries)));
    }

    private Optional<RelNode> place(JoinGroup joinGroup, boolean forWholeTable) {
        RelNode inputs = JoinGroup.crossJoin(joinGroup.inputs());
        Map<Boolean, List<RexNode>> byCorrelation =
                joinGroup.conjuncts().stream().collect(partitioningBy(Plans::readsOuterRow));
        List<RexNode> ties = requireNonNull(byCorrelation.get(true));
        if (ties.stream().noneMatch(Decorrelation::canBeHashed)
                || joinGroup.conjuncts().stream().anyMatch(Trait.VOLATILE::within)
                || Plans.readsOuterRow(RexSubQuery.exists(inputs))
                || (!forWholeTable && ties.stream().anyMatch(tie -> mayUseIndex(tie, joinGroup)))) {
            return Optional.empty();
        }
        RelNode fenced = placement.place(Algebra.filter(inputs, requireNonNull(byCorrelation.get(false))));
        return Optional.of(placement.filterOutside(fenced, ties));
    }

    /** Whether one side of an equality is of the subquery's rows alone, and the other of the outer row. */
    private static boolean canBeHashed(RexNode tie) {
        return Trait.EQUALITY.of(tie)
                && !Plans.contains(tie, RexSubQuery.class::isInstance)
                && ((RexCall) tie)
                        .getOperands().stream()
                                .allMatch(side -> Plans.readsOuterRow(side)
                                        == Plans.columnsRead(side).isEmpty())
                && !Plans.columnsRead(tie).isEmpty();
    }

    /** A column that is not known to be a stored one may have an index behind it. */
    private static boolean mayUseIndex(RexNode tie, JoinGroup joinGroup) {
        return tie instanceof RexCall call
                && call.getOperands().stream().anyMatch(operand -> {
                    if (!(operand instanceof RexInputRef column)) {
                        return false;
                    }
                    StoredColumn stored = joinGroup.stored(column.getIndex());
                    return stored == null || stored.isIndexed();
                });
    }
}
