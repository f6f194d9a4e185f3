package dev.ambit.policy.barrier;

import dev.ambit.algebra.Plans;
import dev.ambit.algebra.Trait;
import dev.ambit.policy.hazard.Hazards;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;

/**
 * For {@link Precomputation}: takes out of an {@code EXISTS} each table whose own conditions can fail, with those conditions.
 *
 * <pre>{@code
 * before: EXISTS (SELECT FROM order_items i JOIN orders o ON o.id = i.order_id
 *                 WHERE i.product_id = p.id AND o.order_date > current_date - 7 AND o.reference::int > 0)
 * after:  WITH w AS MATERIALIZED (SELECT id FROM <fenced orders of the week> WHERE reference::int > 0) ...
 *         EXISTS (SELECT FROM order_items i JOIN w ON w.id = i.order_id WHERE i.product_id = p.id)
 * }</pre>
 *
 * <p>What remains is safe, so the source may join it in any order. The table is read in full, as the source would read it to make a
 * join of the {@code EXISTS}. That pays only for many outer rows: if an index narrows the table, or if they are a whole table.
 *
 * <p>A filter on the outer rows may be what keeps a cast from the rows that it would fail on. So under one, only conditions
 * that at worst overflow are computed first.
 *
 * @param outer the rows that are tested, with all their conditions
 * @param isReadInFull whether no limit can cut those short
 */
record ExistsInputs(Selectivity selectivity, UnaryOperator<RelNode> precompute, JoinGroup outer, boolean isReadInFull) {
    /** Any other condition stays as it is. */
    RexNode precomputedIn(RexNode condition) {
        return Existence.of(condition)
                .filter(exists -> !exists.rows().hasGuard() && selectivity.mayBeLarge(outer))
                .map(this::precomputedIn)
                .orElse(condition);
    }

    private RexNode precomputedIn(Existence exists) {
        JoinGroup rows = exists.rows();
        List<RelNode> inputs = new ArrayList<>(rows.inputs());
        List<RexNode> conjuncts = new ArrayList<>(rows.conjuncts());
        for (int i = 0; i < inputs.size(); i++) {
            List<RexNode> own = ownConditions(rows, i);
            if (own.stream().anyMatch(selectivity.hazards().conditions()::canFail)
                    && mayComeFirst(rows.inputs().get(i), own)
                    && pays(rows, i)) {
                inputs.set(i, precompute.apply(rows.filtered(i, own)));
                conjuncts.removeAll(own);
            }
        }
        return inputs.equals(rows.inputs())
                ? exists.condition()
                : new Existence(exists.condition(), exists.outerValues(), new JoinGroup(inputs, conjuncts)).whole();
    }

    private boolean mayComeFirst(RelNode table, List<RexNode> own) {
        Hazards hazards = selectivity.hazards();
        return Selectivity.isWholeTable(table)
                && !Plans.readsOuterRow(RexSubQuery.exists(table))
                && own.stream()
                        .noneMatch(conjunct -> Plans.contains(
                                conjunct, part -> part instanceof RexSubQuery || Trait.VOLATILE.of(part)))
                && (Selectivity.filters(outer).isEmpty()
                        || own.stream().allMatch(conjunct -> KeyComparison.atWorstOverflows(conjunct, hazards)));
    }

    private boolean pays(JoinGroup rows, int input) {
        return selectivity.indexes().isLookedUp(rows, input)
                || (isReadInFull
                        && Selectivity.isOneTable(outer)
                        && Selectivity.filters(outer).isEmpty()
                        && IntStream.range(0, rows.inputs().size())
                                .allMatch(other -> other == input
                                        || ownConditions(rows, other).isEmpty()));
    }

    private static List<RexNode> ownConditions(JoinGroup rows, int input) {
        return rows.conjuncts().stream()
                .filter(conjunct -> rows.readsOnly(conjunct, input) && !Plans.readsOuterRow(conjunct))
                .toList();
    }
}
