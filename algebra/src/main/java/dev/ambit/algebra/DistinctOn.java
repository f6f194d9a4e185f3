package dev.ambit.algebra;

import java.util.List;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.SingleRel;

/** Keeps the first row, in the given order, of each set of rows with equal keys. */
public final class DistinctOn extends SingleRel {
    private final List<Integer> keys;
    private final RelCollation order;

    public DistinctOn(RelNode input, List<Integer> keys, RelCollation order) {
        super(input.getCluster(), input.getCluster().traitSet(), input);
        this.keys = List.copyOf(keys);
        this.order = order;
    }

    public List<Integer> keys() {
        return keys;
    }

    public RelCollation order() {
        return order;
    }

    @Override
    public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
        return new DistinctOn(sole(inputs), keys, order);
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        return super.explainTerms(writer).item("keys", keys).item("order", order);
    }
}
