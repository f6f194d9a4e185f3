package dev.ambit.promise;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.Ambit;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LineageTest {
    private static final Ambit AMBIT = Ambit.open(Shops.SHOP.model());

    @AfterAll
    static void close() {
        AMBIT.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        SELECT name FROM customers WHERE city = 'x' | customers.name
        SELECT concat(email, id) FROM customers | customers.id, customers.email (masked)
        SELECT count(*) FROM orders | ''
        SELECT (SELECT max(amount) FROM orders WHERE customer_id = c.id) FROM customers c | orders.amount
        SELECT (SELECT c.city) FROM customers c | customers.city
        SELECT l.n FROM customers c, LATERAL (SELECT length(c.phone) n) l | customers.phone (masked)
        SELECT tag FROM products, unnest(tags) tag | products.tags
        SELECT name FROM products UNION SELECT status FROM orders | products.name, orders.status
        WITH RECURSIVE t (a, b) AS (SELECT name, city::text FROM customers UNION SELECT b, a FROM t) SELECT a FROM t | customers.name, customers.city
        """)
    void tracesEachColumn(String sql, String origins) {
        assertThat(String.join(
                        ", ", AMBIT.explain("clerk", sql).lineage().get(0).origins()))
                .isEqualTo(origins);
    }

    @Test
    void noticesSayWhatThePolicyDid() {
        String sql = "SELECT id_card AS card FROM user_profile WHERE salary > 35000 ORDER BY salary";
        assertThat(AMBIT.explain("manager", sql).notices())
                .containsExactly(
                        "The rows of user_profile are limited by your scope DEPT_AND_SUB: your departments and all below them.",
                        "The column \"card\" comes from masked values of user_profile.id_card.",
                        "Masked values of user_profile.salary fed a filter and a sort, so the answer may differ from the one on real values.");
        assertThat(AMBIT.explain("admin", sql).notices())
                .containsExactly("The column \"card\" comes from masked values of user_profile.id_card.");
        assertThat(AMBIT.explain("manager", "SELECT * FROM products").notices()).isEmpty();
    }
}
