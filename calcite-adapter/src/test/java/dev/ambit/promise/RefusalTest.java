package dev.ambit.promise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.ambit.Ambit;
import dev.ambit.error.AmbitException;
import dev.ambit.error.Position;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** What is refused of PostgreSQL's own SQL, and how. */
class RefusalTest {
    private static final Ambit AMBIT = Ambit.open(Shops.SHOP.model());

    @AfterAll
    static void close() {
        AMBIT.close();
    }

    static Stream<String> refused() {
        return Shops.queries("refused.sql");
    }

    /** The planner holds no connection, so what it refuses cannot have reached the source. */
    @ParameterizedTest
    @MethodSource("refused")
    void thePlannerRefuses(String line) {
        String sql = line.substring(6);
        AmbitException refusal = sql.contains("$1")
                ? errorOf(sql)
                : catchThrowableOfType(AmbitException.class, () -> AMBIT.explain("admin", sql));
        assertThat(refusal).as(sql).isNotNull();
        assertThat(refusal.sqlState()).as("%s: %s", sql, refusal).isEqualTo(line.substring(0, 5));
    }

    @Test
    void theSourcesErrorPointsIntoTheCallersSql() {
        AmbitException error = errorOf("SELECT id\nFROM order_items\nWHERE '中' <> '' AND quantity = 'many'");
        assertThat(error.reason()).isEqualTo("invalid input syntax for type integer: \"many\"");
        assertThat(error.position()).contains(new Position(3, 32));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        SELECT | (               | 1          | )
        SELECT | NOT             | true       | ''
        SELECT | -(              | 1          | )
        SELECT | 1 +             | 1          | ''
        SELECT | ''              | 1          | ::int
        SELECT | abs(            | 1          | )
        SELECT | (SELECT         | 1          | )
        SELECT | CASE WHEN true THEN | 1      | END
        SELECT | ARRAY[          | 1          | ]
        SELECT * FROM | (SELECT * FROM | orders | ) t
        SELECT * FROM | (        | orders     | )
        SELECT * FROM | orders, | orders      | ''
        ''     | (               | SELECT 1   | )
        ''     | WITH a AS (     | SELECT 1   | ) SELECT 1
        ''     | SELECT 1 UNION SELECT 1 EXCEPT | SELECT 1 | ''
        SELECT 1 GROUP BY | GROUPING SETS ( | () | )
        """)
    void nestingPastTheDepthLimitIsRefused(String start, String open, String core, String close) {
        String sql = start + " " + (open + " ").repeat(20_000) + core + (" " + close).repeat(20_000);
        assertThat(errorOf(sql).getMessage()).contains("more than 200 levels");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        SELECT | 1 + | 1 | '' | 195
        SELECT | abs( | 1 | ) | 195
        SELECT | (SELECT | 1 | FROM sys_user LIMIT 1) | 60
        SELECT * FROM | (SELECT id + 1 AS id FROM | sys_user | ) t | 60
        """)
    void nestingWithinTheLimitRuns(String start, String open, String core, String close, int depth) {
        String sql = start + " " + (open + " ").repeat(depth) + core + (" " + close).repeat(depth);
        assertThat(Shops.ask(Shops.governed("clerk"), sql).rows()).hasSize(1);
    }

    @Test
    void aQueryThatDoublesAtEachLevelIsRefused() {
        String sql = "1";
        for (int i = 0; i < 30; i++) {
            sql = "(SELECT sum(1) OVER w + sum(2) OVER w WINDOW w AS (ORDER BY " + sql + "))";
        }
        assertThat(errorOf("SELECT " + sql).sqlState()).isEqualTo("54000");
    }

    private static AmbitException errorOf(String sql) {
        return catchThrowableOfType(
                AmbitException.class, () -> AMBIT.query("manager", sql).close());
    }
}
