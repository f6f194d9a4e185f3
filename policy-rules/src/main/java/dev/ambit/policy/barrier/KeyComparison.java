package dev.ambit.policy.barrier;

import dev.ambit.algebra.Family;
import dev.ambit.algebra.Plans;
import dev.ambit.algebra.SourceType;
import dev.ambit.algebra.Trait;
import dev.ambit.policy.hazard.Conditions;
import dev.ambit.policy.hazard.Hazards;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;

/**
 * A comparison that an index could answer, but for a fence: {@code order_date = current_date - n}.
 *
 * @param column the indexed column, of an input that needs a fence
 * @param keys the other operands, but for constants, which the gate covers
 */
record KeyComparison(RexNode column, List<RexNode> keys) {
    /** Empty too unless each key may be computed ahead of the rows: see {@link #atWorstOverflows}. */
    static Optional<KeyComparison> of(RexNode conjunct, JoinGroup joinGroup, Selectivity selectivity) {
        if (!isPlain(conjunct)) {
            return Optional.empty();
        }
        List<RexNode> operands = ((RexCall) conjunct).getOperands();
        return operands.stream()
                .filter(operand -> selectivity.indexes().isIndexed(joinGroup, operand))
                .findFirst()
                .map(column -> new KeyComparison(
                        column,
                        operands.stream()
                                .filter(operand -> !operand.equals(column) && !Conditions.isConstant(operand))
                                .toList()))
                .filter(comparison -> !comparison.keys.isEmpty()
                        && comparison.keys.stream().allMatch(key -> atWorstOverflows(key, selectivity.hazards())));
    }

    /**
     * The key of an equality that leads to an index, if that is all that ties this input to the others. Unless those have no rows,
     * the source then computes it for each row that passes the input's own conditions. So it may come first however it can fail.
     */
    static Optional<RexNode> onlyKey(JoinGroup joinGroup, int input, Selectivity selectivity) {
        List<RexNode> ties = joinGroup.conjuncts().stream()
                .filter(conjunct -> joinGroup.inputsRead(conjunct).get(input))
                .filter(conjunct -> !joinGroup.readsOnly(conjunct, input)
                        || Plans.contains(conjunct, RexSubQuery.class::isInstance))
                .toList();
        if (joinGroup.hasGuard() || ties.size() != 1 || !isPlain(ties.get(0)) || !Trait.EQUALITY.of(ties.get(0))) {
            return Optional.empty();
        }
        List<RexNode> sides = ((RexCall) ties.get(0)).getOperands();
        return IntStream.of(0, 1)
                .filter(side -> joinGroup.readsOnly(sides.get(side), input)
                        && selectivity.indexes().isIndexed(joinGroup, sides.get(1 - side)))
                .mapToObj(sides::get)
                .filter(selectivity.hazards()::canFail)
                .findFirst();
    }

    /**
     * The operands of any comparison that only move a date or a time by a constant. The source may compute those just for
     * the rows that match, but no real date is near enough to its type's end for that to show. A number may well be, since
     * the largest often stands for "no limit".
     */
    static List<RexNode> shiftedDates(RexNode conjunct) {
        return isPlain(conjunct)
                ? ((RexCall) conjunct)
                        .getOperands().stream()
                                .filter(KeyComparison::isShiftedDate)
                                .toList()
                : List.of();
    }

    private static boolean isShiftedDate(RexNode value) {
        return SourceType.of(value).family() == Family.DATETIME
                && (!(value instanceof RexCall call)
                        || call.getOperands().stream()
                                .allMatch(operand -> Conditions.isConstant(operand) || isShiftedDate(operand)));
    }

    /** Whether a condition is a comparison that can fail only in its operands, and those give one value for each row. */
    private static boolean isPlain(RexNode conjunct) {
        return Trait.COMPARISON.of(conjunct)
                && Trait.TOTAL.of(conjunct)
                && !Plans.contains(conjunct, part -> part instanceof RexSubQuery || Trait.VOLATILE.of(part));
    }

    /**
     * Whether a value can fail only by leaving its type's range, or by a constant. The source computes an index's keys
     * before it reads a row, and so may Ambit. But {@code 100 / n} and {@code code::int} are left where they stand,
     * since callers guard those with other conditions, which the source would run first.
     */
    static boolean atWorstOverflows(RexNode value, Hazards hazards) {
        return !(value instanceof RexCall call)
                || !hazards.canFail(value)
                || Conditions.isConstant(value)
                || ((Trait.OVERFLOWS.of(call) || Trait.TOTAL.of(call))
                        && call.getOperands().stream().allMatch(operand -> atWorstOverflows(operand, hazards)));
    }
}
