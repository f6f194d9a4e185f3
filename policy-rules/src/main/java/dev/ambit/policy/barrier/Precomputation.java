package dev.ambit.policy.barrier;

import com.google.common.collect.Lists;
import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.CommonTable;
import dev.ambit.algebra.CommonTableScan;
import dev.ambit.algebra.Plans;
import dev.ambit.algebra.Rows;
import dev.ambit.algebra.Trait;
import dev.ambit.algebra.With;
import dev.ambit.policy.hazard.Hazards;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Correlate;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * Moves a small part that can fail into a table that the gate computes before anything else is read.
 *
 * <pre>{@code
 * before: SELECT id FROM orders
 *         WHERE <policy> AND customer_id = (SELECT max(reference::int) FROM orders WHERE <policy>)
 * after:  WITH w AS MATERIALIZED (SELECT (SELECT max(reference::int) FROM <fenced orders>) AS c)
 *         SELECT id FROM orders WHERE <policy> AND customer_id = (SELECT c FROM w)
 *         OFFSET (<zero, once the rows of w are counted>)
 * }</pre>
 *
 * <p>The subquery can fail, so without this its condition would stay outside the fence, and the source would read every
 * visible order. By the time {@code w} is read it has either failed or not, whatever the hidden rows hold. So the
 * condition is safe, and can use the index on {@code customer_id}. A small input of a join is treated alike.
 *
 * <p>Only the query's <i>main line</i> is searched: its inputs, the common tables that they read, and the subqueries
 * that their conditions compare an indexed column with. A part under {@code CASE} or {@code OR}, or one that runs for
 * each outer row, might never have run, so to compute it first could raise an error that the query does not have.
 */
final class Precomputation {
    private record Entry(CommonTable table, RelNode plan) {}

    private final Hazards hazards;
    private final Selectivity selectivity;
    private final Set<Integer> tablesReached = new HashSet<>();
    private final List<Entry> precomputed = new ArrayList<>();
    private int lastId;

    private Precomputation(Hazards hazards) {
        this.hazards = hazards;
        this.selectivity = new Selectivity(hazards);
        this.lastId = hazards.commonTables().highestTableId();
    }

    static RelNode apply(RelNode plan, Hazards hazards) {
        return new Precomputation(hazards)
                .root(plan instanceof With with ? with : new With(List.of(), List.of(), plan));
    }

    /**
     * Rewrites the body and then the tables from last to first, so that a table's readers have shown whether it is on
     * the main line. A new table goes just before its reader.
     */
    private RelNode root(With root) {
        RelNode body = rewrite(root.body());
        Deque<Entry> entries = new ArrayDeque<>();
        for (int i = root.tables().size() - 1; i >= 0; i--) {
            movePrecomputedTo(entries);
            CommonTable table = root.tables().get(i);
            boolean onMainLine = !table.recursive() && tablesReached.contains(table.id());
            entries.addFirst(new Entry(table, onMainLine ? rewrite(root.getInput(i)) : root.getInput(i)));
        }
        movePrecomputedTo(entries);
        if (entries.isEmpty()) {
            return body;
        }
        return new With(
                entries.stream().map(Entry::table).toList(),
                entries.stream().map(Entry::plan).toList(),
                body);
    }

    private void movePrecomputedTo(Deque<Entry> entries) {
        Lists.reverse(precomputed).forEach(entries::addFirst);
        precomputed.clear();
    }

    private RelNode rewrite(RelNode node) {
        if (!hazards.canFail(node) || node instanceof With || node instanceof Correlate) {
            return node;
        } else if (node instanceof CommonTableScan scan) {
            tablesReached.add(scan.tableId());
            return node;
        } else if (JoinGroup.startsAt(node)) {
            return rewriteJoinGroup(node);
        } else if (node instanceof Join join && join.getJoinType() == JoinRelType.LEFT && leadsTheJoin(join)) {
            return join.copy(join.getTraitSet(), List.of(precompute(join.getLeft()), join.getRight()));
        }
        return Plans.withInputs(node, this::rewrite);
    }

    private RelNode rewriteJoinGroup(RelNode node) {
        JoinGroup joinGroup = ConstantRows.inline(JoinGroup.of(node, List.of()), hazards.commonTables());
        List<RexNode> conjuncts = new ArrayList<>(joinGroup.conjuncts());
        List<RelNode> inputs = new ArrayList<>();
        for (int i = 0; i < joinGroup.inputs().size(); i++) {
            inputs.add(input(joinGroup, i, conjuncts));
        }
        conjuncts.replaceAll(conjunct -> withPrecomputedSubquery(conjunct, joinGroup));
        return Algebra.filter(JoinGroup.crossJoin(inputs), conjuncts);
    }

    /**
     * One input of a join group. If it is precomputed, the conditions on it alone go with it, and out of
     * {@code conjuncts}.
     */
    private RelNode input(JoinGroup joinGroup, int index, List<RexNode> conjuncts) {
        RelNode input = joinGroup.inputs().get(index);
        if (selectivity.leadsToIndex(joinGroup, index)) {
            Predicate<RexNode> isOwn =
                    conjunct -> joinGroup.inputsRead(conjunct).equals(ImmutableBitSet.of(index));
            IntUnaryOperator layout = joinGroup.layout(List.of(index));
            RelNode filtered = Algebra.filter(
                    input,
                    conjuncts.stream()
                            .filter(isOwn)
                            .map(conjunct -> Plans.renumbered(conjunct, layout))
                            .toList());
            if (hazards.canFail(filtered) && selectivity.isSmall(filtered)) {
                conjuncts.removeIf(isOwn);
                return precompute(filtered);
            }
        }
        return rewrite(input);
    }

    /**
     * Whether the left side of an outer join is small, can fail, and could look up the right side's rows by an index.
     */
    private boolean leadsTheJoin(Join join) {
        JoinGroup sides = new JoinGroup(join.getInputs(), Algebra.conjuncts(join.getCondition()));
        return hazards.canFail(join.getLeft())
                && selectivity.isSmall(join.getLeft())
                && selectivity.leadsToIndex(sides, 0);
    }

    /**
     * Precomputes the subquery of {@code column = (SELECT ...)} or {@code column IN (SELECT ...)}, unless it is
     * correlated.
     */
    private RexNode withPrecomputedSubquery(RexNode conjunct, JoinGroup joinGroup) {
        if (!(conjunct instanceof RexCall test)
                || !Trait.TOTAL.of(test)
                || test.getOperands().size() < 2
                || test.getOperands().stream().noneMatch(operand -> selectivity.isIndexed(joinGroup, operand))) {
            return conjunct;
        }
        return Plans.withOperands(conjunct, operand -> {
            if (!(operand instanceof RexSubQuery subquery) || !hazards.canFail(subquery)) {
                return operand;
            } else if (subquery.isA(SqlKind.SCALAR_QUERY)) {
                return subquery.clone(
                        precompute(Algebra.project(Rows.unit(subquery.rel.getCluster()), List.of(subquery))));
            }
            return selectivity.isSmall(subquery.rel) ? subquery.clone(precompute(subquery.rel)) : operand;
        });
    }

    private RelNode precompute(RelNode plan) {
        CommonTable table = new CommonTable(++lastId, "first", false, CommonTable.Materialization.FIRST, null, null);
        precomputed.add(new Entry(table, plan));
        return new CommonTableScan(plan.getCluster(), table.id(), table.name(), plan.getRowType());
    }
}
