package dev.ambit.policy.check;

import dev.ambit.algebra.Barrier;
import dev.ambit.algebra.CommonTableScan;
import dev.ambit.algebra.DistinctOn;
import dev.ambit.algebra.Gate;
import dev.ambit.algebra.GroupingSets;
import dev.ambit.algebra.Rows;
import dev.ambit.algebra.SealedView;
import dev.ambit.algebra.Shuffle;
import dev.ambit.algebra.SortWithTies;
import dev.ambit.algebra.With;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.logical.LogicalCorrelate;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalIntersect;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.logical.LogicalMinus;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.logical.LogicalSort;
import org.apache.calcite.rel.logical.LogicalTableFunctionScan;
import org.apache.calcite.rel.logical.LogicalTableScan;
import org.apache.calcite.rel.logical.LogicalUnion;

/** The other checks know only these nodes. Any other could read a table in a way that they do not see. */
final class NodeCheck {
    private static final Set<Class<?>> KNOWN = Set.of(
            LogicalTableScan.class,
            LogicalFilter.class,
            LogicalProject.class,
            LogicalJoin.class,
            LogicalCorrelate.class,
            LogicalAggregate.class,
            LogicalSort.class,
            LogicalUnion.class,
            LogicalIntersect.class,
            LogicalMinus.class,
            LogicalTableFunctionScan.class,
            Barrier.class,
            CommonTableScan.class,
            DistinctOn.class,
            Gate.class,
            GroupingSets.class,
            Rows.class,
            SealedView.class,
            Shuffle.class,
            SortWithTies.class,
            With.class);

    private NodeCheck() {}

    static void requireKnown(RelNode node) {
        if (!KNOWN.contains(node.getClass())) {
            throw PlanCheck.fault("it has an unknown node, " + node.getRelTypeName());
        }
    }
}
