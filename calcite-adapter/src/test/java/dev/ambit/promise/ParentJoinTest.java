package dev.ambit.promise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.Defences;
import dev.ambit.algebra.Operators;
import dev.ambit.algebra.Plans;
import dev.ambit.algebra.SourceType;
import dev.ambit.policy.Access;
import dev.ambit.policy.Scope;
import dev.ambit.policy.barrier.Barriers;
import dev.ambit.policy.check.PlanCheck;
import dev.ambit.policy.rule.Enforcer;
import dev.ambit.testkit.database.QueryOutcome;
import dev.ambit.testkit.database.Stages;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An item shows if its order does. The source is spared that test only where the query's own join makes it. */
class ParentJoinTest {
    private static final Stages STAGES = new Stages(Shops.SHOP.model());
    private static final Access ACCESS = STAGES.access(Scope.DEPT);
    private static final String VIA = "\"order_id\" IN (SELECT";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT i.id FROM orders o JOIN order_items i ON i.order_id = o.id",
                "SELECT i.id FROM order_items i, products p, orders o WHERE o.id = i.order_id AND p.id = product_id",
                "SELECT o.id, i.id FROM orders o LEFT JOIN order_items i ON i.order_id = o.id AND quantity > 3",
                "SELECT o.id, p.id FROM order_items i LEFT JOIN products p ON p.id = quantity JOIN orders o ON o.id = order_id",
                "SELECT n FROM (SELECT quantity AS n, order_id AS k FROM order_items) i JOIN orders ON id = k",
                "SELECT reference::int / quantity FROM orders o JOIN order_items ON order_id = o.id"
            })
    void aJoinToTheParentStandsInForTheVia(String sql) {
        requireSourcesAnswer(sql);

        assertThat(STAGES.dialect().write(protectedPlan(sql)).sql()).doesNotContain(VIA);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT id FROM order_items",
                "SELECT i.id FROM order_items i LEFT JOIN orders o ON i.order_id = o.id",
                "SELECT i.id FROM orders o RIGHT JOIN order_items i ON i.order_id = o.id",
                "SELECT i.id FROM orders o FULL JOIN order_items i ON i.order_id = o.id",
                "SELECT i.id FROM orders o JOIN order_items i ON i.order_id = o.customer_id",
                "SELECT i.id FROM orders o JOIN order_items i ON i.id = o.id",
                "SELECT i.id FROM customers c JOIN order_items i ON i.order_id = c.id",
                "SELECT i.id FROM orders o JOIN order_items i ON i.order_id <= o.id WHERE o.id < 60",
                "SELECT i.id FROM orders o JOIN order_items i ON i.order_id = o.id OR i.id < 99 WHERE o.id < 60",
                "SELECT i.id FROM orders o JOIN (SELECT * FROM order_items ORDER BY id LIMIT 40) i ON i.order_id = o.id",
                "SELECT n FROM orders JOIN (SELECT order_id, count(*) OVER () AS n FROM order_items) i ON order_id = id",
                "SELECT n FROM orders JOIN (SELECT order_id, 6 / quantity AS n FROM order_items) i ON order_id = id AND n > 0",
                "SELECT id FROM orders o WHERE id = (SELECT min(order_id) FROM order_items)"
            })
    void noOtherJoinDoesAndTheCheckKnowsIt(String sql) {
        requireSourcesAnswer(sql);
        RelNode plan = protectedPlan(sql);

        assertThat(STAGES.dialect().write(plan).sql()).contains(VIA);
        assertThatThrownBy(() -> PlanCheck.requireSound(withEachViaJoined(plan), ACCESS))
                .hasMessageContaining("left to a join that does not enforce it");
    }

    private static void requireSourcesAnswer(String sql) {
        QueryOutcome expected = Shops.ask(Shops.reduced("analyst"), sql).unordered();

        assertThat(expected.rows()).as("%s", expected).isNotEmpty();
        assertThat(Shops.ask(Shops.governed("analyst"), sql).unordered()).isEqualTo(expected);
    }

    private static RelNode protectedPlan(String sql) {
        return Barriers.protect(Enforcer.govern(STAGES.bind(sql, ACCESS), ACCESS), Defences.ALL);
    }

    private static RelNode withEachViaJoined(RelNode node) {
        return Operators.isPolicyFilter(node)
                ? Plans.withExpressions(node, policy -> Plans.withOperands(policy, ParentJoinTest::joined))
                : Plans.withChildren(node, ParentJoinTest::withEachViaJoined);
    }

    private static RexNode joined(RexNode test) {
        return test.isA(SqlKind.IN) ? Algebra.call(SourceType.BOOLEAN, Operators.JOINED, List.of(test)) : test;
    }
}
