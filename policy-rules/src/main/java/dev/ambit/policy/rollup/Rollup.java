package dev.ambit.policy.rollup;

import com.google.common.collect.Lists;
import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.Plans;
import dev.ambit.policy.TablePolicy;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * A table of subtotals of another. Every expression here is on the stored columns of that {@code base} table.
 *
 * @param policy the base table's row policy, on this table's own columns
 * @param keys what its first columns hold. Rows were put together only if nothing could tell them apart in these
 * @param time null unless it has a grain that is coarser than its time column
 */
public record Rollup(
        String name,
        TablePolicy base,
        TablePolicy policy,
        List<RexNode> keys,
        @Nullable RollupTime time,
        List<Measure> measures) {
    /**
     * An aggregate over the base rows that meet all {@code conditions}, and how to put it together.
     *
     * @param steps aggregates whose one argument is a column of the rollup
     * @param result over the values of the steps
     */
    public record Measure(
            String function,
            List<RexNode> arguments,
            Set<RexNode> conditions,
            List<AggregateCall> steps,
            RexNode result) {
        /** {@code aggregate} has the one call, over a projection of the stored table. */
        public static Measure of(Aggregate aggregate, List<AggregateCall> steps, RexNode result) {
            AggregateCall call = aggregate.getAggCallList().get(0);
            List<RexNode> columns = inlined(aggregate.getInput());
            return new Measure(
                    Regrouping.functionOf(call),
                    call.getArgList().stream().map(columns::get).toList(),
                    Set.copyOf(Regrouping.conditionsOf(call, columns)),
                    steps,
                    result);
        }
    }

    /** The columns of a table's scan under any number of projections, as expressions on that scan. */
    public static List<RexNode> inlined(RelNode node) {
        if (!(node instanceof Project project)) {
            return Algebra.columns(node);
        }
        List<RexNode> below = inlined(project.getInput());
        return project.getProjects().stream()
                .map(value -> Plans.withColumns(value, column -> below.get(column.getIndex())))
                .toList();
    }

    /** The stored columns of the base table that its keys and its time are made from. */
    public ImmutableBitSet keyColumns() {
        ImmutableBitSet ofKeys = ImmutableBitSet.union(Lists.transform(keys, Plans::columnsRead));
        return time == null ? ofKeys : ofKeys.set(time.baseColumn());
    }

    /** Those that its measures read. */
    public ImmutableBitSet measureColumns() {
        return ImmutableBitSet.union(measures.stream()
                .flatMap(measure -> Stream.concat(measure.arguments().stream(), measure.conditions().stream()))
                .map(Plans::columnsRead)
                .toList());
    }
}
