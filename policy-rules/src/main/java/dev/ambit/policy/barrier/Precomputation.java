package dev.ambit.policy.barrier;

import com.google.common.collect.Lists;
import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.CommonTable;
import dev.ambit.algebra.CommonTableScan;
import dev.ambit.algebra.Plans;
import dev.ambit.algebra.Rows;
import dev.ambit.algebra.Trait;
import dev.ambit.algebra.With;
import dev.ambit.policy.hazard.Conditions;
import dev.ambit.policy.hazard.Hazards;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Correlate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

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
 * condition is safe, and can use the index on {@code customer_id}. A small input of a join is treated alike, and so
 * are generated rows, such as a calendar, with their {@link JoinKeys}, and {@link ExistsInputs}.
 *
 * <p>Only the query's <i>main line</i> is searched: its inputs, the common tables that they read, each {@code EXISTS} that is a whole condition,
 * and the subqueries that their conditions compare an indexed column with. A part under {@code CASE} or {@code OR}, or one that runs for
 * each outer row, might never have run, so to compute it first could raise an error that the query does not have.
 */
final class Precomputation {
    private record Entry(CommonTable table, RelNode plan) {}

    private final Hazards hazards;
    private final Selectivity selectivity;
    private final Set<Integer> tablesReached = new HashSet<>();
    private final List<Entry> precomputed = new ArrayList<>();
    private final @Nullable RelNode readInFull;
    private int lastId;

    private Precomputation(RelNode plan, Hazards hazards) {
        this.readInFull = Selectivity.rowsReadInFull(plan);
        this.hazards = hazards;
        this.selectivity = new Selectivity(hazards);
        this.lastId = hazards.commonTables().highestTableId();
    }

    static RelNode apply(RelNode plan, Hazards hazards) {
        return new Precomputation(plan, hazards)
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
        } else if (hazards.defences().needsAnchors()) {
            return withOnlyConstantRows(node);
        }
        boolean isReadInFull = node.equals(readInFull);
        RelNode rows = node instanceof Filter filter && isLeftJoin(filter.getInput())
                ? withLeftFiltered(filter, (Join) filter.getInput(), isReadInFull)
                : node;
        if (JoinGroup.startsAt(rows)) {
            return rewriteJoinGroup(rows, isReadInFull);
        }
        return isLeftJoin(rows) ? rewriteOuterJoin((Join) rows, isReadInFull) : Plans.withInputs(rows, this::rewrite);
    }

    /** For a source whose gate evaluates constants, but that stores no table. */
    private RelNode withOnlyConstantRows(RelNode node) {
        if (!JoinGroup.startsAt(node)) {
            return Plans.withInputs(node, this::rewrite);
        }
        JoinGroup joinGroup = ConstantRows.inline(JoinGroup.of(node, List.of()), hazards.commonTables());
        return Algebra.filter(
                JoinGroup.crossJoin(
                        joinGroup.inputs().stream().map(this::rewrite).toList()),
                joinGroup.conjuncts());
    }

    private static boolean isLeftJoin(RelNode node) {
        return node instanceof Join join && join.getJoinType() == JoinRelType.LEFT;
    }

    private RelNode rewriteJoinGroup(RelNode node, boolean isReadInFull) {
        JoinGroup original = ConstantRows.inline(JoinGroup.of(node, List.of()), hazards.commonTables());
        IntPredicate tableMayGiveKeys = input -> isReadInFull
                && (Selectivity.isNarrowedTable(original) || selectivity.looksUpByOnlyKey(original, input));
        JoinGroup joinGroup = JoinKeys.added(
                original,
                input -> tableMayGiveKeys.test(input)
                        || selectivity.isGenerated(original.inputs().get(input)),
                selectivity);
        List<RexNode> conjuncts = new ArrayList<>(joinGroup.conjuncts());
        List<RelNode> inputs = new ArrayList<>();
        for (int i = 0; i < joinGroup.inputs().size(); i++) {
            boolean givesKeys = selectivity.generatesKeys(joinGroup, i)
                    || (tableMayGiveKeys.test(i) && JoinKeys.wereAdded(original, joinGroup, i));
            inputs.add(input(joinGroup, i, conjuncts, givesKeys, isReadInFull));
        }
        conjuncts.replaceAll(new ExistsInputs(selectivity, this::precompute, original, isReadInFull)::precomputedIn);
        conjuncts.replaceAll(conjunct -> withPrecomputedSubquery(conjunct, joinGroup));
        return JoinKeys.dropped(Algebra.filter(JoinGroup.crossJoin(inputs), conjuncts), original, joinGroup);
    }

    /**
     * One input of a join group. If it is precomputed, the conditions on it alone go with it, and out of
     * {@code conjuncts}.
     */
    private RelNode input(
            JoinGroup joinGroup, int index, List<RexNode> conjuncts, boolean givesKeys, boolean isReadInFull) {
        if (givesKeys || selectivity.indexes().leadsToIndex(joinGroup, index)) {
            List<RexNode> own = conjuncts.stream()
                    .filter(conjunct -> joinGroup.readsOnly(conjunct, index)
                            && !(givesKeys && Plans.contains(conjunct, RexSubQuery.class::isInstance)))
                    .toList();
            RelNode filtered = joinGroup.filtered(index, own);
            if (hazards.canFail(filtered)
                    && (givesKeys
                            || selectivity.isSmall(filtered)
                            || (isReadInFull
                                    && own.stream().anyMatch(hazards.conditions()::canFail)
                                    && selectivity.aloneNarrows(joinGroup, index)))) {
                conjuncts.removeAll(own);
                return precompute(filtered);
            }
        }
        return rewrite(joinGroup.inputs().get(index));
    }

    /**
     * Moves the conditions on a left join's left side below it, if that side may then be precomputed. The join keeps each
     * row of that side, so they meet the same rows there, and they still guard its keys.
     */
    private RelNode withLeftFiltered(Filter filter, Join join, boolean isReadInFull) {
        List<RexNode> others = new ArrayList<>(Algebra.conjuncts(filter.getCondition()));
        List<RexNode> own = others.stream()
                .filter(conjunct -> Plans.columnsRead(conjunct).length() <= Algebra.width(join.getLeft())
                        && !Plans.contains(conjunct, part -> part instanceof RexSubQuery || Trait.VOLATILE.of(part)))
                .toList();
        RelNode left = Algebra.filter(join.getLeft(), own);
        others.removeAll(own);
        boolean mayGiveKeys = isReadInFull && others.isEmpty() && isNarrowedTable(left) && hazards.failsItself(join);
        if (!mayGiveKeys && !(hazards.canFail(left) && (selectivity.isSmall(left) || selectivity.isGenerated(left)))) {
            return filter;
        }
        return Algebra.filter(join.copy(join.getTraitSet(), List.of(left, join.getRight())), others);
    }

    private static boolean isNarrowedTable(RelNode rows) {
        return Selectivity.isNarrowedTable(JoinGroup.of(rows, List.of()));
    }

    /** Precomputes the left side if it is small, generated or has keys, can fail, and could look up the right side's rows by an index. */
    private RelNode rewriteOuterJoin(Join join, boolean isReadInFull) {
        JoinGroup original = new JoinGroup(join.getInputs(), Algebra.conjuncts(join.getCondition()));
        boolean mayGiveKeys =
                selectivity.isGenerated(join.getLeft()) || (isReadInFull && isNarrowedTable(join.getLeft()));
        // A condition on the left side alone cannot filter it, but may guard a key.
        boolean hasGuard = original.conjuncts().stream().anyMatch(conjunct -> original.readsOnly(conjunct, 0));
        JoinGroup sides = JoinKeys.added(original, input -> input == 0 && mayGiveKeys && !hasGuard, selectivity);
        RelNode left = sides.inputs().get(0);
        boolean leads = selectivity.generatesKeys(sides, 0)
                || ((selectivity.isSmall(left) || JoinKeys.wereAdded(original, sides, 0))
                        && selectivity.indexes().leadsToIndex(sides, 0));
        if (!leads || !hazards.canFail(left)) {
            return Plans.withInputs(join, this::rewrite);
        }
        RelNode joined = Algebra.join(precompute(left), sides.inputs().get(1), JoinRelType.LEFT, sides.conjuncts());
        return JoinKeys.dropped(joined, original, sides);
    }

    /**
     * Precomputes the subquery of {@code column = (SELECT ...)} or {@code column IN (SELECT ...)}, unless it is
     * correlated.
     */
    private RexNode withPrecomputedSubquery(RexNode conjunct, JoinGroup joinGroup) {
        if (!(conjunct instanceof RexCall test)
                || !Trait.TOTAL.of(test)
                || test.getOperands().size() < 2
                || test.getOperands().stream()
                        .noneMatch(operand -> selectivity.indexes().narrowsByIndex(joinGroup, operand))) {
            return conjunct;
        }
        return Plans.withOperands(conjunct, operand -> {
            if (!hazards.canFail(operand)) {
                return operand;
            } else if (isOneValue(operand) && Plans.contains(operand, RexSubQuery.class::isInstance)) {
                RelNode unit = Rows.unit(joinGroup.inputs().get(0).getCluster());
                return RexSubQuery.scalar(precompute(Algebra.project(unit, List.of(operand))))
                        .clone(operand.getType(), List.of());
            }
            return operand instanceof RexSubQuery subquery
                            && (selectivity.isSmall(subquery.rel) || selectivity.isGenerated(subquery.rel))
                    ? subquery.clone(precompute(subquery.rel))
                    : operand;
        });
    }

    /** Whether a value is a scalar subquery that reads no outer row, or arithmetic on such, as {@code (SELECT max(day) ...) - 7} is. */
    private static boolean isOneValue(RexNode value) {
        return value.isA(SqlKind.SCALAR_QUERY)
                || Conditions.isConstant(value)
                || (Trait.OVERFLOWS.of(value)
                        && ((RexCall) value).getOperands().stream().allMatch(Precomputation::isOneValue));
    }

    private RelNode precompute(RelNode plan) {
        CommonTable table = new CommonTable(++lastId, "first", false, CommonTable.Materialization.FIRST, null, null);
        precomputed.add(new Entry(table, plan));
        return new CommonTableScan(plan.getCluster(), table.id(), table.name(), plan.getRowType());
    }
}
