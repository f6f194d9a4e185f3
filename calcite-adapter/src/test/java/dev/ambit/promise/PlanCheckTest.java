package dev.ambit.promise;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ambit.algebra.Barrier;
import dev.ambit.algebra.Defences;
import dev.ambit.algebra.Plans;
import dev.ambit.error.AmbitException;
import dev.ambit.policy.Access;
import dev.ambit.policy.Scope;
import dev.ambit.policy.barrier.Barriers;
import dev.ambit.policy.check.PlanCheck;
import dev.ambit.policy.rule.Enforcer;
import dev.ambit.policy.rule.MaskRule;
import dev.ambit.policy.rule.RowFilterRule;
import dev.ambit.testkit.database.Stages;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.calcite.rel.RelDistributions;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.logical.LogicalExchange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The check passes a whole plan, and refuses it once any one protection is left out. */
class PlanCheckTest {
    private static final Stages STAGES = new Stages(Shops.SHOP.model());
    private static final Access ACCESS = STAGES.access(Scope.DEPT);

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT id FROM orders",
                "SELECT id FROM order_items",
                "SELECT id FROM products WHERE id IN (SELECT customer_id FROM tickets)",
                "SELECT (SELECT (SELECT max(id) FROM orders)) FROM products",
                "SELECT 1 FROM products p JOIN sys_dept d ON EXISTS (SELECT FROM orders)",
                "SELECT * FROM generate_series(1, (SELECT count(*) FROM orders))",
                "VALUES ((SELECT count(*) FROM orders))",
                "SELECT id FROM products LIMIT (SELECT count(*) FROM orders)",
                "WITH RECURSIVE t AS (SELECT 1::int8 n UNION SELECT id FROM orders, t) SELECT * FROM t"
            })
    void refusesWithoutTheRowFilterRule(String sql) {
        assertRefused(
                sql,
                plan -> Barriers.protect(Enforcer.apply(plan, List.of(new MaskRule(ACCESS))), Defences.ALL),
                "lacks its row filter");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT email FROM customers",
                "SELECT count(*) FROM customers WHERE phone LIKE '1%'",
                "SELECT (SELECT max(salary) FROM user_profile)",
                "SELECT to_json(u) FROM sys_user u"
            })
    void refusesWithoutTheMaskRule(String sql) {
        assertRefused(
                sql,
                plan -> Barriers.protect(Enforcer.apply(plan, List.of(new RowFilterRule(ACCESS))), Defences.ALL),
                "raw column");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT id FROM orders WHERE reference::int = 1",
                "SELECT 1 / quantity FROM order_items",
                "SELECT name::int FROM products WHERE EXISTS (SELECT FROM orders)",
                "WITH o AS (SELECT * FROM orders) SELECT reference::int FROM o"
            })
    void refusesWithoutTheBarrier(String sql) {
        assertRefused(sql, plan -> Enforcer.govern(plan, ACCESS), "a barrier is missing");
    }

    @Test
    void refusesWithoutTheGate() {
        assertRefused(
                "SELECT id FROM orders WHERE id = current_date::text::int",
                plan -> Barriers.fence(Enforcer.govern(plan, ACCESS), Defences.ALL),
                "not evaluated first");
    }

    @Test
    void refusesWithoutTheShield() {
        assertRefused(
                "SELECT id FROM orders WHERE reference LIKE 'r\\'",
                plan -> Barriers.fence(Enforcer.govern(plan, ACCESS), Defences.ALL),
                "statistics");
    }

    @ParameterizedTest
    @ValueSource(strings = {"SELECT id FROM orders", "SELECT id FROM order_items", "SELECT id FROM tickets"})
    void refusesAnotherScopesFilter(String sql) {
        assertRefused(sql, plan -> Enforcer.govern(plan, STAGES.access(Scope.ALL)), "lacks its row filter");
    }

    @Test
    void refusesAFilterAboveTheMasks() {
        assertRefused(
                "SELECT name FROM customers",
                plan -> Enforcer.apply(plan, List.of(new RowFilterRule(ACCESS), new MaskRule(ACCESS))),
                "not on its scan");
    }

    @Test
    void refusesAnUnknownNode() {
        assertRefused(
                "SELECT id FROM orders",
                plan -> LogicalExchange.create(Enforcer.govern(plan, ACCESS), RelDistributions.SINGLETON),
                "unknown node");
    }

    @Test
    void refusesAnUnfencedScanIfTheModelAsksForEach() {
        Stages stages = new Stages(BarrierTest.fencingEveryScan());
        Access access = stages.access(Scope.DEPT);
        RelNode fenced = Enforcer.govern(stages.bind("SELECT id FROM orders", access), access);
        PlanCheck.requireSound(fenced, access);
        assertThatThrownBy(() -> PlanCheck.requireSound(withoutBarriers(fenced), access))
                .hasMessageContaining("a barrier is missing");
    }

    private static RelNode withoutBarriers(RelNode node) {
        return node instanceof Barrier barrier
                ? barrier.getInput()
                : Plans.withChildren(node, PlanCheckTest::withoutBarriers);
    }

    private static void assertRefused(String sql, UnaryOperator<RelNode> faulty, String reason) {
        RelNode bound = STAGES.bind(sql, ACCESS);
        PlanCheck.requireSound(Barriers.protect(Enforcer.govern(bound, ACCESS), Defences.ALL), ACCESS);
        RelNode plan = faulty.apply(bound);
        assertThatThrownBy(() -> PlanCheck.requireSound(plan, ACCESS))
                .isInstanceOf(AmbitException.class)
                .hasMessageContaining(reason);
    }
}
