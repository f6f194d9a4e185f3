package dev.ambit.algebra;

import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** A sort whose limit also lets through the rows that tie with the last one. */
public final class SortWithTies extends Sort {
    public SortWithTies(RelNode input, RelCollation keys, @Nullable RexNode offset, @Nullable RexNode fetch) {
        super(input.getCluster(), input.getCluster().traitSet(), input, keys, offset, fetch);
    }

    @Override
    public Sort copy(
            RelTraitSet traits, RelNode input, RelCollation keys, @Nullable RexNode offset, @Nullable RexNode fetch) {
        return new SortWithTies(input, keys, offset, fetch);
    }
}
