package dev.ambit.agent;

import static dev.ambit.fixture.Answers.assertRefused;
import static dev.ambit.fixture.Answers.refusal;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.agent.json.Fields;
import dev.ambit.agent.tools.Tool;
import dev.ambit.core.Origin;
import dev.ambit.core.engine.SharedEngine;
import dev.ambit.fixture.ModelDraft;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MetricQueryTest {
    private static final String PAID = "status IN ('paid', 'shipped', 'completed')";

    private static QueryResult ask(ModelDraft model, String user, String request) {
        try (SharedEngine engine = SharedEngine.open(model.write())) {
            return QueryResult.of(
                    new Asker(engine, new Origin(user, "test")),
                    Tool.metricRequest(Fields.parse(ModelDraft.parse(request).toString())),
                    200);
        }
    }

    private static void assertEqual(String user, String request, String byHand) {
        try (SharedEngine engine = SharedEngine.open(ModelDraft.shop().write())) {
            assertThat(ask(ModelDraft.shop(), user, request).rows())
                    .isNotEmpty()
                    .isEqualTo(QueryResult.of(new Asker(engine, new Origin(user, "test")), byHand, 200)
                            .rows());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"admin", "manager", "clerk"})
    void joinsAreFoundUpAndDownAndNothingIsCountedTwice(String user) {
        assertEqual(
                user,
                "{metrics: ['revenue'], dimensions: ['level'], timeGrain: 'year', filters: ['orders.amount > 100']}",
                "SELECT date_trunc('year', order_date)::date, level, sum(amount) FILTER (WHERE " + PAID
                        + ") FROM orders LEFT JOIN customers c ON c.id = customer_id WHERE amount > 100 GROUP BY 1, 2 ORDER BY 1, 2");
        assertEqual(
                user,
                "{metrics: ['revenue', 'units_ordered'], dimensions: ['products.category'], filters: ['products.active']}",
                "SELECT category, sum(amount) FILTER (WHERE " + PAID
                        + "), sum(units)::bigint FROM orders JOIN (SELECT order_id, category, sum(quantity) AS units"
                        + " FROM order_items JOIN products p ON p.id = product_id WHERE active GROUP BY 1, 2) i ON order_id = id GROUP BY 1 ORDER BY 1");
    }

    @Test
    void anAmbiguityIsNamedAndCanBeSettled() {
        String request = "{metrics: ['revenue'], dimensions: ['sys_user.username'], via: [%s]}";
        ModelDraft model = ModelDraft.shop()
                .with("tables.orders.relationships", "[{column: 'buyer_id', table: 'sys_user', key: 'id'}]");
        assertThat(refusal(() -> ask(model, "clerk", request.formatted(""))).hint())
                .hasValue("Choose one with via: [orders.user_id] or [orders.buyer_id].");
        assertThat(ask(model, "clerk", request.formatted("'orders.user_id'")).rows())
                .singleElement()
                .satisfies(row -> assertThat(row.get(0)).isEqualTo("clerk"));
        assertRefused(
                "42702",
                "name is ambiguous",
                () -> ask(model, "clerk", "{metrics: ['revenue'], dimensions: ['name']}"));
    }

    @Test
    void aFilterIsOneExpressionOnWhatIsVisible() {
        assertEqual(
                "manager",
                "{metrics: ['revenue'], filters: ['public.\"customers\".id > 300', 'orders.dept_id IN (SELECT tickets.dept_id FROM tickets)']}",
                "SELECT sum(amount) FROM orders JOIN customers c ON c.id = customer_id WHERE c.id > 300 AND orders.dept_id IN (SELECT dept_id FROM tickets) AND "
                        + PAID);
        assertRefused(
                "22023",
                "no relationship starts",
                () -> ask(ModelDraft.shop(), "clerk", "{metrics: ['revenue'], via: ['orders.amount']}"));
        assertRefused(
                "42601",
                "syntax error",
                () -> ask(ModelDraft.shop(), "clerk", "{metrics: ['revenue'], filters: ['true) OR (true']}"));
        assertRefused(
                "42703",
                "nickname",
                () -> ask(ModelDraft.shop(), "clerk", "{metrics: ['revenue'], dimensions: ['users.nickname']}"));
    }
}
