package dev.ambit.promise;

import static dev.ambit.fixture.Answers.rows;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ImmutableMap;
import dev.ambit.testkit.database.QueryOutcome;
import java.sql.SQLException;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Each metric beside SQL written by hand, which PostgreSQL runs on a copy that holds only what the user may see. */
class MetricTest {
    private static final String PAID = "status IN ('paid', 'shipped', 'completed')";
    private static final Map<String, String> BY_HAND = ImmutableMap.<String, String>builder()
            .put(
                    "SELECT MEASURE(revenue), MEASURE(order_count), MEASURE(average_order_value) FROM orders",
                    "SELECT sum(amount), (SELECT count(*) FROM orders WHERE status <> 'cancelled'), round(avg(amount), 2) FROM orders WHERE "
                            + PAID)
            .put(
                    "SELECT c.level, MEASURE(revenue) FROM orders o JOIN customers c ON c.id = o.customer_id GROUP BY 1",
                    "SELECT c.level, sum(amount) FILTER (WHERE " + PAID
                            + ") FROM orders o JOIN customers c ON c.id = o.customer_id GROUP BY 1")
            .put(
                    "SELECT MEASURE(revenue), MEASURE(units_ordered) FROM orders o JOIN order_items i ON i.order_id = o.id",
                    "SELECT sum(amount), (SELECT sum(quantity) FROM order_items) FROM orders WHERE id IN (SELECT order_id FROM order_items) AND "
                            + PAID)
            .put(
                    "SELECT p.category, MEASURE(revenue), MEASURE(average_order_value) FROM orders o JOIN order_items i ON i.order_id = o.id JOIN products p ON p.id = i.product_id WHERE p.active GROUP BY 1",
                    "SELECT category, sum(amount) FILTER (WHERE " + PAID + "), round(avg(amount) FILTER (WHERE " + PAID
                            + "), 2) FROM orders JOIN"
                            + " (SELECT DISTINCT order_id, category FROM order_items JOIN products p ON p.id = product_id WHERE active) i ON order_id = id GROUP BY 1")
            .put(
                    "SELECT level, MEASURE(customer_count), MEASURE(revenue), MEASURE(open_tickets) FROM customers c LEFT JOIN orders o ON o.customer_id = c.id LEFT JOIN tickets t ON t.customer_id = c.id GROUP BY level",
                    "SELECT level, count(*), sum((SELECT sum(amount) FROM orders WHERE customer_id = c.id AND " + PAID
                            + ")),"
                            + " sum((SELECT count(*) FROM tickets WHERE customer_id = c.id AND time_to_close IS NULL)) FROM customers c GROUP BY 1")
            .put(
                    "SELECT MEASURE(customer_count) FROM orders o LEFT JOIN customers c ON c.id = o.customer_id",
                    "SELECT count(*) FROM customers WHERE id IN (SELECT customer_id FROM orders)")
            .put(
                    "SELECT MEASURE(revenue) FROM orders, generate_series(1, 3)",
                    "SELECT sum(amount) FROM orders WHERE " + PAID)
            .put(
                    "SELECT channel, rank() OVER (ORDER BY MEASURE(order_count) DESC) FROM orders GROUP BY ROLLUP (channel) HAVING MEASURE(order_count) > 3",
                    "SELECT channel, rank() OVER (ORDER BY count(*) DESC) FROM orders WHERE status <> 'cancelled' GROUP BY ROLLUP (channel) HAVING count(*) > 3")
            .put(
                    "SELECT MEASURE(b.order_count) FROM orders a JOIN orders b (number, client) ON client = a.customer_id AND a.id < 50",
                    "SELECT count(*) FROM orders WHERE status <> 'cancelled' AND customer_id IN (SELECT customer_id FROM orders WHERE id < 50)")
            .put(
                    "SELECT email, revenue FROM customer_value",
                    "SELECT email, (SELECT sum(amount) FROM orders WHERE customer_id = c.id AND " + PAID
                            + ") FROM customers c")
            .put(
                    "WITH orders AS (SELECT 1 AS amount) SELECT sum(amount) FROM paid_orders",
                    "SELECT sum(amount) FROM orders WHERE " + PAID)
            .buildOrThrow();

    static Stream<Arguments> cases() {
        return Shops.USERS.stream().flatMap(user -> BY_HAND.keySet().stream().map(sql -> Arguments.of(user, sql)));
    }

    @ParameterizedTest
    @MethodSource("cases")
    void aMetricEqualsItsSql(String user, String sql) throws SQLException {
        assertThat(rows(Shops.governed(user), sql))
                .containsExactlyInAnyOrderElementsOf(rows(Shops.reduced(user), BY_HAND.get(sql)));
    }

    @Test
    void aPlainSumOverTheSameJoinIsInflated() throws SQLException {
        assertThat(rows(
                        Shops.governed("manager"),
                        "SELECT sum(amount) > MEASURE(revenue) FROM orders o JOIN order_items i ON i.order_id = o.id WHERE "
                                + PAID))
                .containsExactly("t");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        SELECT MEASURE(revenue) FROM orders o JOIN order_items i ON i.order_id = o.id GROUP BY ROLLUP (quantity) | 0A000 | could count them twice
        SELECT MEASURE(revenue) FROM customers | 42P01 | needs "orders"
        SELECT MEASURE(revenue) FROM (SELECT * FROM orders) orders | 42P01 | own FROM clause
        SELECT MEASURE(revenue) FROM orders a, orders b | 42P09 | more than once
        SELECT MEASURE(revenu) FROM orders | 42704 | does not exist
        SELECT 1 FROM orders WHERE MEASURE(revenue) > 0 | 42803 | not allowed
        SELECT id, MEASURE(revenue) FROM orders | 42803 | GROUP BY
        SELECT MEASURE(revenue) OVER () FROM orders | 42601 | one metric
        """)
    void whatCannotBeRightIsRefused(String sql, String sqlState, String words) {
        QueryOutcome outcome = Shops.ask(Shops.governed("manager"), sql);
        assertThat(outcome.sqlState()).isEqualTo(sqlState);
        assertThat(outcome.message()).contains(words);
    }
}
