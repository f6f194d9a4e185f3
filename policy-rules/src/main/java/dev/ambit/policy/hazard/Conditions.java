package dev.ambit.policy.hazard;

import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.Family;
import dev.ambit.algebra.Gate;
import dev.ambit.algebra.Operators;
import dev.ambit.algebra.Plans;
import dev.ambit.algebra.SourceType;
import dev.ambit.algebra.Trait;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexFieldAccess;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.sql.SqlKind;

/**
 * Judges the conditions of filters and joins, more leniently than {@link Hazards} judges other expressions.
 *
 * <p>In {@code order_date >= current_date - 7} only the constant can fail, and it does so whatever the row. The
 * condition counts as safe provided that a {@link Gate} evaluates the constant first. {@link #forEachGated} lists those
 * constants.
 *
 * <pre>{@code
 * condition                       what the gate must evaluate
 * order_date >= current_date - 7  current_date - 7
 * id IN (1 + 1, 2 + 2)            both items, converted as the list would convert them
 * reference::int > 0              nothing would help: it can fail on a row
 * }</pre>
 */
public final class Conditions {
    private static final Set<SqlKind> JUNCTIONS = Set.of(SqlKind.AND, SqlKind.OR, SqlKind.NOT);

    /** To compare one of these with a value of unknown type may convert a decimal to a float, and overflow. */
    private static final Set<Family> OVERFLOWING = Set.of(Family.FLOAT, Family.NUMERIC, Family.UNTYPED, Family.NONE);

    private final Hazards hazards;

    Conditions(Hazards hazards) {
        this.hazards = hazards;
    }

    /** Whether an expression has one value for the whole query, and reads no table to find it. */
    public static boolean isConstant(RexNode expression) {
        return !Plans.contains(
                expression,
                part -> part instanceof RexInputRef
                        || part instanceof RexFieldAccess
                        || part instanceof RexSubQuery
                        || Trait.VOLATILE.of(part)
                        || Trait.SET_RETURNING.of(part)
                        || Trait.WINDOW.of(part)
                        || Trait.LAMBDA.of(part)
                        || Trait.COLLATION.of(part));
    }

    public boolean canFail(RexNode condition) {
        return !isSafe(condition, constant -> {});
    }

    /** Gives each constant that must be evaluated first for a condition, or any of its conjuncts, to count as safe. */
    public void forEachGated(RexNode condition, Consumer<RexNode> gate) {
        for (RexNode conjunct : Algebra.conjuncts(condition)) {
            List<RexNode> constants = new ArrayList<>();
            if (conjunct.isA(SqlKind.OR)
                    ? areSafeAlternatives((RexCall) conjunct, constants::add)
                    : isSafe(conjunct, constants::add)) {
                constants.forEach(gate);
            }
        }
    }

    /**
     * In {@code $1 = 'all' OR id = $1::int}, the source never runs the cast if the first test is true, and callers rely
     * on that. So the gate evaluates the later constants only if the first is not true.
     */
    private boolean areSafeAlternatives(RexCall alternatives, Consumer<RexNode> gate) {
        RexNode first = alternatives.getOperands().get(0);
        if (!isConstant(first) || isConstant(alternatives)) {
            return isSafe(alternatives, gate);
        }
        return isSafe(first, gate)
                && alternatives.getOperands().stream()
                        .skip(1)
                        .allMatch(other -> isSafe(
                                other,
                                constant -> gate.accept(
                                        Algebra.call(SourceType.UNKNOWN, Operators.UNLESS, List.of(first, constant)))));
    }

    private boolean isSafe(RexNode condition, Consumer<RexNode> gate) {
        if (!hazards.canFail(condition)) {
            return true;
        } else if (!hazards.defences().hasGate()) {
            return false;
        } else if (isConstant(condition)) {
            gate.accept(condition);
            return true;
        } else if (condition.isA(JUNCTIONS)) {
            return ((RexCall) condition).getOperands().stream().allMatch(operand -> isSafe(operand, gate));
        }
        return Trait.COMPARISON.of(condition) && isSafeComparison((RexCall) condition, gate);
    }

    private boolean isSafeComparison(RexCall comparison, Consumer<RexNode> gate) {
        List<RexNode> constants = new ArrayList<>();
        List<RexNode> others = new ArrayList<>();
        comparison.getOperands().forEach(operand -> (isConstant(operand) ? constants : others).add(operand));
        if (others.stream().anyMatch(hazards::canFail)) {
            return false;
        }
        if (!Trait.TOTAL.of(comparison)) {
            SourceType type = SourceType.of(others.get(0));
            boolean list = Trait.LIST.of(comparison);
            boolean againstEach = !isConstant(comparison.getOperands().get(0)) || (constants.size() == 1 && !list);
            if (others.size() > 1 || !againstEach || OVERFLOWING.contains(type.family())) {
                return false;
            } else if (list) {
                gate.accept(Algebra.call(type, Operators.COMMON, constants));
                return !type.name().isEmpty();
            }
        }
        constants.stream().filter(hazards::canFail).forEach(gate);
        return true;
    }
}
