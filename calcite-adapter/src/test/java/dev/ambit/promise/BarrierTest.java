package dev.ambit.promise;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.Ambit;
import dev.ambit.demo.Shop;
import dev.ambit.testkit.database.QueryOutcome;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** No error comes from a hidden row, and what is safe stays where the source can use an index for it. */
class BarrierTest {
    private static final Ambit AMBIT = Ambit.open(Shops.SHOP.model());

    @AfterAll
    static void close() {
        AMBIT.close();
    }

    static Stream<String> hiddenErrors() {
        return Shops.queries("hidden-errors.sql");
    }

    @ParameterizedTest
    @MethodSource("hiddenErrors")
    void aHiddenRowRaisesNothing(String sql) throws SQLException {
        QueryOutcome expected = Shops.ask(Shops.reduced("analyst"), sql);
        assertThat(Shops.ask(Shops.governed("admin"), sql).failed())
                .as("with every row in sight")
                .isTrue();
        assertThat(Shops.ask(Shops.governed("analyst"), sql).unordered()).isEqualTo(expected.unordered());
        try (Connection strict = Shops.connect(fencingEveryScan(), "analyst")) {
            assertThat(Shops.ask(strict, sql).unordered()).isEqualTo(expected.unordered());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"master", "doctor", "college", "bachelor"})
    void aFailingConstantFailsWhateverAHiddenRowHolds(String guess) {
        String sql = "SELECT count(*) FROM user_profile WHERE user_id = 9 AND (education <> '" + guess
                + "' OR home_address = (current_date::text::int)::text)";
        assertThat(Shops.ask(Shops.governed("analyst"), sql).sqlState()).isEqualTo("22P02");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT * FROM orders WHERE id = 7",
                "SELECT status, sum(amount) FROM orders WHERE order_date >= current_date - interval '7 days' GROUP BY 1 ORDER BY 2",
                "SELECT c.email FROM customers c JOIN orders o ON o.customer_id = c.id WHERE c.name LIKE 'A%' AND o.id IN ($1, $2)",
                "SELECT id FROM customers c WHERE NOT EXISTS (SELECT FROM orders WHERE customer_id = c.id) ORDER BY id LIMIT $1",
                "SELECT id FROM order_items WHERE order_id = (SELECT id FROM orders WHERE id = 1200)",
                "SELECT name::int FROM products"
            })
    void whatCannotMeetAHiddenRowNeedsNoFence(String sql) {
        assertThat(AMBIT.explain("analyst", sql).planAfter()).doesNotContain("Barrier");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        SELECT id FROM orders WHERE id = 7 AND reference::int = 1 | 1 | = 7\\) OFFSET '0'
        SELECT o.id / i.id FROM orders o JOIN order_items i ON i.order_id = o.id WHERE o.id = 7 | 1 | = 7\\)+ OFFSET '0'
        SELECT 1 FROM orders o, order_items i WHERE i.order_id + 0 = o.id AND o.id = 7 | 2 | = 7\\) OFFSET '0'
        SELECT * FROM (SELECT id, reference::int FROM orders) t WHERE id = 7 | 1 | = 7\\) OFFSET '0'
        WITH t AS (SELECT id, reference::int FROM orders) SELECT * FROM t WHERE id = 7 | 1 | = 7\\) OFFSET '0'
        SELECT 1 FROM orders o LEFT JOIN order_items i ON i.id + 0 = o.id AND i.id = 8 WHERE o.id = 7 | 2 | = 7\\) OFFSET '0'.*= 8\\) OFFSET '0'
        SELECT reference::int FROM orders ORDER BY id LIMIT 7 | 1 | OFFSET '0' LIMIT 7\\)
        """)
    void safeConditionsGoInsideTheFence(String sql, int fences, String inside) {
        String sent = AMBIT.explain("analyst", sql).sentSql();
        assertThat(sent).containsPattern(inside);
        assertThat(Pattern.compile("OFFSET '0'").matcher(sent).results()).hasSize(fences);
    }

    @Test
    void aModelCanFenceEveryScan() {
        try (Ambit strict = Ambit.open(fencingEveryScan())) {
            assertThat(strict.explain("analyst", "SELECT * FROM orders WHERE id = 7")
                            .sentSql())
                    .containsPattern("OFFSET '0'.*= 7");
        }
    }

    static Path fencingEveryScan() {
        return Shops.model(
                Shop.DATABASE, text -> text.replace("\"version\": 1,", "\"version\": 1, \"barrier\": \"scan\","));
    }
}
