package dev.ambit.algebra;

import java.util.List;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.SingleRel;

/** A fence: the source must run its input by itself, and may move no expression from above into it. */
public final class Barrier extends SingleRel {
    public Barrier(RelNode input) {
        super(input.getCluster(), input.getCluster().traitSet(), input);
    }

    @Override
    public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
        return new Barrier(sole(inputs));
    }
}
