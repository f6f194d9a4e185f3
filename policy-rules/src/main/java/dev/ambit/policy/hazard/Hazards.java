package dev.ambit.policy.hazard;

import com.google.common.base.Suppliers;
import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.Barrier;
import dev.ambit.algebra.Closure;
import dev.ambit.algebra.CommonTable;
import dev.ambit.algebra.CommonTableScan;
import dev.ambit.algebra.Defences;
import dev.ambit.algebra.DistinctOn;
import dev.ambit.algebra.Gate;
import dev.ambit.algebra.GroupingSets;
import dev.ambit.algebra.Literal;
import dev.ambit.algebra.MaskFunction;
import dev.ambit.algebra.ModelExpression;
import dev.ambit.algebra.Operators;
import dev.ambit.algebra.OuterReference;
import dev.ambit.algebra.Plans;
import dev.ambit.algebra.PolicyValue;
import dev.ambit.algebra.Rows;
import dev.ambit.algebra.SealedView;
import dev.ambit.algebra.Shuffle;
import dev.ambit.algebra.SourceType;
import dev.ambit.algebra.Trait;
import dev.ambit.algebra.With;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Correlate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.core.Union;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.jspecify.annotations.Nullable;

/**
 * Tells what can fail in one plan, or in nodes that are built from its parts. Whatever is not known to be safe can
 * fail.
 *
 * <pre>{@code
 * safe:     id = 7, name LIKE 'A%', count(*), EXISTS (<a safe query>)
 * can fail: reference::int, amount / quantity, (SELECT id FROM orders), which may give two rows
 * }</pre>
 *
 * <p>A policy's own condition counts as safe: it has to run on hidden rows, and is not the caller's to choose.
 */
public final class Hazards {
    private static final Set<SqlKind> LOGIC = Set.of(SqlKind.AND, SqlKind.OR, SqlKind.NOT, SqlKind.IS_TRUE);

    private final RelNode plan;
    private final MainLine mainLine;
    private final CommonTables commonTables;
    private final OuterValues outerValues;
    private final Conditions conditions = new Conditions(this);
    private final IdentityHashMap<RelNode, Boolean> failing = new IdentityHashMap<>();
    private final IdentityHashMap<RelNode, Boolean> exposed = new IdentityHashMap<>();

    private final Defences defences;
    private final Supplier<Boolean> readsWarnings;

    /** Null unless this judges what may stand inside a fence that cannot hold all that is safe. It then judges what can really fail. */
    private final @Nullable Hazards real;

    public Hazards(RelNode plan, Defences defences) {
        this(plan, new CommonTables(plan), defences, Suppliers.memoize(() -> Plans.mayBeCut(plan)), null);
    }

    private Hazards(
            RelNode plan,
            CommonTables commonTables,
            Defences defences,
            Supplier<Boolean> readsWarnings,
            @Nullable Hazards real) {
        this.plan = plan;
        this.mainLine = defences.hasGate() ? MainLine.NONE : MainLine.of(plan, commonTables);
        this.commonTables = commonTables;
        this.outerValues = new OuterValues(this, commonTables);
        this.defences = defences;
        this.readsWarnings = readsWarnings;
        this.real = real;
    }

    /** The same, but whatever must stay outside a fence for another reason counts as able to fail: see {@link Defences.Fence}. */
    public Hazards forPlacingFences() {
        return defences.fence() == Defences.Fence.STREAMING
                ? this
                : new Hazards(plan, commonTables, defences, readsWarnings, this);
    }

    /**
     * Whether a subquery is kept outside a fence only since it reads an outer row, and gives one value for that row. The source runs such
     * a subquery by itself, so it is a fence of its own.
     */
    public boolean fencesItself(RexSubQuery subquery) {
        return real != null
                && defences.fence() == Defences.Fence.STORING
                && subquery.isA(SqlKind.SCALAR_QUERY)
                && Plans.readsOuterRow(subquery)
                && !real.canFail(subquery.rel);
    }

    /** Whether a node keeps rows from the query around it, which therefore needs the barrier. A porous fence alone does not seal a view. */
    public static boolean hidesRows(RelNode node, Defences defences) {
        return Operators.isPolicyFilter(node) || (node instanceof SealedView && defences.needsAnchors());
    }

    public Defences defences() {
        return defences;
    }

    /** What the plan's common tables and correlation variables stand for. */
    public CommonTables commonTables() {
        return commonTables;
    }

    public Conditions conditions() {
        return conditions;
    }

    /** Whether anything in a node can fail, counting its inputs, its subqueries and the common tables that it reads. */
    public boolean canFail(RelNode node) {
        Boolean known = failing.get(node);
        if (known == null) {
            known = node.getInputs().stream().anyMatch(this::canFail) || failsItself(node);
            failing.put(node, known);
        }
        return known;
    }

    public boolean canFail(RexNode expression) {
        if (expression instanceof RexInputRef
                || expression instanceof Literal
                || expression instanceof RexLiteral
                || expression instanceof RexDynamicParam
                || expression instanceof PolicyValue) {
            return false;
        }
        if (!(expression instanceof RexCall call)) {
            OuterReference outer = OuterReference.of(expression);
            return outer == null || real != null || outerValues.canFail(outer);
        }
        RexSubQuery subquery = Closure.subquery(call);
        if (subquery != null) {
            return real == null ? subqueryCanFail(subquery) : real.canFail(call) || Plans.readsOuterRow(call);
        } else if (isPolicys(call)) {
            return false;
        }
        return !isTotal(call) || anyCanFail(call.getOperands());
    }

    /** Whether an expression is a call that can fail whatever its operands do, and that a planner could move. It moves no window. */
    public boolean needsAnchor(RexNode expression) {
        return expression instanceof RexCall call
                && !call.getOperands().isEmpty()
                && Closure.subquery(call) == null
                && !isPolicys(call)
                && !Trait.WINDOW.of(call)
                && !isTotal(call);
    }

    /** Whether a node holds a policy filter with no barrier above it, so that the source may run the filter late. */
    public boolean isExposed(RelNode node) {
        Boolean known = exposed.get(node);
        if (known == null) {
            known = findExposed(node);
            exposed.put(node, known);
        }
        return known;
    }

    /** Whether a node's own work can fail, whatever its inputs do. */
    public boolean failsItself(RelNode node) {
        if (node instanceof Filter || node instanceof Join) {
            return conditions.canFail(Plans.expressions(node).get(0));
        } else if (node instanceof Project project) {
            return anyCanFail(project.getProjects());
        } else if (node instanceof GroupingSets && defences.fence() == Defences.Fence.STREAMING) {
            // It needs a fence for another reason. Before version 18, PostgreSQL skips sorting by a column that a
            // policy
            // sets equal to one value, although a grouping set makes it NULL in some rows.
            return true;
        } else if (node instanceof Aggregate aggregate) {
            return !areOrdered(aggregate.getInput(), aggregate.getGroupSet())
                    || !aggregate.getAggCallList().stream().allMatch(call -> isTotal(call.getAggregation()));
        } else if (node instanceof Shuffle) {
            // It stores its rows as a fence does, so safe conditions must be carried below it.
            return real != null;
        } else if (node instanceof Sort sort) {
            return !areOrdered(sort, sort.getCollation().getKeys())
                    || !Plans.expressions(sort).stream().allMatch(this::isSafeAmount);
        } else if (node instanceof DistinctOn distinct) {
            return !areOrdered(node, distinct.keys())
                    || !areOrdered(node, distinct.order().getKeys());
        } else if (node instanceof SetOp operation) {
            return !combinesSafely(node, operation instanceof Union && operation.all);
        } else if (node instanceof Rows rows) {
            return anyCanFail(Plans.expressions(rows)) || (rows.count() > 1 && !combinesSafely(rows, true));
        } else if (node instanceof CommonTableScan scan) {
            CommonTable table = commonTables.table(scan);
            return !table.isComputedFirst()
                    && !scan.equals(mainLine.runsFirst())
                    && (table.recursive() || canFail(commonTables.plan(scan)));
        }
        return !(node instanceof TableScan
                || node instanceof Correlate
                || node instanceof Barrier
                || node instanceof With
                || node instanceof Gate);
    }

    /** If a {@link ModelExpression} can fail, a rule has marked its column as {@code COMPUTED}. */
    private static boolean isPolicys(RexCall call) {
        return Operators.isCall(call, Operators.POLICY)
                || Operators.isCall(call, MaskFunction.MASK)
                || ModelExpression.of(call) != null;
    }

    private boolean isTotal(RexCall call) {
        return isTotal(call.getOperator()) || call.isA(LOGIC) || Operators.isCall(call, Operators.OPAQUE);
    }

    private boolean isTotal(SqlOperator operator) {
        return Trait.TOTAL.of(operator)
                && !(Trait.WARNS.of(operator)
                        && readsWarnings.get()
                        && !mainLine.runLast().contains(operator))
                && !(Trait.ROUNDED.of(operator) && real != null);
    }

    private boolean anyCanFail(List<RexNode> expressions) {
        for (RexNode expression : expressions) {
            if (canFail(expression)) {
                return true;
            }
        }
        return false;
    }

    private boolean subqueryCanFail(RexSubQuery subquery) {
        return switch (subquery.getKind()) {
            case EXISTS, MULTISET_QUERY_CONSTRUCTOR -> canFail(subquery.rel);
            case SCALAR_QUERY -> canFail(subquery.rel) || !RowCounts.isAtMostOne(subquery.rel, commonTables);
            case IN ->
                canFail(subquery.rel)
                        || !(subquery.getOperands().get(0) instanceof RexInputRef key)
                        || subquery.getOperands().size() > 1
                        || !SourceType.of(key).comparesWith(Algebra.columnType(subquery.rel, 0));
            default -> true;
        };
    }

    /**
     * Whether a limit or an offset is safe. A negative one fails only once its node is reached, which a hidden row
     * could decide. So it must be a plain number, or be evaluated before any row is read.
     */
    private boolean isSafeAmount(RexNode amount) {
        return Literal.count(amount).isPresent() || commonTables.isEvaluatedFirst(amount);
    }

    private static boolean areOrdered(RelNode node, Iterable<Integer> columns) {
        for (int column : columns) {
            if (!Algebra.columnType(node, column).isOrdered()) {
                return false;
            }
        }
        return true;
    }

    /**
     * Whether a set operation or {@code VALUES} can bring its branches to common types without an error. The result's
     * types tell: a column has a {@code Family} only if its branches convert safely, and a type's name only if they
     * need no conversion. The latter is enough where no rows are compared, as in {@code UNION ALL}.
     */
    private static boolean combinesSafely(RelNode node, boolean comparesNothing) {
        return Algebra.columns(node).stream()
                .map(SourceType::of)
                .allMatch(type ->
                        type.isOrdered() || (comparesNothing && !type.name().isEmpty()));
    }

    private boolean findExposed(RelNode node) {
        if (node instanceof Barrier) {
            return false;
        } else if (Operators.isPolicyFilter(node)) {
            return true;
        } else if (node instanceof With with) {
            return isExposed(with.body());
        } else if (node instanceof CommonTableScan scan) {
            // Recursion can fail, so a recursive table has its barriers inside.
            CommonTable table = commonTables.table(scan);
            return !table.recursive() && !table.isComputedFirst() && isExposed(commonTables.plan(scan));
        }
        List<RelNode> children = new ArrayList<>();
        Plans.forEachChild(node, children::add);
        return children.stream().anyMatch(this::isExposed);
    }
}
