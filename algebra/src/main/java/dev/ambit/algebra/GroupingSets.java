package dev.ambit.algebra;

import java.util.HashSet;
import java.util.List;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** An aggregate over several grouping sets. SQL lets a set repeat, and its rows with it; Calcite does not. */
public final class GroupingSets extends Aggregate {
    private final List<ImmutableBitSet> sets;

    public GroupingSets(RelNode input, List<ImmutableBitSet> sets, List<AggregateCall> calls) {
        super(
                input.getCluster(),
                input.getCluster().traitSet(),
                List.of(),
                input,
                ImmutableBitSet.union(sets),
                ImmutableBitSet.ORDERING.sortedCopy(new HashSet<>(sets)),
                calls);
        this.sets = List.copyOf(sets);
    }

    /** The sets as written, repeats included. */
    public List<ImmutableBitSet> sets() {
        return sets;
    }

    @Override
    public Aggregate copy(
            RelTraitSet traits,
            RelNode input,
            ImmutableBitSet keys,
            @Nullable List<ImmutableBitSet> distinctSets,
            List<AggregateCall> calls) {
        return new GroupingSets(input, sets, calls);
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        return super.explainTerms(writer).item("sets", sets);
    }
}
