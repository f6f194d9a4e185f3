package dev.ambit.algebra;

import java.util.List;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.SingleRel;

/**
 * Gives its input's rows in an order that follows from the values which the query reads of them, and from nothing else. The order in which they
 * were stored is lost.
 */
public final class Shuffle extends SingleRel {
    public Shuffle(RelNode input) {
        super(input.getCluster(), input.getCluster().traitSet(), input);
    }

    @Override
    public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
        return new Shuffle(sole(inputs));
    }
}
