package dev.ambit.policy.rollup;

import com.google.common.collect.Lists;
import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.Plans;
import dev.ambit.algebra.Trait;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;

/** Builds the aggregate that gives, from subtotals, what another gives from the base rows. It is used once. */
final class Regrouping {
    /** They give the same however often a value is repeated. */
    private static final Set<String> OF_KEYS = Set.of("min", "max", "grouping");

    private final Aggregate old;
    private final RollupRows rows;
    private final IntPredicate isClear;
    private final List<RexNode> inputs = new ArrayList<>();
    private final List<AggregateCall> calls = new ArrayList<>();

    /** {@code isClear} tells of each stored column of the base table whether the caller sees it as it is. */
    Regrouping(Aggregate old, RollupRows rows, IntPredicate isClear) {
        this.old = old;
        this.rows = rows;
        this.isClear = isClear;
    }

    /** Empty if a key or an aggregate needs more than the rollup has. */
    Optional<RelNode> result() {
        int keys = old.getGroupCount();
        List<RexNode> outputs = new ArrayList<>(Algebra.columns(old).subList(0, keys));
        // The binder puts the keys first.
        if (!old.getGroupSet().equals(ImmutableBitSet.range(keys))
                || !IntStream.range(0, keys).allMatch(key -> pass(key) >= 0)) {
            return Optional.empty();
        }
        for (AggregateCall call : old.getAggCallList()) {
            Optional<RexNode> value = Trait.MEASURED.of(call.getAggregation()) ? merged(call) : ofKeys(call);
            if (value.isEmpty()) {
                return Optional.empty();
            }
            outputs.add(value.get());
        }
        RelNode grouped = old.copy(
                old.getTraitSet(), Algebra.project(rows.plan(), inputs), old.getGroupSet(), old.getGroupSets(), calls);
        return Optional.of(Algebra.project(grouped, outputs, old.getRowType()));
    }

    private Optional<RexNode> ofKeys(AggregateCall call) {
        boolean fits = call.getAggregation().getKind() == SqlKind.ANY_VALUE || OF_KEYS.contains(functionOf(call));
        if (!fits || call.hasFilter() || call.hasCollation()) {
            return Optional.empty();
        }
        List<Integer> arguments = call.getArgList().stream()
                .map(column -> column < old.getGroupCount() ? column : pass(column))
                .toList();
        return arguments.contains(-1) ? Optional.empty() : Optional.of(add(call.withArgList(arguments)));
    }

    private Optional<RexNode> merged(AggregateCall call) {
        List<RexNode> arguments = Lists.transform(call.getArgList(), rows.columns()::get);
        List<RexNode> conditions = conditionsOf(call, rows.columns());
        if (call.isDistinct() || call.hasCollation()) {
            return Optional.empty();
        }
        for (Rollup.Measure measure : rows.rollup().measures()) {
            if (measure.function().equals(functionOf(call))
                    && measure.result().getType().equals(call.getType())
                    && measure.arguments().equals(arguments)
                    && conditions.containsAll(measure.conditions())
                    && Stream.concat(arguments.stream(), measure.conditions().stream())
                            .flatMap(part -> Plans.columnsRead(part).asList().stream())
                            .allMatch(isClear::test)) {
                // What is left is the caller's own FILTER.
                List<RexNode> rest = conditions.stream()
                        .filter(each -> !measure.conditions().contains(each))
                        .toList();
                Optional<RexNode> filter = rows.translate(Algebra.and(rest));
                if (filter.isPresent()) {
                    return Optional.of(steps(measure, rest.isEmpty() ? -1 : input(asFilter(call, filter.get()))));
                }
            }
        }
        return Optional.empty();
    }

    private RexNode steps(Rollup.Measure measure, int filter) {
        List<RexNode> values = measure.steps().stream()
                .map(step -> add(step.withArgList(List.of(
                                input(rows.rollupColumn(step.getArgList().get(0)))))
                        .withFilter(filter)))
                .toList();
        return Plans.withColumns(measure.result(), column -> values.get(column.getIndex()));
    }

    static String functionOf(AggregateCall call) {
        return call.getAggregation().getName().toLowerCase(Locale.ROOT);
    }

    /** The binder wraps a filter in {@code IS TRUE}, and adds a {@code TRUE} to one whose type it does not know. */
    static List<RexNode> conditionsOf(AggregateCall call, List<RexNode> columns) {
        return call.hasFilter()
                ? Algebra.conjuncts(
                        ((RexCall) columns.get(call.filterArg)).getOperands().get(0))
                : List.of();
    }

    private RexNode asFilter(AggregateCall call, RexNode condition) {
        return Plans.withOperands(rows.columns().get(call.filterArg), whole -> condition);
    }

    /** The place of one of the old aggregate's inputs among the new one's; -1 if the rollup cannot give it. */
    private int pass(int column) {
        return rows.translate(rows.columns().get(column)).map(this::input).orElse(-1);
    }

    private int input(RexNode value) {
        inputs.add(value);
        return inputs.size() - 1;
    }

    private RexNode add(AggregateCall call) {
        calls.add(call);
        return new RexInputRef(old.getGroupCount() + calls.size() - 1, call.getType());
    }
}
