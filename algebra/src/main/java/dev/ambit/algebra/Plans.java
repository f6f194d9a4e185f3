package dev.ambit.algebra;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Correlate;
import org.apache.calcite.rel.core.CorrelationId;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.TableFunctionScan;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.util.ImmutableBitSet;

/** Walks and rewrites plans. Unlike Calcite's visitors and planners, it reaches every expression and subquery. */
public final class Plans {
    private Plans() {}

    /** A node's own expressions. */
    public static List<RexNode> expressions(RelNode node) {
        if (node instanceof Project project) {
            return project.getProjects();
        } else if (node instanceof Filter filter) {
            return List.of(filter.getCondition());
        } else if (node instanceof Join join) {
            return List.of(join.getCondition());
        } else if (node instanceof Sort sort) {
            return Stream.of(sort.offset, sort.fetch).filter(Objects::nonNull).toList();
        } else if (node instanceof TableFunctionScan scan) {
            return List.of(scan.getCall());
        } else if (node instanceof Rows rows) {
            return rows.cells();
        } else if (node instanceof Gate gate) {
            return gate.constants();
        }
        return List.of();
    }

    /** A node with each of its own expressions replaced; the very same node if none changes. */
    public static RelNode withExpressions(RelNode node, UnaryOperator<RexNode> change) {
        List<RexNode> before = expressions(node);
        List<RexNode> after = map(before, change);
        if (after == before) {
            return node;
        }
        RelTraitSet traits = node.getTraitSet();
        if (node instanceof Project project) {
            return project.copy(traits, project.getInput(), after, project.getRowType());
        } else if (node instanceof Filter filter) {
            return filter.copy(traits, filter.getInput(), after.get(0));
        } else if (node instanceof Join join) {
            return join.copy(traits, after.get(0), join.getLeft(), join.getRight(), join.getJoinType(), false);
        } else if (node instanceof Sort sort) {
            RexNode offset = sort.offset == null ? null : after.get(0);
            RexNode fetch = sort.fetch == null ? null : after.get(after.size() - 1);
            return sort.copy(traits, sort.getInput(), sort.getCollation(), offset, fetch);
        } else if (node instanceof TableFunctionScan scan) {
            return scan.copy(traits, scan.getInputs(), after.get(0), scan.getElementType(), scan.getRowType(), null);
        } else if (node instanceof Rows rows) {
            return rows.withCells(after);
        }
        return new Gate(node.getInput(0), after);
    }

    /** A node with each of its inputs replaced; the very same node if none changes. */
    public static RelNode withInputs(RelNode node, UnaryOperator<RelNode> change) {
        List<RelNode> before = node.getInputs();
        List<RelNode> after = map(before, change);
        return after == before ? node : node.copy(node.getTraitSet(), after);
    }

    /** A node with its inputs and the plans of its subqueries replaced. */
    public static RelNode withChildren(RelNode node, UnaryOperator<RelNode> change) {
        return withExpressions(withInputs(node, change), expression -> withSubqueries(expression, change));
    }

    /** An expression with the plan of each of its subqueries replaced. */
    public static RexNode withSubqueries(RexNode expression, UnaryOperator<RelNode> change) {
        RexNode result = withOperands(expression, operand -> withSubqueries(operand, change));
        if (result instanceof RexSubQuery subquery) {
            RelNode plan = change.apply(subquery.rel);
            return plan == subquery.rel ? subquery : subquery.clone(plan);
        }
        return result;
    }

    /** An expression with each of its operands replaced; the very same expression if none changes. */
    public static RexNode withOperands(RexNode expression, UnaryOperator<RexNode> change) {
        if (!(expression instanceof RexCall call)) {
            return expression;
        }
        List<RexNode> before = call.getOperands();
        List<RexNode> after = map(before, change);
        return after == before ? call : call.clone(call.getType(), after);
    }

    /** An expression with each reference to a column of its input replaced. */
    public static RexNode withColumns(RexNode expression, Function<RexInputRef, RexNode> change) {
        return expression instanceof RexInputRef column
                ? change.apply(column)
                : withOperands(expression, operand -> withColumns(operand, change));
    }

    /** An expression with each reference to a column of its input renumbered. */
    public static RexNode renumbered(RexNode expression, IntUnaryOperator change) {
        return withColumns(
                expression, column -> new RexInputRef(change.applyAsInt(column.getIndex()), column.getType()));
    }

    /** The columns of its input that an expression reads. */
    public static ImmutableBitSet columnsRead(RexNode expression) {
        ImmutableBitSet.Builder columns = ImmutableBitSet.builder();
        forEachPart(expression, part -> {
            if (part instanceof RexInputRef column) {
                columns.set(column.getIndex());
            }
        });
        return columns.build();
    }

    /** Whether an expression or any operand, short of its subqueries' plans, passes a test. */
    public static boolean contains(RexNode expression, Predicate<RexNode> test) {
        if (test.test(expression)) {
            return true;
        }
        if (expression instanceof RexCall call) {
            for (RexNode operand : call.getOperands()) {
                if (contains(operand, test)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Visits an expression and all its operands, short of its subqueries' plans. */
    public static void forEachPart(RexNode expression, Consumer<RexNode> visitor) {
        visitor.accept(expression);
        if (expression instanceof RexCall call) {
            for (RexNode operand : call.getOperands()) {
                forEachPart(operand, visitor);
            }
        }
    }

    /** Visits a node's inputs, then the plans of its subqueries. */
    public static void forEachChild(RelNode node, Consumer<RelNode> visitor) {
        node.getInputs().forEach(visitor);
        for (RexNode expression : expressions(node)) {
            forEachSubquery(expression, visitor);
        }
    }

    public static void forEachSubquery(RexNode expression, Consumer<RelNode> visitor) {
        forEachPart(expression, part -> {
            if (part instanceof RexSubQuery subquery) {
                visitor.accept(subquery.rel);
            }
        });
    }

    /** Visits every node of a plan, those in subqueries and in sealed views included. */
    public static void forEachNode(RelNode plan, Consumer<RelNode> visitor) {
        visitor.accept(plan);
        if (plan instanceof SealedView view) {
            forEachNode(view.plan(), visitor);
        }
        forEachChild(plan, child -> forEachNode(child, visitor));
    }

    /** Visits an expression and all its operands, and so for each expression in its subqueries' plans. */
    public static void forEachPartDeeply(RexNode expression, Consumer<RexNode> visitor) {
        forEachPart(expression, visitor);
        forEachSubquery(
                expression,
                subquery ->
                        forEachNode(subquery, node -> expressions(node).forEach(each -> forEachPart(each, visitor))));
    }

    /** Whether any part of an expression passes a test, be it in a subquery's plan. */
    public static boolean containsDeeply(RexNode expression, Predicate<RexNode> test) {
        List<RexNode> parts = new ArrayList<>();
        forEachPartDeeply(expression, parts::add);
        return parts.stream().anyMatch(test);
    }

    /** An expression with each part replaced, those in its subqueries' plans too. Operands come before their call. */
    public static RexNode withPartsDeeply(RexNode expression, UnaryOperator<RexNode> change) {
        RexNode result = withOperands(expression, operand -> withPartsDeeply(operand, change));
        if (result instanceof RexSubQuery subquery) {
            RelNode plan = withPartsDeeply(subquery.rel, change);
            result = plan == subquery.rel ? subquery : subquery.clone(plan);
        }
        return change.apply(result);
    }

    private static RelNode withPartsDeeply(RelNode node, UnaryOperator<RexNode> change) {
        return withExpressions(
                withInputs(node, input -> withPartsDeeply(input, change)),
                expression -> withPartsDeeply(expression, change));
    }

    /** A plan with each outermost {@link SealedView} replaced. */
    public static RelNode withSealedViews(RelNode node, UnaryOperator<SealedView> change) {
        return node instanceof SealedView view
                ? change.apply(view)
                : withChildren(node, child -> withSealedViews(child, change));
    }

    /** Whether the source may cut any result in a plan short, a recursive table's included, and say so only in a warning. */
    public static boolean mayBeCut(RelNode plan) {
        List<RelNode> nodes = new ArrayList<>();
        forEachNode(plan, nodes::add);
        return nodes.stream()
                .anyMatch(node ->
                        (node instanceof With with && with.tables().stream().anyMatch(CommonTable::recursive))
                                || (node instanceof Aggregate aggregate
                                        && aggregate.getAggCallList().stream()
                                                .anyMatch(call -> Trait.CUT.of(call.getAggregation())))
                                || expressions(node).stream().anyMatch(Trait.CUT::within));
    }

    /** Whether an expression, or a subquery in it, reads a row of a query that stands around the expression. */
    public static boolean readsOuterRow(RexNode expression) {
        Set<CorrelationId> read = new HashSet<>();
        Set<CorrelationId> bound = new HashSet<>();
        forEachPartDeeply(expression, part -> {
            Optional.ofNullable(OuterReference.of(part)).ifPresent(outer -> read.add(outer.variable()));
            bound.addAll(Closure.outerValues(part).keySet());
        });
        forEachSubquery(
                expression,
                plan -> forEachNode(plan, node -> {
                    if (node instanceof Correlate lateral) {
                        bound.add(lateral.getCorrelationId());
                    }
                }));
        return !bound.containsAll(read);
    }

    /** Visits every node of a plan but those inside a policy's condition or a sealed view. */
    public static void forEachCallerNode(RelNode plan, Consumer<RelNode> visitor) {
        visitor.accept(plan);
        if (Operators.isPolicyFilter(plan)) {
            forEachCallerNode(plan.getInput(0), visitor);
        } else {
            forEachChild(plan, child -> forEachCallerNode(child, visitor));
        }
    }

    /** Like {@link #forEachCallerNode}, but without the common tables that nothing reads, which never run. */
    public static void forEachLiveNode(RelNode plan, Consumer<RelNode> visitor) {
        visitLive(plan, new HashSet<>(), visitor);
    }

    private static void visitLive(RelNode node, Set<Integer> tablesRead, Consumer<RelNode> visitor) {
        visitor.accept(node);
        if (node instanceof CommonTableScan scan) {
            tablesRead.add(scan.tableId());
        } else if (node instanceof With with) {
            visitLive(with.body(), tablesRead, visitor);
            for (int i = with.tables().size() - 1; i >= 0; i--) {
                if (tablesRead.contains(with.tables().get(i).id())) {
                    visitLive(with.getInput(i), tablesRead, visitor);
                }
            }
        } else if (Operators.isPolicyFilter(node)) {
            visitLive(node.getInput(0), tablesRead, visitor);
        } else {
            forEachChild(node, child -> visitLive(child, tablesRead, visitor));
        }
    }

    /** Returns the list itself if every item stays the same object, which keeps untouched subtrees shared. */
    private static <T> List<T> map(List<T> items, UnaryOperator<T> change) {
        List<T> result = items;
        for (int i = 0; i < items.size(); i++) {
            T changed = change.apply(items.get(i));
            if (changed != items.get(i)) {
                result = result == items ? new ArrayList<>(items) : result;
                result.set(i, changed);
            }
        }
        return result;
    }
}
