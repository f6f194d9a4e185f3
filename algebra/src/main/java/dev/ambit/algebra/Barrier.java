package dev.ambit.algebra;

import java.util.List;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.SingleRel;

/**
 * A fence: the source must run its input by itself, and may move no expression from above into it. So whatever stands
 * above meets only the rows that the policy filters below have let through.
 *
 * <p>PostgreSQL, for example, is sent {@code (SELECT ... FROM orders WHERE <policy> OFFSET '0')}.
 */
public final class Barrier extends SingleRel {
    private final boolean hidesStatistics;

    public Barrier(RelNode input) {
        this(input, false);
    }

    public Barrier(RelNode input, boolean hidesStatistics) {
        super(input.getCluster(), input.getCluster().traitSet(), input);
        this.hidesStatistics = hidesStatistics;
    }

    /** Whether the source's planner must also find no statistics for the columns that come out. */
    public boolean hidesStatistics() {
        return hidesStatistics;
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        return super.explainTerms(writer).itemIf("statistics", "hidden", hidesStatistics);
    }

    @Override
    public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
        return new Barrier(sole(inputs), hidesStatistics);
    }
}
