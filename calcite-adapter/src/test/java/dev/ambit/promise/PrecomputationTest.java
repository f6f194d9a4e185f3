package dev.ambit.promise;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.Ambit;
import dev.ambit.testkit.database.QueryOutcome;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A small part that can fail is computed first, so that it can lead to an index without meeting a hidden row. */
class PrecomputationTest {
    private static final Ambit AMBIT = Ambit.open(Shops.SHOP.model());

    @AfterAll
    static void close() {
        AMBIT.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "WITH top AS (SELECT id, round(amount / 1.13) AS net FROM orders ORDER BY net DESC, id LIMIT 5) SELECT net, quantity FROM top JOIN order_items ON order_id = top.id",
                "SELECT t.id, i.id FROM (SELECT id, reference::int FROM orders ORDER BY 2 LIMIT 3) t LEFT JOIN order_items i ON i.order_id = t.id",
                "SELECT quantity FROM orders o JOIN order_items ON order_id = o.id WHERE reference::int % 100 = 20",
                "SELECT id FROM order_items WHERE order_id = (SELECT max(reference::int) FROM orders) ORDER BY id OFFSET 1",
                "SELECT id FROM order_items WHERE order_id IN (SELECT reference::int FROM orders ORDER BY 1 LIMIT 9)",
                "WITH a AS (SELECT * FROM customers), b AS (SELECT o.id FROM a JOIN orders o ON customer_id = a.id WHERE name ~ '(?i)0$') SELECT count(*) FROM b"
            })
    void theAnswerStaysTheSame(String sql) {
        QueryOutcome expected = Shops.ask(Shops.reduced("manager"), sql).unordered();

        assertThat(AMBIT.explain("manager", sql).sentSql()).contains("AS MATERIALIZED");
        assertThat(expected.rows()).isNotEmpty();
        assertThat(Shops.ask(Shops.governed("manager"), sql).unordered()).isEqualTo(expected);
    }

    /** Order 2008 is hidden. Were the subquery run on demand, only a right guess at its row would fail. */
    @ParameterizedTest
    @ValueSource(ints = {2008, -1})
    void itFailsWhetherOrNotAHiddenRowAsksForIt(int guess) {
        String sql = "SELECT count(*) FROM order_items WHERE quantity + 0 IS NOT NULL AND order_id = " + guess
                + " AND product_id <> (SELECT id FROM orders)";

        assertThat(AMBIT.explain("analyst", sql).sentSql()).contains("AS MATERIALIZED");
        assertThat(Shops.ask(Shops.governed("analyst"), sql).sqlState()).isEqualTo("21000");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT count(*) FROM orders o, params p WHERE o.order_date >= p.since",
                "SELECT count(*) FROM orders WHERE order_date >= (SELECT since FROM params)"
            })
    void aConstantRowsValueGoesInsideTheFence(String body) {
        String sql = "WITH params AS (SELECT current_date - 70 AS since) " + body;

        assertThat(AMBIT.explain("manager", sql).sentSql()).contains("\"order_date\" >= (CURRENT_DATE - 70)");
        assertThat(Shops.ask(Shops.governed("manager"), sql)).isEqualTo(Shops.ask(Shops.reduced("manager"), sql));
    }
}
