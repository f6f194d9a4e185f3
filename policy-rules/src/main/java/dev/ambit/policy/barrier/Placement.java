package dev.ambit.policy.barrier;

import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.Barrier;
import dev.ambit.algebra.CommonTable;
import dev.ambit.algebra.CommonTableScan;
import dev.ambit.algebra.Defences;
import dev.ambit.algebra.DistinctOn;
import dev.ambit.algebra.GroupingSets;
import dev.ambit.algebra.Literal;
import dev.ambit.algebra.Plans;
import dev.ambit.algebra.Trait;
import dev.ambit.algebra.With;
import dev.ambit.policy.hazard.CommonTables;
import dev.ambit.policy.hazard.EarlyReads;
import dev.ambit.policy.hazard.Hazards;
import dev.ambit.policy.hazard.RowCounts;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;

/**
 * Walks down a plan, and fences each largest safe part that holds a policy filter. It carries the safe conditions down
 * with it, since only those inside a fence can use an index.
 *
 * <pre>{@code
 * before: WITH o AS (SELECT id, reference::int AS n FROM orders WHERE <policy>)
 *         SELECT n FROM o WHERE id = 7
 * after:  SELECT reference::int FROM (SELECT reference FROM orders WHERE <policy> AND id = 7 OFFSET '0') o
 * }</pre>
 *
 * <p>Without the fence the cast could meet a hidden row. Without {@code id = 7} inside it, the source would read every
 * visible order to find one. {@link JoinGroupPlacement} deals with inner joins, and {@link Pushdown} says which
 * conditions may pass any other node.
 */
final class Placement {
    private final Hazards hazards;
    private final boolean setsFences;
    private final Set<Integer> inlinedTables = new HashSet<>();
    private final Set<RelNode> cutShort = Sets.newIdentityHashSet();

    /**
     * Before version 18, PostgreSQL takes two names of one column for one key of a grouping set, if it can merge the subquery that
     * names them. So below those, no subquery may become easier to merge than the caller wrote it. It stays set for the rest
     * of the plan, since the common tables that they read are placed after them.
     */
    private boolean metGroupingSets;

    private Placement(Hazards hazards, boolean setsFences) {
        this.hazards = hazards.forPlacingFences();
        this.setsFences = setsFences;
    }

    static Placement withFences(Hazards hazards) {
        return new Placement(hazards, true);
    }

    /** Only carries the conditions down. */
    static Placement withoutFences(Hazards hazards) {
        return new Placement(hazards, false);
    }

    RelNode place(RelNode node) {
        return place(node, List.of());
    }

    /**
     * Returns the node, fenced and filtered by the conditions. Each condition must be safe, and read at least one of
     * the node's columns.
     */
    RelNode place(RelNode node, List<RexNode> conditions) {
        boolean streams = hazards.defences().fence() == Defences.Fence.STREAMING;
        metGroupingSets |= streams && node instanceof GroupingSets;
        Optional<RelNode> rearranged = streams && !metGroupingSets ? rearranged(node, conditions) : Optional.empty();
        if (rearranged.isPresent()) {
            return descend(rearranged.get(), conditions);
        } else if (JoinGroup.startsAt(node)) {
            return new JoinGroupPlacement(this, hazards, JoinGroup.of(node, conditions))
                    .place(!cutShort.contains(node));
        } else if (!hazards.canFail(node)) {
            return fence(Algebra.filter(node, conditions));
        } else if (node instanceof Join join && Pushdown.dropsPaddedRows(join, conditions)) {
            return place(
                    Algebra.join(join.getLeft(), join.getRight(), JoinRelType.INNER, List.of(join.getCondition())),
                    conditions);
        } else if (node instanceof With with) {
            return with(with, conditions);
        } else if (node instanceof CommonTableScan scan && !conditions.isEmpty() && canInline(scan)) {
            noteInlined(scan);
            return place(hazards.commonTables().plan(scan), conditions);
        } else if (node instanceof Sort sort && conditions.isEmpty() && LateProjection.applies(sort, hazards)) {
            return LateProjection.apply(sort, this);
        } else if (node instanceof Sort sort && conditions.isEmpty() && streams && !hazards.failsItself(sort)) {
            return sort(sort);
        }
        return descend(node, conditions);
    }

    RelNode fence(RelNode safe) {
        if (!setsFences || !hazards.isExposed(safe)) {
            return safe;
        } else if (hazards.defences().readsKeyedRowsEarly() && EarlyReads.isLookup(safe)) {
            // The planner must expect as many rows for a hidden key as for one that does not exist.
            return new Barrier(
                    RowCounts.isAtMostOne(safe, hazards.commonTables())
                            ? Algebra.sort(safe, RelCollations.EMPTY, null, Literal.of(1))
                            : safe,
                    true);
        }
        return new Barrier(safe);
    }

    /** Adds conditions above the fences. A subquery in one of them gets fences of its own. */
    RelNode filterOutside(RelNode placed, List<RexNode> conditions) {
        return filterOutside(placed, conditions, true);
    }

    RelNode filterOutside(RelNode placed, List<RexNode> conditions, boolean isReadInFull) {
        boolean forWholeTable = isReadInFull && conditions.size() == 1 && Selectivity.isWholeTable(placed);
        return Algebra.filter(
                placed,
                conditions.stream()
                        .map(condition -> placeCondition(condition, forWholeTable))
                        .toList());
    }

    /** Only a streaming fence may hold a condition on an outer row in the first place. */
    private RexNode placeCondition(RexNode condition, boolean forWholeTable) {
        return hazards.defences().fence() == Defences.Fence.STREAMING
                ? new Decorrelation(this).place(condition, forWholeTable).orElseGet(() -> placeSubqueries(condition))
                : placeSubqueries(condition);
    }

    RexNode placeSubqueries(RexNode expression) {
        RexNode result = Plans.withOperands(expression, this::placeSubqueries);
        return result instanceof RexSubQuery subquery
                ? subquery.clone(hazards.fencesItself(subquery) ? new Barrier(subquery.rel) : place(subquery.rel))
                : result;
    }

    /** The same rows, with what can fail in a select list on top. */
    private Optional<RelNode> rearranged(RelNode node, List<RexNode> conditions) {
        if (node instanceof Project project) {
            return conditions.isEmpty() || !hazards.canFail(node)
                    ? Optional.empty()
                    : EarlyWindows.apply(project, hazards);
        }
        return new LateColumns(this, hazards).apply(node, Plans.columnsRead(Algebra.and(conditions)));
    }

    private RelNode sort(Sort sort) {
        Optional<RelNode> rows = EarlySort.rowsCutShort(sort, new IndexUse(hazards));
        rows.ifPresent(cutShort::add);
        Sort placed = (Sort) descend(sort, List.of());
        return rows.isPresent() ? EarlySort.apply(placed) : placed;
    }

    private RelNode descend(RelNode node, List<RexNode> conditions) {
        Pushdown pushdown = Pushdown.through(node, conditions, hazards);
        List<RelNode> inputs = new ArrayList<>();
        for (RelNode input : node.getInputs()) {
            List<RexNode> pushed = pushdown.into(inputs.size());
            // A select list must stay in one SELECT with its GROUP BY, ORDER BY, DISTINCT ON or UNION. A fence between
            // them would make it a subquery, where an untyped NULL becomes text.
            boolean ownSelectList = input instanceof Project
                    && (node instanceof Aggregate
                            || node instanceof Sort
                            || node instanceof DistinctOn
                            || (node instanceof Union && !pushed.isEmpty()));
            inputs.add(ownSelectList ? descend(input, pushed) : place(input, pushed));
        }
        RelNode rest = pushdown.node();
        RelNode placed = inputs.isEmpty() ? rest : rest.copy(rest.getTraitSet(), inputs);
        return filterOutside(Plans.withExpressions(placed, this::placeSubqueries), pushdown.left());
    }

    /**
     * Places the body and then the tables from last to first, since a reader may inline a table, which is then dropped.
     * A safe table gets no fence here, but where it is read.
     */
    private RelNode with(With with, List<RexNode> conditions) {
        RelNode body = place(with.body(), conditions);
        List<CommonTable> tables = new ArrayList<>();
        List<RelNode> plans = new ArrayList<>();
        for (int i = with.tables().size() - 1; i >= 0; i--) {
            RelNode plan = with.getInput(i);
            if (!inlinedTables.remove(with.tables().get(i).id())) {
                tables.add(with.tables().get(i));
                plans.add(hazards.canFail(plan) ? place(plan) : plan);
            }
        }
        if (!tables.isEmpty()) {
            return new With(Lists.reverse(tables), Lists.reverse(plans), body);
        }
        // Its WITH kept the source from merging this subquery into its parent.
        return metGroupingSets && !with.tables().isEmpty() ? new Barrier(body) : body;
    }

    /** Its table is then dropped. */
    void noteInlined(CommonTableScan scan) {
        inlinedTables.add(scan.tableId());
    }

    /**
     * Whether a common table's plan may replace its one use, so that conditions can go inside its fences. The source
     * would inline it too, but only once the fences stand and keep those conditions out.
     */
    boolean canInline(CommonTableScan scan) {
        CommonTables commonTables = hazards.commonTables();
        if (!commonTables.isInlined(scan)) {
            return false;
        }
        List<RelNode> nodes = new ArrayList<>();
        Plans.forEachCallerNode(commonTables.plan(scan), nodes::add);
        return nodes.stream()
                .noneMatch(node -> Plans.expressions(node).stream().anyMatch(Trait.VOLATILE::within)
                        || (node instanceof CommonTableScan inner
                                && commonTables.table(inner).recursive()));
    }
}
