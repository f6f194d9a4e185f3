package dev.ambit.promise;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.Ambit;
import dev.ambit.testkit.database.QueryOutcome;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The rewrites that let a fenced query look its rows up, or join them, as the source alone would. */
class FencedLookupTest {
    private static final Ambit AMBIT = Ambit.open(Shops.SHOP.model());

    @AfterAll
    static void close() {
        AMBIT.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        SELECT n, (SELECT count(*) FROM orders WHERE order_date = current_date - n) FROM generate_series(1, 9) n | CURRENT_DATE - \\S+ AS c0 OFFSET '0'\\) t\\d+, LATERAL
        WITH RECURSIVE w (d) AS (SELECT current_date - 70 UNION ALL SELECT d + 7 FROM w WHERE d < current_date) SELECT (SELECT sum(amount) FROM orders WHERE order_date >= d AND order_date < d + 7) FROM w | LATERAL .*"order_date" < t\\d+.c0\\)+ OFFSET
        SELECT (SELECT count(*) FROM orders WHERE customer_id = s.k) FROM (SELECT 400 / id AS k FROM products) s | LATERAL .*"customer_id" = t\\d+.c0\\)+ OFFSET
        SELECT d.id, (SELECT (SELECT count(*) + d.id FROM orders WHERE customer_id = p.id + d.id) FROM products p WHERE p.id = d.id) FROM sys_dept d | LATERAL
        """)
    void anOuterKeyIsComputedBeforeItsLookup(String sql, String sent) {
        assertThat(sentAndCompared(sql)).containsPattern(sent);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT d FROM generate_series(current_date - 90, current_date, '1 day') d WHERE NOT EXISTS (SELECT FROM orders WHERE order_date = d::date)",
                "WITH days AS (SELECT generate_series(current_date - 90, current_date, '1 day')::date AS d) SELECT d FROM days WHERE NOT EXISTS (SELECT FROM orders WHERE order_date = d)",
                "SELECT n, o.id, p.id FROM generate_series(0, 30) n JOIN orders o ON order_date = current_date - 7 * n JOIN products p ON p.id = n",
                "SELECT k, count(*) FROM unnest(ARRAY[20, 40, 60]) k JOIN orders ON customer_id = k GROUP BY 1",
                "SELECT * FROM generate_series(0, 9) n LEFT JOIN orders ON order_date BETWEEN current_date - n - 1 AND current_date - n",
                "SELECT id FROM orders WHERE order_date IN (SELECT current_date - 3 * n FROM generate_series(1, 30) n)",
                "SELECT id FROM orders WHERE order_date > (SELECT max(order_date) FROM orders) - 7",
                "SELECT o.id, i.id FROM orders o LEFT JOIN order_items i ON i.order_id = o.id WHERE reference::int % 10 = 0",
                "SELECT sum(quantity) FROM orders o JOIN order_items ON order_id = o.id WHERE reference::int > 4000",
                "SELECT count(*) FROM orders o JOIN order_items ON order_id = o.id WHERE reference::int > 4000 AND quantity > 2",
                "SELECT a.id, b.id FROM orders a JOIN orders b ON b.id = a.reference::int WHERE a.status = 'paid'",
                "SELECT o.id, n FROM (VALUES (20, '1'::text::int), (40, 2)) v (id, n) JOIN orders o ON customer_id = v.id",
                "SELECT a.id, b.id FROM orders a LEFT JOIN orders b ON b.id = a.id + 1 WHERE a.status = 'paid'",
                "SELECT o.id FROM orders o JOIN customers c ON c.id = customer_id WHERE c.id > 9 AND city = (SELECT mode() WITHIN GROUP (ORDER BY city) FROM customers)"
            })
    void whatLeadsToAnIndexIsComputedFirst(String sql) {
        assertThat(sentAndCompared(sql)).contains("AS MATERIALIZED").doesNotContain("LATERAL");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT sum(quantity) FROM orders o JOIN order_items i ON order_id = o.id WHERE reference::int > 0 AND i.id < 9000",
                "WITH w AS (SELECT id, customer_id FROM orders WHERE id > 9 AND reference::int > 0), x AS (SELECT customer_id, quantity FROM w JOIN order_items ON order_id = w.id) SELECT * FROM x WHERE customer_id = 20",
                "WITH w AS (SELECT id FROM orders WHERE status = 'paid' AND reference::int > 0) SELECT quantity FROM w JOIN order_items i ON order_id = w.id WHERE i.id < 9000",
                "SELECT a.id FROM orders a JOIN orders b ON b.id = 9000 / a.id AND b.user_id = a.user_id WHERE a.status = 'paid'",
                "SELECT * FROM (SELECT i.id FROM orders o JOIN order_items i ON order_id = o.id WHERE reference::int > 0) t WHERE id < 9000",
                "SELECT id FROM orders a WHERE id > 9 AND EXISTS (SELECT FROM orders b WHERE b.customer_id = a.customer_id AND b.id > a.id + 9) ORDER BY id LIMIT 5",
                "SELECT id FROM customers c WHERE id < 99 AND EXISTS (SELECT FROM orders WHERE customer_id = c.id AND order_date > current_date - 300 AND reference::int > 0)"
            })
    void whatMayNotBeReadInFullIsNotComputedFirst(String sql) {
        assertThat(sentAndCompared(sql)).doesNotContain("AS MATERIALIZED");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT o.id, n FROM orders o JOIN (SELECT order_id, 100 / quantity AS n FROM order_items) i ON i.order_id = o.id WHERE o.id < 900",
                "WITH o AS (SELECT id, lower(channel) AS c, reference::int AS n FROM orders), i AS (SELECT 1 / quantity AS q, order_id FROM order_items) SELECT n, q FROM o, i WHERE order_id = id AND c = 'web'",
                "SELECT n, name FROM (SELECT reference::int AS n, customer_id FROM orders) o LEFT JOIN customers c ON c.id = customer_id AND level = 'gold'",
                "SELECT c.id, n FROM customers c LEFT JOIN (SELECT id, customer_id, reference::int AS n FROM orders) o ON customer_id = c.id WHERE o.id < 900",
                "SELECT n, name FROM orders o CROSS JOIN LATERAL (SELECT reference::int AS n) x JOIN customers c ON c.id = customer_id",
                "SELECT m, name FROM (SELECT customer_id, round(avg(amount)) AS m FROM orders GROUP BY 1) o JOIN customers c ON c.id = customer_id"
            })
    void aColumnThatCanFailLetsItsJoinShareOneFence(String sql) {
        assertThat(sentAndCompared(sql)).containsOnlyOnce("OFFSET '0'");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT c.id, o.id FROM customers c LEFT JOIN orders o ON o.customer_id = c.id AND reference::int > 900 WHERE c.id < 99",
                "SELECT c.id, n FROM customers c LEFT JOIN (SELECT customer_id, coalesce(reference::int, 0) AS n FROM orders) o ON customer_id = c.id WHERE c.id < 99",
                "SELECT c.id, s FROM customers c JOIN (SELECT customer_id, sum(reference::int) AS s FROM orders GROUP BY 1) o ON customer_id = c.id WHERE c.id < 99",
                "WITH c AS (SELECT id FROM customers WHERE id < 99 AND 999 / id > 1) SELECT c.id, amount FROM c JOIN orders ON customer_id = c.id",
                "SELECT s, amount FROM (SELECT id, stddev(id) OVER () AS s FROM customers WHERE id < 99) c LEFT JOIN orders ON customer_id = c.id",
                "SELECT amount FROM orders WHERE customer_id IN (SELECT id FROM customers WHERE id < 99 AND 999 / id > 1)",
                "SELECT c.id, o.id FROM orders o RIGHT JOIN customers c ON o.customer_id = c.id AND reference::int > 900 WHERE c.id < 99",
                "SELECT id FROM customers WHERE id < 99 AND id IN (SELECT customer_id FROM orders WHERE reference::int > 900)"
            })
    void anInputThatIsFencedApartIsToldTheKeysThatAreWanted(String sql) {
        assertThat(sentAndCompared(sql)).containsPattern("\"customer_id\" IN \\(SELECT [^']*< 99\\)+ OFFSET '0'");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT id FROM customers WHERE id < 99 AND id NOT IN (SELECT customer_id FROM orders WHERE reference::int > 5000)",
                "SELECT id FROM customers WHERE id < 99 AND id IN (SELECT customer_id FROM orders WHERE reference::int > 900 ORDER BY id LIMIT 200)",
                "SELECT c.id, o.id FROM orders o LEFT JOIN customers c ON o.customer_id = c.id AND c.id < 99 AND reference::int > 900"
            })
    void oneWhoseOtherRowsCountIsNot(String sql) {
        assertThat(sentAndCompared(sql)).doesNotContain("\"customer_id\" IN (SELECT");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        SELECT id FROM orders WHERE reference::int > 900 ORDER BY order_date DESC, id LIMIT 9 OFFSET 3 | true
        SELECT o.id, name FROM customers c JOIN orders o ON customer_id = c.id WHERE reference::int > c.id ORDER BY o.id LIMIT 9 | true
        SELECT id FROM orders a WHERE EXISTS (SELECT FROM order_items WHERE order_id = a.id AND 9 / quantity > 2) ORDER BY id LIMIT 9 | true
        SELECT id FROM orders WHERE reference::int > 900 ORDER BY amount, id LIMIT 9 | false
        SELECT id FROM orders WHERE reference::int > 900 ORDER BY id | false
        """)
    void aPageIsSortedInsideTheFenceIfAnIndexHasItsOrder(String sql, boolean isSorted) {
        assertThat(sentAndCompared(sql).contains("LIMIT " + Long.MAX_VALUE)).isEqualTo(isSorted);
        assertThat(Shops.ask(Shops.governed("manager"), sql)).isEqualTo(Shops.ask(Shops.reduced("manager"), sql));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT * FROM (SELECT customer_id, amount / sum(amount) OVER (PARTITION BY customer_id) FROM orders) o WHERE customer_id < 99",
                "SELECT * FROM (SELECT customer_id, amount / sum(amount) OVER () FROM orders) o WHERE customer_id < 99",
                "SELECT * FROM (SELECT customer_id, reference::int FROM orders UNION SELECT id, 1 FROM customers) u WHERE customer_id < 99",
                "SELECT id FROM orders WHERE id = 1200 OR (reference::int > 900 AND customer_id < 99)"
            })
    void aSafeConditionPassesWhatCanFail(String sql) {
        assertThat(sentAndCompared(sql)).containsPattern("< 99\\)+ OFFSET '0'");
    }

    @Test
    void anInputThatIsJoinedByItsDepartmentIsToldNoKeys() {
        String sql =
                "SELECT d.name, s FROM sys_dept d JOIN (SELECT dept_id, sum(reference::int) AS s FROM orders GROUP BY 1) o ON dept_id = d.id WHERE d.id > 1";

        assertThat(sentAndCompared(sql)).doesNotContain(" IN (SELECT");
    }

    /** Each would fail on a visible row, if Ambit computed more than the source does. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT s.*, name FROM (SELECT customer_id, sum(1 / (customer_id - 20)) FROM orders WHERE id > 0 GROUP BY 1) s LEFT JOIN customers c ON c.id = customer_id WHERE customer_id <> 20",
                "SELECT name FROM (SELECT customer_id, sum(status::int) FROM orders WHERE id > 0 GROUP BY 1) s JOIN customers c ON c.id = customer_id",
                "SELECT CASE WHEN c.id <> 20 THEN n END FROM (SELECT customer_id, 999 / (customer_id - 20) AS n FROM orders) s JOIN customers c ON c.id = customer_id",
                "SELECT count(*) FROM orders o JOIN customers c ON c.id = status::int WHERE o.id < 900 AND 1 = 0"
            })
    void whatTheSourceSkipsIsNotComputed(String sql) {
        assertThat(sentAndCompared(sql)).doesNotContain("AS MATERIALIZED");
    }

    /** It is not run, since whether it ends is up to the source's planner. */
    @Test
    void anEndlessRecursionIsNotComputedFirst() {
        String sql = "WITH RECURSIVE w (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM w)"
                + " SELECT 1 FROM w WHERE NOT EXISTS (SELECT FROM orders WHERE id = n) LIMIT 1";

        assertThat(AMBIT.explain("manager", sql).sentSql()).doesNotContain("AS MATERIALIZED");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT n FROM generate_series(1, 90) n, (VALUES ('web'), ('store')) c (name) WHERE NOT EXISTS (SELECT FROM orders WHERE order_date = current_date - n AND channel = name)",
                "WITH w AS (SELECT current_date - 7 * n AS d FROM generate_series(1, 26) n) SELECT d FROM w WHERE EXISTS (SELECT FROM orders WHERE order_date >= d AND order_date < d + 2)",
                "SELECT id FROM orders a WHERE status = 'paid' AND EXISTS (SELECT FROM orders b WHERE b.customer_id = a.customer_id AND b.order_date BETWEEN a.order_date + 1 AND a.order_date + 30)",
                "SELECT c.id, o.id FROM customers c LEFT JOIN orders o ON customer_id = c.id AND o.created_at < c.created_at + interval '30 days' WHERE level = 'gold'",
                "SELECT sku FROM products p WHERE EXISTS (SELECT FROM order_items JOIN orders o ON o.id = order_id WHERE product_id = p.id AND order_date > current_date - 30 AND reference::int > 900)",
                "SELECT id FROM customers c WHERE NOT EXISTS (SELECT FROM orders o JOIN order_items ON order_id = o.id WHERE customer_id = c.id AND reference::int > 4000)"
            })
    void onceWhatCanFailIsComputedTheRestNeedsNoFence(String sql) {
        String sent = sentAndCompared(sql);

        assertThat(sent).contains("AS MATERIALIZED").doesNotContain("\"shipped_at\"", "\"email\"");
        assertThat(sent.substring(sent.lastIndexOf(") SELECT "))).doesNotContain("OFFSET '0'");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        SELECT id FROM users u WHERE EXISTS (SELECT FROM orders WHERE buyer_id = u.id AND reference::int > 900) | OFFSET '0'.* = t1."id"
        SELECT id FROM customers c WHERE NOT EXISTS (SELECT FROM orders o JOIN order_items ON order_id = o.id WHERE customer_id = c.id AND reference::int > 4000) ORDER BY name, id LIMIT 50 | c\\d+ = t\\d+.c0\\)+ ORDER
        SELECT id FROM customers c WHERE id < 99 AND EXISTS (SELECT FROM orders WHERE customer_id = c.id AND reference::int > 0) | "customer_id" = t\\d+.c0\\)+ OFFSET '0'
        """)
    void anExistsIsJoinedUnlessFewLookupsWillDo(String sql, String sent) {
        assertThat(sentAndCompared(sql)).containsPattern(sent);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        SELECT * FROM (SELECT customer_id, id + 1 FROM orders UNION ALL SELECT customer_id, NULL FROM tickets UNION ALL SELECT 20, 1) t WHERE customer_id = 20 | "customer_id" = 20\\) OFFSET '0'.*"customer_id" = 20\\) OFFSET '0'
        SELECT * FROM (SELECT DISTINCT ON (customer_id) customer_id, round(amount) FROM orders ORDER BY 1, 2) t WHERE customer_id = 20 | "customer_id" = 20\\) OFFSET '0'
        SELECT mean FROM customers c JOIN (SELECT customer_id, round(avg(amount)) AS mean FROM orders GROUP BY 1) t ON customer_id = c.id WHERE c.id = 20 AND mean > 0 | "customer_id" = 20\\)
        SELECT mean FROM customers c LEFT JOIN (SELECT customer_id, round(avg(amount)) AS mean FROM orders GROUP BY 1) t ON customer_id = c.id WHERE c.id = 20 | "customer_id" = 20\\)
        """)
    void aKeyReachesEachFence(String sql, String sent) {
        assertThat(sentAndCompared(sql)).containsPattern(sent);
    }

    @Test
    void aConditionOnAnotherColumnStaysAboveDistinctOn() {
        sentAndCompared(
                "SELECT * FROM (SELECT DISTINCT ON (customer_id) status, id + 1 FROM orders ORDER BY customer_id, id) t WHERE status = 'paid'");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        rank() OVER (PARTITION BY customer_id ORDER BY amount)                 | false
        lag(amount) OVER (ORDER BY id)                                         | false
        sum(amount) OVER (ORDER BY id ROWS 6 PRECEDING)                        | false
        sum(amount) OVER (ORDER BY id ROWS -1 PRECEDING)                       | true
        sum(amount) OVER (ORDER BY order_date RANGE '1 day' PRECEDING)         | true
        sum(discount) OVER ()                                                  | true
        rank() OVER (ORDER BY reference COLLATE "C")                           | true
        count(*) FILTER (WHERE reference::int > 0) OVER ()                     | true
        ntile(0) OVER ()                                                       | true
        """)
    void aWindowIsFencedOnlyIfItCanFail(String call, boolean isFenced) {
        String plan =
                AMBIT.explain("manager", "SELECT " + call + " FROM orders").planAfter();

        assertThat(plan.contains("Barrier")).isEqualTo(isFenced);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT CASE WHEN n < 2 THEN (SELECT count(*) FROM orders WHERE id = n * 2000000000) END FROM generate_series(1, 3) n",
                "SELECT (SELECT count(*) FROM orders WHERE n < 2 AND id = n * 2000000000) FROM generate_series(1, 3) n",
                "SELECT (SELECT count(*) FROM orders WHERE n <> 0 AND id = 100 / n) FROM generate_series(0, 3) n",
                "SELECT n FROM generate_series(1, 3) n WHERE n < 2 AND NOT EXISTS (SELECT FROM orders WHERE id = n * 2000000000)",
                "SELECT count(*) FROM customers c LEFT JOIN orders ON customer_id = c.id AND status = 'none' AND buyer_id < c.id + 2147483647 WHERE level = 'gold'",
                "SELECT id FROM customers c WHERE NOT EXISTS (SELECT FROM orders WHERE customer_id = c.id AND buyer_id <> (SELECT 7) AND 100 / (buyer_id - 7) > 3)",
                "SELECT count(*) FROM customers c WHERE name IN ('nobody', 'none') AND EXISTS (SELECT FROM orders WHERE customer_id = c.id AND order_date > current_date - 9 AND status::int > 0)",
                "SELECT count(*) FROM generate_series(0, 3) n LEFT JOIN orders ON id = 100 / n WHERE n <> 0",
                "SELECT count(*) FROM generate_series(1, 3) n LEFT JOIN orders ON id = n * 2000000000 WHERE n < 2",
                "SELECT count(*) FROM generate_series(1, 3) n JOIN orders ON id = n * 2000000000 WHERE n < 2"
            })
    void aGuardStillGuards(String sql) {
        sentAndCompared(sql);
    }

    /** Order 2008 is hidden. Were the key computed on demand, only a right guess at its row would fail. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT (SELECT count(*) FROM order_items WHERE order_id = %d AND product_id > n * 2000000000) FROM generate_series(2, 3) n",
                "SELECT n FROM generate_series(2, 3) n WHERE EXISTS (SELECT FROM order_items WHERE order_id = %d AND product_id > n * 2000000000)",
                "SELECT id FROM orders o WHERE status = 'paid' AND EXISTS (SELECT FROM orders b WHERE b.id = %d AND b.order_date > o.order_date + 2147483647)",
                "SELECT count(*) FROM generate_series(2, 3) n JOIN order_items ON order_id = %d AND product_id > n * 2000000000"
            })
    void aKeyFailsWhetherOrNotAHiddenRowAsksForIt(String sql) {
        QueryOutcome right = Shops.ask(Shops.governed("analyst"), sql.formatted(2008));

        assertThat(right.sqlState()).isIn("22003", "22008");
        assertThat(Shops.ask(Shops.governed("analyst"), sql.formatted(9999))).isEqualTo(right);
    }

    /** The SQL that is sent, once its answer is known to be the source's own. */
    private static String sentAndCompared(String sql) {
        QueryOutcome expected = Shops.ask(Shops.reduced("manager"), sql).unordered();

        assertThat(expected.rows()).as("%s", expected).isNotEmpty();
        assertThat(Shops.ask(Shops.governed("manager"), sql).unordered()).isEqualTo(expected);
        return AMBIT.explain("manager", sql).sentSql();
    }
}
