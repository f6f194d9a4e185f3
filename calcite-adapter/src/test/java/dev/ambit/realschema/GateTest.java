package dev.ambit.realschema;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.Ambit;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A constant that fails must do so whether or not a hidden row reaches it, whatever the query's limit and offset. */
class GateTest {
    private static final String PROBE =
            "SELECT count(*) FROM visit WHERE id = 10 AND (grade <> '%s' OR remark = (current_date::text::int)::text)";
    private static Ambit ambit;

    @BeforeAll
    static void open() {
        ambit = new CustomSchema("""
                CREATE TABLE visit (id int PRIMARY KEY, dept int, grade text, remark text);
                INSERT INTO visit SELECT n, n % 3, chr(65 + n % 3), 'r' FROM generate_series(1, 60) n
                """).open("visit: {rows: {deptColumn: 'dept'}}");
    }

    @AfterAll
    static void close() {
        ambit.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "OFFSET NULL",
                "LIMIT NULL OFFSET NULL",
                "OFFSET NULL::int + 1",
                "OFFSET (SELECT NULL::int)",
                "OFFSET NULLIF(1, 1)",
                "ORDER BY 1 OFFSET NULL FETCH FIRST 1 ROW WITH TIES"
            })
    void aNullOffsetLeavesTheGateShut(String clause) {
        assertThat(CustomSchema.outcome(ambit, PROBE.formatted("A") + " " + clause))
                .startsWith("22P02")
                .isEqualTo(CustomSchema.outcome(ambit, PROBE.formatted("B") + " " + clause));
    }

    @Test
    void soDoesAParameterThatIsNull() {
        assertThat(CustomSchema.outcome(ambit, PROBE.formatted("A") + " OFFSET $1", (Object) null))
                .startsWith("22P02")
                .isEqualTo(CustomSchema.outcome(ambit, PROBE.formatted("B") + " OFFSET $1", (Object) null));
    }

    @Test
    void aSubqueryInTheOffsetRunsAfterTheGate() {
        String sql = "SELECT 1 FROM visit WHERE id = 1 / (current_date - current_date) OFFSET (" + PROBE + ")";
        assertThat(CustomSchema.outcome(ambit, sql.formatted("A")))
                .isEqualTo(CustomSchema.outcome(ambit, sql.formatted("B")));
    }

    @Test
    void aNullOffsetSkipsNothing() {
        String sql = "SELECT id FROM visit WHERE id < length(current_date::text) - 4 ORDER BY id OFFSET ";
        assertThat(CustomSchema.outcome(ambit, sql + "NULL")).isEqualTo("[2, 5]");
        assertThat(CustomSchema.outcome(ambit, sql + "1")).isEqualTo("[5]");
    }
}
