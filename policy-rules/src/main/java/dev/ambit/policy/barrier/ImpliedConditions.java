package dev.ambit.policy.barrier;

import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.Plans;
import dev.ambit.algebra.SourceType;
import dev.ambit.algebra.Trait;
import dev.ambit.policy.hazard.Conditions;
import dev.ambit.policy.hazard.Hazards;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.sql.SqlKind;

/**
 * Carries a constant across a join's equality, as the source would, but not into a fence.
 *
 * <pre>{@code
 * given:   c.id = 7 AND totals.customer_id = c.id
 * implied: totals.customer_id = 7
 * }</pre>
 *
 * <p>Without it, {@code totals} is computed for every visible customer. Both columns have the very same type, so the new
 * condition compares as the old one does, and is as safe. It only rejects rows that the join would reject.
 */
final class ImpliedConditions {
    private ImpliedConditions() {}

    /** None where there is no gate: a planner that reads keyed rows early must be given no further key. */
    static List<RexNode> of(List<RexNode> conjuncts, Hazards hazards) {
        if (!hazards.defences().hasGate()) {
            return List.of();
        }
        List<List<RexNode>> links = new ArrayList<>();
        List<RexNode> known = new ArrayList<>();
        Set<RexNode> fixed = new HashSet<>();
        for (RexNode conjunct : conjuncts) {
            if (Trait.EQUALITY.of(conjunct) && !hazards.conditions().canFail(conjunct)) {
                List<RexNode> sides = ((RexCall) conjunct).getOperands();
                List<RexNode> columns =
                        sides.stream().filter(RexInputRef.class::isInstance).toList();
                if (columns.size() == 2 && SourceType.of(sides.get(0)).isSameAs(SourceType.of(sides.get(1)))) {
                    links.add(columns);
                } else if (columns.size() == 1
                        && sides.stream().anyMatch(Conditions::isConstant)
                        && fixed.add(columns.get(0))) {
                    known.add(conjunct);
                }
            }
        }
        int given = known.size();
        for (int i = 0; i < known.size(); i++) {
            RexCall equality = (RexCall) known.get(i);
            for (List<RexNode> link : links) {
                for (int side = 0; side < 2; side++) {
                    RexNode other = link.get(1 - side);
                    if (equality.getOperands().contains(link.get(side)) && fixed.add(other)) {
                        known.add(Plans.withColumns(equality, column -> other));
                    }
                }
            }
        }
        return known.subList(given, known.size());
    }

    /**
     * The safe part of an {@code OR} that can fail. {@code id = 7 OR (customer_id = 9 AND reference::int > 0)} implies
     * {@code id = 7 OR customer_id = 9}.
     */
    static Optional<RexNode> ofAlternatives(RexNode conjunct, Hazards hazards) {
        if (!conjunct.isA(SqlKind.OR)
                || !hazards.defences().hasGate()
                || !hazards.conditions().canFail(conjunct)) {
            return Optional.empty();
        }
        List<RexNode> alternatives = new ArrayList<>();
        for (RexNode alternative : ((RexCall) conjunct).getOperands()) {
            List<RexNode> safe = Algebra.conjuncts(alternative).stream()
                    .filter(part ->
                            !hazards.conditions().canFail(part) && !Plans.contains(part, RexSubQuery.class::isInstance))
                    .toList();
            // A constant may guard another, which the gate would then compute all the same.
            if (safe.isEmpty() || safe.stream().anyMatch(Conditions::isConstant)) {
                return Optional.empty();
            }
            alternatives.add(Algebra.and(safe));
        }
        return Optional.of(Algebra.junction(false, alternatives));
    }
}
