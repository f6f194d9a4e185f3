package dev.ambit.policy.barrier;

import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.Barrier;
import dev.ambit.algebra.CommonTableScan;
import dev.ambit.algebra.Family;
import dev.ambit.algebra.Literal;
import dev.ambit.algebra.Operators;
import dev.ambit.algebra.Plans;
import dev.ambit.algebra.Rows;
import dev.ambit.algebra.Trait;
import dev.ambit.algebra.With;
import dev.ambit.policy.hazard.Conditions;
import dev.ambit.policy.hazard.Hazards;
import dev.ambit.policy.hazard.RowCounts;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.SingleRel;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.TableFunctionScan;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/**
 * Guesses from a plan's shape which parts have few rows, and so where {@link Precomputation} and the other rewrites for speed pay. A
 * wrong guess never leaks. It costs time, and a table that is computed first may fail on a visible row that nothing needed.
 */
record Selectivity(Hazards hazards) {
    private static final int FEW_ROWS = 1000;

    IndexUse indexes() {
        return new IndexUse(hazards);
    }

    /**
     * Whether a node probably has few rows: one row, a low limit, or a filter such as {@code lower(name) = 'ann'}. The
     * source's planner expects few rows from such a filter too.
     */
    boolean isSmall(RelNode node) {
        if (RowCounts.isAtMostOne(node, hazards.commonTables())
                || (node instanceof Rows rows && rows.count() <= FEW_ROWS)
                || (node instanceof Sort sort && Literal.count(sort.fetch).orElse(Long.MAX_VALUE) <= FEW_ROWS)
                || (node instanceof Filter filter
                        && Algebra.conjuncts(filter.getCondition()).stream().anyMatch(this::picksFew))) {
            return true;
        } else if (node instanceof CommonTableScan scan) {
            return !hazards.commonTables().table(scan).recursive()
                    && isSmall(hazards.commonTables().plan(scan));
        }
        return node instanceof SingleRel single && isSmall(single.getInput());
    }

    /**
     * Whether a node's rows come from a function in {@code FROM}, which the source computes in full once it needs
     * one, or from a select list that only spells out a calendar. Recursion does not count, since it may be endless and rely
     * on a limit.
     */
    boolean isGenerated(RelNode node) {
        if (node instanceof CommonTableScan scan) {
            return !hazards.commonTables().table(scan).recursive()
                    && isGenerated(hazards.commonTables().plan(scan));
        } else if (node instanceof Project project && project.getInput() instanceof Rows) {
            return project.getProjects().size() == 1
                    && Trait.SET_RETURNING.within(project.getProjects().get(0))
                    && Algebra.columnType(project, 0).family() == Family.DATETIME;
        } else if (node instanceof Project project) {
            return project.getProjects().stream().allMatch(value -> KeyComparison.atWorstOverflows(value, hazards))
                    && isGenerated(project.getInput());
        }
        return node instanceof TableFunctionScan
                || (node instanceof Filter filter
                        && !Plans.contains(filter.getCondition(), RexSubQuery.class::isInstance)
                        && isGenerated(filter.getInput()));
    }

    /** Whether an input is generated, and a safe condition takes it to an index, or into a subquery that needs a fence. */
    boolean generatesKeys(JoinGroup joinGroup, int input) {
        return isGenerated(joinGroup.inputs().get(input))
                && joinGroup.conjuncts().stream()
                        .filter(conjunct -> joinGroup.inputsRead(conjunct).get(input))
                        .anyMatch(conjunct -> Plans.contains(conjunct, this::isExposedExists)
                                || (KeyComparison.of(conjunct, joinGroup, this).isPresent()
                                        && !hazards.conditions().canFail(conjunct)));
    }

    /**
     * Whether nothing but this input's conditions narrows a join, or else only those of its details that no index serves. If the query
     * reads that to its end, the source reads as much anyway, so to compute the input first loses little, and saves joining the rows that it rejects.
     */
    boolean aloneNarrows(JoinGroup joinGroup, int input) {
        return joinGroup.inputs().stream().allMatch(Selectivity::isWholeTable)
                && joinGroup.conjuncts().stream()
                        .map(joinGroup::inputsRead)
                        .allMatch(read -> read.cardinality() > 1
                                || read.get(input)
                                || (!read.isEmpty()
                                        && isDetail(joinGroup, read.nth(0), input)
                                        && !indexes().isLookedUp(joinGroup, read.nth(0))));
    }

    /** Whether one input is joined to another's primary key, as items are to their order's. */
    private static boolean isDetail(JoinGroup joinGroup, int detail, int owner) {
        return joinGroup.conjuncts().stream()
                .filter(conjunct -> Trait.EQUALITY.of(conjunct)
                        && joinGroup.inputsRead(conjunct).equals(ImmutableBitSet.of(detail, owner)))
                .flatMap(conjunct -> Plans.columnsRead(conjunct).asList().stream())
                .filter(column -> joinGroup.inputOf(column) == owner)
                .map(joinGroup::stored)
                .anyMatch(
                        stored -> stored != null && stored.table().primaryKey().equals(List.of(stored.name())));
    }

    /** Whether an input is a table that has conditions of its own, and an {@linkplain KeyComparison#onlyKey only key}. */
    boolean looksUpByOnlyKey(JoinGroup joinGroup, int input) {
        return isWholeTable(joinGroup.inputs().get(input))
                && joinGroup.conjuncts().stream().anyMatch(conjunct -> joinGroup.readsOnly(conjunct, input))
                && KeyComparison.onlyKey(joinGroup, input, this).isPresent();
    }

    /** Whether nothing suggests that a join has only a few rows. */
    boolean mayBeLarge(JoinGroup joinGroup) {
        return IntStream.range(0, joinGroup.inputs().size())
                .noneMatch(input ->
                        isSmall(joinGroup.inputs().get(input)) || indexes().isLookedUp(joinGroup, input));
    }

    /**
     * The rows from which the outermost query makes its answer, unless a low limit may cut them short; else null. No
     * condition comes down to them.
     */
    static @Nullable RelNode rowsReadInFull(RelNode plan) {
        boolean isInFull = true;
        RelNode node = plan;
        while (node instanceof With || node instanceof Project || node instanceof Sort || node instanceof Aggregate) {
            isInFull &= !(node instanceof Sort sort && hasLowLimit(sort));
            isInFull |= node instanceof Aggregate;
            node = node instanceof With with ? with.body() : node.getInput(0);
        }
        return isInFull ? node : null;
    }

    /** One that is computed, or is a parameter, is taken for a page's size. */
    static boolean hasLowLimit(Sort sort) {
        return sort.fetch != null && Literal.count(sort.fetch).orElse(0) <= FEW_ROWS;
    }

    /** A group's conditions, but for each {@link Existence}. */
    static List<RexNode> filters(JoinGroup joinGroup) {
        return joinGroup.conjuncts().stream()
                .filter(conjunct -> Existence.of(conjunct).isEmpty())
                .toList();
    }

    static boolean isOneTable(JoinGroup joinGroup) {
        return joinGroup.inputs().size() == 1 && isWholeTable(joinGroup.inputs().get(0));
    }

    /** Whether a group is one protected table under some {@link #filters}, none of which has a subquery. */
    static boolean isNarrowedTable(JoinGroup joinGroup) {
        List<RexNode> filters = filters(joinGroup);
        return isOneTable(joinGroup)
                && !filters.isEmpty()
                && filters.stream().noneMatch(filter -> Plans.contains(filter, RexSubQuery.class::isInstance));
    }

    /** Whether rows are all that the caller may see of one table. */
    static boolean isWholeTable(RelNode rows) {
        return Operators.isPolicyFilter(rows)
                || ((rows instanceof Barrier || rows instanceof Project) && isWholeTable(rows.getInput(0)));
    }

    /** The same, or a table that hides no rows. */
    static boolean isTable(RelNode rows) {
        return rows instanceof TableScan || isWholeTable(rows);
    }

    private boolean isExposedExists(RexNode value) {
        return value instanceof RexSubQuery subquery && subquery.isA(SqlKind.EXISTS) && hazards.isExposed(subquery.rel);
    }

    /** Whether an index or an equality with a constant narrows one of a group's inputs. */
    boolean isNarrowed(JoinGroup joinGroup) {
        return IntStream.range(0, joinGroup.inputs().size())
                        .anyMatch(input -> indexes().isLookedUp(joinGroup, input))
                || joinGroup.conjuncts().stream()
                        .anyMatch(conjunct -> Trait.EQUALITY.of(conjunct)
                                && ((RexCall) conjunct).getOperands().stream().anyMatch(Conditions::isConstant));
    }

    private boolean picksFew(RexNode conjunct) {
        return (Trait.EQUALITY.of(conjunct) || Trait.ESTIMATED.of(conjunct))
                && ((RexCall) conjunct)
                        .getOperands().stream()
                                .anyMatch(
                                        operand -> Conditions.isConstant(operand) || operand.isA(SqlKind.SCALAR_QUERY))
                && hazards.conditions().canFail(conjunct);
    }
}
