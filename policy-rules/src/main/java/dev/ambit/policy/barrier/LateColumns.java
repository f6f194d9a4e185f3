package dev.ambit.policy.barrier;

import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.CommonTableScan;
import dev.ambit.algebra.MaskFunction;
import dev.ambit.algebra.ModelExpression;
import dev.ambit.algebra.Operators;
import dev.ambit.algebra.OuterReference;
import dev.ambit.algebra.Plans;
import dev.ambit.algebra.Rows;
import dev.ambit.algebra.Trait;
import dev.ambit.policy.hazard.Hazards;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Correlate;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Computes a subquery's columns that can fail after the joins, so that those can share one fence.
 *
 * <pre>{@code
 * before: FROM orders o JOIN (SELECT order_id, 100 / quantity AS n FROM order_items) i ON i.order_id = o.id WHERE o.id < 9
 * after:  SELECT 100 / quantity AS n ... FROM orders o JOIN order_items i ON i.order_id = o.id WHERE o.id < 9
 * }</pre>
 *
 * <p>This is only for speed, and the source does the same where no fence stops it. Without it every visible item is read. A column
 * stays where it is if a condition tests it, or if an outer join may make it NULL.
 */
record LateColumns(Placement placement, Hazards hazards) {
    /** A node, as some rows and the values that make its columns of those. */
    private record Split(RelNode rows, List<RexNode> values) {
        static Split none(RelNode node) {
            return new Split(node, Algebra.columns(node));
        }
    }

    /** The same rows with those columns on top; empty unless the node is a join that has some. {@code tested} are read by conditions above it. */
    Optional<RelNode> apply(RelNode node, ImmutableBitSet tested) {
        List<RelNode> inputs = JoinGroup.of(node, List.of()).inputs();
        return inputs.size() > 1 || inputs.get(0) instanceof Join
                ? split(node, tested).map(split -> Algebra.project(split.rows(), split.values(), node.getRowType()))
                : Optional.empty();
    }

    /** Each tested column's value is a plain column of the rows. */
    private Optional<Split> split(RelNode node, ImmutableBitSet tested) {
        if (!hazards.canFail(node)) {
            return Optional.empty();
        } else if (node instanceof CommonTableScan scan && placement.canInline(scan)) {
            Optional<Split> split = split(hazards.commonTables().plan(scan), tested);
            split.ifPresent(unused -> placement.noteInlined(scan));
            return split;
        } else if (node instanceof Project project) {
            return project.getProjects().stream().allMatch(RexInputRef.class::isInstance)
                    ? passedOn(project, tested)
                    : computed(project, tested);
        } else if (node instanceof Correlate lateral) {
            return asSelectList(lateral).flatMap(project -> computed(project, tested));
        }
        return JoinGroup.startsAt(node) || (node instanceof Join join && join.getJoinType() == JoinRelType.LEFT)
                ? joined(node, tested)
                : Optional.empty();
    }

    private Optional<Split> passedOn(Project project, ImmutableBitSet tested) {
        List<Integer> sources =
                project.getProjects().stream().map(LateColumns::index).toList();
        return split(
                        project.getInput(),
                        ImmutableBitSet.of(
                                tested.asList().stream().map(sources::get).toList()))
                .map(below -> new Split(
                        below.rows(), sources.stream().map(below.values()::get).toList()));
    }

    /** Empty unless it only names some values, as {@code LATERAL (SELECT amount / 1.13 AS net)} does. */
    private static Optional<Project> asSelectList(Correlate lateral) {
        if (!(lateral.getRight() instanceof Project named)
                || !(named.getInput() instanceof Rows rows && rows.count() == 1 && Algebra.width(rows) == 0)
                || named.getProjects().stream()
                        .anyMatch(value -> Plans.contains(value, RexSubQuery.class::isInstance))) {
            return Optional.empty();
        }
        List<RexNode> values = Algebra.columns(lateral.getLeft());
        for (RexNode value : named.getProjects()) {
            values.add(Plans.withPartsDeeply(value, part -> {
                OuterReference outer = OuterReference.of(part);
                return outer != null && outer.variable().equals(lateral.getCorrelationId())
                        ? values.get(outer.field())
                        : part;
            }));
        }
        return Optional.of((Project) Algebra.project(lateral.getLeft(), values));
    }

    /** The safe values stay below, after the input's own columns. */
    private Optional<Split> computed(Project project, ImmutableBitSet tested) {
        RelNode input = project.getInput();
        if (input instanceof Rows
                || hazards.canFail(input)
                || Pushdown.computesAcrossRows(project)
                || tested.asList().stream().map(project.getProjects()::get).anyMatch(hazards::canFail)
                || project.getProjects().stream().anyMatch(this::mustStay)) {
            return Optional.empty();
        }
        List<RexNode> below = Algebra.columns(input);
        List<RexNode> values = new ArrayList<>();
        for (RexNode value : project.getProjects()) {
            if (value instanceof RexInputRef || hazards.canFail(value)) {
                values.add(value);
            } else {
                values.add(new RexInputRef(below.size(), value.getType()));
                below.add(value);
            }
        }
        return Optional.of(
                new Split(below.size() == Algebra.width(input) ? input : Algebra.project(input, below), values));
    }

    /** A policy's own select list reads raw values. A subquery or a volatile call must not run again for each row that its own joins. */
    private boolean mustStay(RexNode value) {
        return Plans.contains(
                        value,
                        part -> Operators.isCall(part, Operators.COMPUTED)
                                || Operators.isCall(part, MaskFunction.MASK)
                                || ModelExpression.of(part) != null)
                || (hazards.canFail(value)
                        && Plans.contains(value, part -> part instanceof RexSubQuery || Trait.VOLATILE.of(part)));
    }

    /** For a join or a filter. */
    private Optional<Split> joined(RelNode node, ImmutableBitSet testedAbove) {
        ImmutableBitSet tested =
                testedAbove.union(Plans.columnsRead(Plans.expressions(node).get(0)));
        List<RelNode> inputs = new ArrayList<>();
        List<RexNode> values = new ArrayList<>();
        boolean moves = false;
        for (RelNode input : node.getInputs()) {
            int start = values.size();
            int newStart = inputs.stream().mapToInt(Algebra::width).sum();
            boolean mayBeNull = !inputs.isEmpty() && ((Join) node).getJoinType() == JoinRelType.LEFT;
            Optional<Split> found = mayBeNull
                    ? Optional.empty()
                    : split(
                            input,
                            tested.intersect(ImmutableBitSet.range(start, start + Algebra.width(input)))
                                    .shift(-start));
            moves |= found.isPresent();
            Split split = found.orElseGet(() -> Split.none(input));
            inputs.add(split.rows());
            split.values().forEach(value -> values.add(Plans.renumbered(value, column -> column + newStart)));
        }
        if (!moves) {
            return Optional.empty();
        }
        IntUnaryOperator place = column -> index(values.get(column));
        List<RexNode> conditions =
                Algebra.conjuncts(Plans.renumbered(Plans.expressions(node).get(0), place));
        return Optional.of(new Split(
                node instanceof Join join
                        ? Algebra.join(inputs.get(0), inputs.get(1), join.getJoinType(), conditions)
                        : Algebra.filter(inputs.get(0), conditions),
                values));
    }

    private static int index(RexNode column) {
        return ((RexInputRef) column).getIndex();
    }
}
