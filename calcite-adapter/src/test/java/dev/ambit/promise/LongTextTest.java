package dev.ambit.promise;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.Ambit;
import dev.ambit.testkit.database.QueryOutcome;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A query can make a text so long that a harmless call fails on it, and pass it to that call only for a chosen hidden row. */
class LongTextTest {
    private static final Ambit AMBIT = Ambit.open(Shops.SHOP.model());

    @AfterAll
    static void close() {
        AMBIT.close();
    }

    /** The item 20081 is hidden, and its quantity is 4. The text has 200 MB. */
    @Test
    void aRightGuessAtAHiddenRowDoesNotFail() {
        String sql = """
                WITH a AS (SELECT 1e131000::text || 1e131000::text || 1e131000::text AS x),
                  b AS (SELECT :eightfold FROM a OFFSET 0), c AS (SELECT :eightfold FROM b OFFSET 0),
                  w AS (SELECT 20081 AS id, :eightfold FROM c LIMIT 1)
                SELECT count(*) FROM w JOIN order_items i USING (id) WHERE btrim(CASE WHEN quantity = 4 THEN x END) = 'x'""".replace(":eightfold", "x || ".repeat(7) + "x AS x");

        QueryOutcome outcome = Shops.ask(Shops.governed("analyst"), sql);

        assertThat(outcome.failed()).isFalse();
        assertThat(outcome).isEqualTo(Shops.ask(Shops.reduced("analyst"), sql));
        assertThat(Shops.ask(Shops.governed("admin"), sql).sqlState()).isEqualTo("XX000");
    }

    static Stream<String> longValues() {
        return Stream.of(
                "SELECT name || name FROM products",
                "SELECT left(name || name, 999999999) FROM products",
                "SELECT (name || name)::varchar FROM products",
                "SELECT coalesce(name, name || name) FROM products",
                "SELECT max(name || name) FROM products",
                "SELECT name FROM products UNION ALL SELECT name || name FROM products",
                "SELECT attrs -> 'size' ->> 0 FROM products",
                "SELECT '[[1e131000]]'::jsonb ->> 0",
                "SELECT (jsonb_populate_record(p, attrs)).name FROM products p",
                "WITH RECURSIVE r (x) AS (SELECT 'b' UNION SELECT x || x FROM r) SELECT x FROM r",
                "SELECT u.name FROM products p, jsonb_populate_record(p, attrs) u",
                "WITH RECURSIVE r (x) AS (SELECT name FROM products UNION SELECT x || x FROM r) SELECT x FROM r");
    }

    @ParameterizedTest
    @MethodSource("longValues")
    void noCallThatWidensItMeetsAHiddenRow(String value) {
        for (String call : new String[] {"lower(x) = 'a'", "rtrim('a', x) = 'a'", "x ILIKE 'a'", "x ~ 'a'"}) {
            assertThat(fencedPart(value, call)).as(call).doesNotContain("'a'");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT name FROM products",
                "SELECT upper(coalesce(category, name, 'none')) FROM products",
                "SELECT id::text FROM products UNION ALL SELECT category::text FROM products"
            })
    void aStoredTextStillMay(String value) {
        assertThat(fencedPart(value, "lower(x) = 'a'")).contains("'a'");
    }

    /** The SQL that may meet hidden items, in a subquery that is given the value. */
    private static String fencedPart(String value, String call) {
        String sent = AMBIT.explain(
                        "analyst",
                        "SELECT (SELECT 1 / count(*) FROM order_items WHERE quantity = 4 OR " + call + ") FROM (("
                                + value + ") LIMIT 1) v (x)")
                .sentSql();
        int items = sent.indexOf("\"order_items\"");
        return sent.substring(items, sent.indexOf("OFFSET '0'", items));
    }
}
