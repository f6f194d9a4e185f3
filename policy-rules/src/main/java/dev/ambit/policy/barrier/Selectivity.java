package dev.ambit.policy.barrier;

import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.CommonTableScan;
import dev.ambit.algebra.Literal;
import dev.ambit.algebra.StoredColumn;
import dev.ambit.algebra.Trait;
import dev.ambit.policy.hazard.Conditions;
import dev.ambit.policy.hazard.Hazards;
import dev.ambit.policy.hazard.RowCounts;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.SingleRel;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Guesses from a plan's shape where {@link Precomputation} pays: where a few rows could look others up by an index. A
 * wrong guess costs time, and never safety.
 */
record Selectivity(Hazards hazards) {
    private static final int FEW_ROWS = 1000;

    /**
     * Whether a node probably has few rows: one row, a low limit, or a filter such as {@code lower(name) = 'ann'}. The
     * source's planner expects few rows from such a filter too.
     */
    boolean isSmall(RelNode node) {
        if (RowCounts.isAtMostOne(node, hazards.commonTables())
                || (node instanceof Sort sort && Literal.count(sort.fetch).orElse(Long.MAX_VALUE) <= FEW_ROWS)
                || (node instanceof Filter filter
                        && Algebra.conjuncts(filter.getCondition()).stream().anyMatch(this::picksFew))) {
            return true;
        } else if (node instanceof CommonTableScan scan) {
            return !hazards.commonTables().table(scan).recursive()
                    && isSmall(hazards.commonTables().plan(scan));
        }
        return node instanceof SingleRel single && isSmall(single.getInput());
    }

    /** Whether a safe equality joins this input to an indexed column of another input that needs a fence. */
    boolean leadsToIndex(JoinGroup joinGroup, int input) {
        for (RexNode conjunct : joinGroup.conjuncts()) {
            if (Trait.EQUALITY.of(conjunct) && !hazards.canFail(conjunct)) {
                List<RexNode> sides = ((RexCall) conjunct).getOperands();
                for (int side = 0; side < 2; side++) {
                    if (joinGroup.inputsRead(sides.get(side)).equals(ImmutableBitSet.of(input))
                            && !joinGroup.inputsRead(sides.get(1 - side)).get(input)
                            && isIndexed(joinGroup, sides.get(1 - side))) {
                        return true;
                    }
                }
            }
        }
        return false;
    }

    /** Whether a value is an indexed column of an input that needs a fence. */
    boolean isIndexed(JoinGroup joinGroup, RexNode value) {
        if (!(value instanceof RexInputRef column)) {
            return false;
        }
        int index = joinGroup.inputOf(column.getIndex());
        RelNode input = joinGroup.inputs().get(index);
        StoredColumn stored = StoredColumn.of(input, column.getIndex() - joinGroup.start(index));
        return stored != null && stored.isIndexed() && hazards.isExposed(input) && !hazards.canFail(input);
    }

    private boolean picksFew(RexNode conjunct) {
        return (Trait.EQUALITY.of(conjunct) || Trait.ESTIMATED.of(conjunct))
                && ((RexCall) conjunct).getOperands().stream().anyMatch(Conditions::isConstant)
                && hazards.conditions().canFail(conjunct);
    }
}
