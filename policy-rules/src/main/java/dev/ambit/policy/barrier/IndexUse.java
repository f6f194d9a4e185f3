package dev.ambit.policy.barrier;

import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.CommonTableScan;
import dev.ambit.algebra.Operators;
import dev.ambit.algebra.Plans;
import dev.ambit.algebra.PolicyValue;
import dev.ambit.algebra.StoredColumn;
import dev.ambit.algebra.Trait;
import dev.ambit.policy.hazard.Conditions;
import dev.ambit.policy.hazard.Hazards;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;

/** Tells from a plan's shape where the source could use an index. A wrong guess costs time, and never safety. */
record IndexUse(Hazards hazards) {
    /** Whether a condition on a node's column would come down to a table that has a useful index on it. */
    boolean hasIndex(RelNode node, int column) {
        if (node instanceof Filter) {
            return !isScopeColumn(node, column) && hasIndex(node.getInput(0), column);
        } else if (node instanceof Project project) {
            int source = Pushdown.source(project, column);
            return source >= 0 && !Pushdown.computesAcrossRows(project) && hasIndex(project.getInput(), source);
        } else if (node instanceof LogicalAggregate aggregate) {
            return column < aggregate.getGroupCount()
                    && hasIndex(aggregate.getInput(), aggregate.getGroupSet().nth(column));
        } else if (node instanceof CommonTableScan scan) {
            return hazards.commonTables().isInlined(scan)
                    && hasIndex(hazards.commonTables().plan(scan), column);
        } else if (node instanceof Join join && !join.getJoinType().generatesNullsOnLeft()) {
            int leftWidth = Algebra.width(join.getLeft());
            return column < leftWidth
                    ? hasIndex(join.getLeft(), column)
                    : join.getJoinType() == JoinRelType.INNER && hasIndex(join.getRight(), column - leftWidth);
        }
        // Nothing comes down through a fence that a rule has put on a scan.
        StoredColumn stored = node instanceof TableScan ? StoredColumn.of(node, column) : null;
        return stored != null && stored.isIndexed();
    }

    /** Whether a value is an indexed column of an input that needs a fence. */
    boolean isIndexed(JoinGroup joinGroup, RexNode value) {
        if (!(value instanceof RexInputRef column)) {
            return false;
        }
        RelNode input = joinGroup.inputs().get(joinGroup.inputOf(column.getIndex()));
        StoredColumn stored = joinGroup.stored(column.getIndex());
        return stored != null && stored.isIndexed() && hazards.isExposed(input) && !hazards.canFail(input);
    }

    /** Whether a safe equality joins this input to an indexed column of another input that needs a fence. */
    boolean leadsToIndex(JoinGroup joinGroup, int input) {
        for (RexNode conjunct : joinGroup.conjuncts()) {
            if (Trait.EQUALITY.of(conjunct) && !hazards.canFail(conjunct)) {
                List<RexNode> sides = ((RexCall) conjunct).getOperands();
                for (int side = 0; side < 2; side++) {
                    if (joinGroup.readsOnly(sides.get(side), input)
                            && !joinGroup.inputsRead(sides.get(1 - side)).get(input)
                            && isIndexed(joinGroup, sides.get(1 - side))) {
                        return true;
                    }
                }
            }
        }
        return false;
    }

    /** Whether a condition on this value could narrow a join by an index: its own, or the one that its input leads to. */
    boolean narrowsByIndex(JoinGroup joinGroup, RexNode value) {
        return isIndexed(joinGroup, value)
                || (value instanceof RexInputRef column
                        && leadsToIndex(joinGroup, joinGroup.inputOf(column.getIndex())));
    }

    /** Whether an input's own conditions narrow it by an index, as {@code order_date > current_date - 7} does. */
    boolean isLookedUp(JoinGroup joinGroup, int input) {
        return joinGroup.conjuncts().stream().anyMatch(conjunct -> {
            List<RexNode> varying = Trait.COMPARISON.of(conjunct) && joinGroup.readsOnly(conjunct, input)
                    ? ((RexCall) conjunct)
                            .getOperands().stream()
                                    .filter(operand -> !Conditions.isConstant(operand))
                                    .toList()
                    : List.of();
            StoredColumn stored = varying.size() == 1 && varying.get(0) instanceof RexInputRef column
                    ? joinGroup.stored(column.getIndex())
                    : null;
            return stored != null && stored.isIndexed() && !hazards.conditions().canFail(conjunct);
        });
    }

    /** A column that a policy compares with the caller's departments or id has few values, so its index finds many rows. */
    private static boolean isScopeColumn(RelNode filter, int column) {
        return Operators.isPolicyFilter(filter)
                && Plans.contains(
                        Plans.expressions(filter).get(0),
                        part -> part instanceof RexCall test
                                && test.getOperands().contains(Algebra.column(filter, column))
                                && test.getOperands().stream().anyMatch(PolicyValue.class::isInstance));
    }
}
