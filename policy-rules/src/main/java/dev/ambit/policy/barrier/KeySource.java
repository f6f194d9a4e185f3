package dev.ambit.policy.barrier;

import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.CommonTableScan;
import dev.ambit.algebra.DistinctOn;
import dev.ambit.algebra.Plans;
import dev.ambit.algebra.Trait;
import dev.ambit.policy.hazard.Hazards;
import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * The tables from which a column takes its values, under those of their conditions that are safe. So it has every value that
 * the column has, and perhaps more, and to read it cannot fail.
 *
 * <pre>{@code
 * column: customer_id of (SELECT customer_id, stddev(amount) FROM orders WHERE id < 9 AND reference::int > 0 GROUP BY 1)
 * source: customer_id of orders WHERE <policy> AND id < 9
 * }</pre>
 */
record KeySource(JoinGroup tables, int column) {
    /** Empty unless the column comes unchanged from a table. Its values are not sought in the input {@code apart}, which may be -1. */
    static Optional<KeySource> of(JoinGroup joinGroup, int column, int apart, Hazards hazards) {
        int input = joinGroup.inputOf(column);
        RelNode rows = joinGroup.inputs().get(input);
        if (!isSafeTable(rows, hazards)) {
            return of(rows, column - joinGroup.start(input), hazards);
        }
        List<RexNode> plain = joinGroup.conjuncts().stream()
                .filter(conjunct -> !hazards.conditions().canFail(conjunct)
                        && !Plans.readsOuterRow(conjunct)
                        && !Plans.contains(conjunct, RexSubQuery.class::isInstance))
                .toList();
        ImmutableBitSet.Builder chosen = ImmutableBitSet.builder().set(input);
        for (RexNode join : plain) {
            ImmutableBitSet read = joinGroup.inputsRead(join);
            if (Trait.EQUALITY.of(join) && read.cardinality() == 2 && read.get(input)) {
                // A neighbour is worth reading again only if it has conditions of its own.
                int other = read.clear(input).nth(0);
                if (other != apart
                        && isSafeTable(joinGroup.inputs().get(other), hazards)
                        && plain.stream().anyMatch(own -> joinGroup.readsOnly(own, other))) {
                    chosen.set(other);
                }
            }
        }
        ImmutableBitSet inputs = chosen.build();
        IntUnaryOperator layout = joinGroup.layout(inputs.asList());
        JoinGroup tables = new JoinGroup(
                inputs.asList().stream().map(joinGroup.inputs()::get).toList(),
                plain.stream()
                        .filter(conjunct -> inputs.contains(joinGroup.inputsRead(conjunct)))
                        .map(conjunct -> Plans.renumbered(conjunct, layout))
                        .toList());
        return Optional.of(new KeySource(tables, layout.applyAsInt(column)));
    }

    static Optional<KeySource> of(RelNode node, int column, Hazards hazards) {
        if (JoinGroup.startsAt(node) || isSafeTable(node, hazards)) {
            return of(JoinGroup.of(node, List.of()), column, -1, hazards);
        } else if (node instanceof CommonTableScan scan
                && !hazards.commonTables().table(scan).recursive()) {
            return of(hazards.commonTables().plan(scan), column, hazards);
        }
        int below = columnBelow(node, column);
        return below < 0 ? Optional.empty() : of(node.getInput(0), below, hazards);
    }

    /** A query of its one column. */
    RelNode values() {
        RelNode rows = Algebra.filter(JoinGroup.crossJoin(tables.inputs()), tables.conjuncts());
        return Algebra.project(rows, List.of(Algebra.column(rows, column)));
    }

    /** The column of a node's first input that has all this one's values, or -1. */
    private static int columnBelow(RelNode node, int column) {
        if (node instanceof Project project) {
            return Pushdown.source(project, column);
        } else if (node instanceof LogicalAggregate aggregate) {
            return column < aggregate.getGroupCount() ? aggregate.getGroupSet().nth(column) : -1;
        } else if (node instanceof Join join) {
            return join.getJoinType() == JoinRelType.LEFT && column < Algebra.width(join.getLeft()) ? column : -1;
        }
        return node instanceof Sort || node instanceof DistinctOn ? column : -1;
    }

    /** Its select lists must mean the same when they are read a second time, and elsewhere. */
    private static boolean isSafeTable(RelNode rows, Hazards hazards) {
        return Selectivity.isTable(rows)
                && !hazards.canFail(rows)
                && !Plans.readsOuterRow(RexSubQuery.exists(rows))
                && isPlain(rows);
    }

    private static boolean isPlain(RelNode rows) {
        return !(rows instanceof Project project)
                || (project.getProjects().stream()
                                .noneMatch(value -> Plans.contains(
                                        value, part -> part instanceof RexSubQuery || Trait.WINDOW.of(part)))
                        && isPlain(project.getInput()));
    }
}
