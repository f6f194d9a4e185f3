package dev.ambit.algebra;

import static dev.ambit.algebra.SamplePlans.INTEGER;
import static dev.ambit.algebra.SamplePlans.column;
import static dev.ambit.algebra.SamplePlans.commonTable;
import static dev.ambit.algebra.SamplePlans.equal;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexSubQuery;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A walk that missed an expression or a subquery would leave a table without its policy. */
class PlansTest {
    private static final Literal ONE = Literal.of(1);
    private static final Literal TWO = Literal.of(2);

    private final SamplePlans plans = new SamplePlans();

    static Stream<Named<RelNode>> nodesThatHoldOne() {
        SamplePlans plans = new SamplePlans();
        RelNode orders = plans.orders();
        List<RexNode> condition = List.of(equal(column(0), ONE));
        return Stream.of(
                Named.of("project", Algebra.project(orders, List.of(column(0), ONE))),
                Named.of("filter", Algebra.filter(orders, condition)),
                Named.of("join", Algebra.join(orders, plans.orders(), JoinRelType.LEFT, condition)),
                Named.of("offset", Algebra.sort(orders, RelCollations.EMPTY, ONE, Literal.of(9))),
                Named.of("limit", Algebra.sort(orders, RelCollations.EMPTY, null, ONE)),
                Named.of("limit with ties", new SortWithTies(orders, RelCollations.of(0), Literal.of(9), ONE)),
                Named.of(
                        "rows",
                        new Rows(plans.cluster, Algebra.rowType(List.of(INTEGER)), 2, List.of(Literal.NULL, ONE))),
                Named.of("gate", new Gate(orders, List.of(ONE))));
    }

    @ParameterizedTest
    @MethodSource("nodesThatHoldOne")
    void anExpressionIsReplacedAndAllElseKept(RelNode node) {
        RelNode changed = Plans.withExpressions(node, expression -> replace(expression, ONE, TWO));
        assertThat(changed).hasSameClassAs(node);
        assertThat(Plans.expressions(changed))
                .anyMatch(expression -> Plans.contains(expression, TWO::equals))
                .noneMatch(expression -> Plans.contains(expression, ONE::equals));
        assertThat(RelOptUtil.toString(Plans.withExpressions(changed, expression -> replace(expression, TWO, ONE))))
                .isEqualTo(RelOptUtil.toString(node));
    }

    @ParameterizedTest
    @MethodSource("nodesThatHoldOne")
    void aNodeWithNothingToChangeStaysTheSameObject(RelNode node) {
        assertThat(Plans.withChildren(node, child -> child)).isSameAs(node);
    }

    @Test
    void childrenAreInputsAndSubqueriesAtAnyDepthOfAnExpression() {
        RexNode nested = equal(RexSubQuery.exists(plans.scan("inner")), Literal.NULL);
        RelNode changed = Plans.withChildren(Algebra.filter(plans.orders(), List.of(nested)), Barrier::new);
        List<RelNode> children = new ArrayList<>();
        Plans.forEachChild(changed, children::add);
        assertThat(children).hasSize(2).allMatch(Barrier.class::isInstance);
        assertThat(tablesVisited(changed, Plans::forEachNode)).containsExactly("orders", "inner");
    }

    @Test
    void whatAPolicyReadsIsNotTheCallers() {
        RexNode policy =
                Algebra.call(SourceType.BOOLEAN, Operators.POLICY, List.of(RexSubQuery.exists(plans.scan("acl"))));
        RelNode plan = Algebra.filter(plans.orders(), List.of(policy));
        assertThat(tablesVisited(plan, Plans::forEachNode)).containsExactly("orders", "acl");
        assertThat(tablesVisited(plan, Plans::forEachCallerNode)).containsExactly("orders");
        assertThat(tablesVisited(plan, Plans::forEachLiveNode)).containsExactly("orders");
    }

    /** {@code WITH w1 AS (TABLE orders), w2 AS (TABLE w1), w3 AS (TABLE unread) TABLE w2}. */
    @Test
    void aCommonTableIsLiveOnlyIfTheBodyLeadsToIt() {
        RelNode plan = new With(
                Stream.of(1, 2, 3)
                        .map(id -> commonTable(id, CommonTable.Materialization.DEFAULT))
                        .toList(),
                List.of(plans.orders(), use(1), plans.scan("unread")),
                use(2));
        assertThat(tablesVisited(plan, Plans::forEachCallerNode)).containsExactly("orders", "unread");
        assertThat(tablesVisited(plan, Plans::forEachLiveNode)).containsExactly("orders");
    }

    @Test
    void aSubquerysOwnColumnsAreNotThoseOfTheInput() {
        RelNode inner = Algebra.project(plans.scan("inner"), List.of(column(1)));
        RexNode condition = equal(column(2), RexSubQuery.scalar(inner));
        assertThat(Plans.columnsRead(condition).asList()).containsExactly(2);
        assertThat(Plans.renumbered(condition, index -> index + 10))
                .isEqualTo(equal(column(12), RexSubQuery.scalar(inner)));
    }

    private RelNode use(int id) {
        return new CommonTableScan(plans.cluster, id, "w" + id, plans.orders().getRowType());
    }

    private static RexNode replace(RexNode expression, RexNode from, RexNode to) {
        return expression.equals(from) ? to : Plans.withOperands(expression, operand -> replace(operand, from, to));
    }

    private static List<String> tablesVisited(RelNode plan, BiConsumer<RelNode, Consumer<RelNode>> walk) {
        List<String> names = new ArrayList<>();
        walk.accept(plan, node -> {
            if (node.getTable() instanceof SourceTable table) {
                names.add(table.getName());
            }
        });
        return names;
    }
}
