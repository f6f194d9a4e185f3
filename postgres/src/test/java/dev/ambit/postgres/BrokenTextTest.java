package dev.ambit.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.error.SqlState;
import java.util.HashSet;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The fuzzer's seeds, whole and broken in each place. */
class BrokenTextTest {

    @ParameterizedTest
    @MethodSource("dev.ambit.postgres.TextFuzzer#seeds")
    void everyCutAndGapGivesAStatementOrARefusal(String sql) {
        Set<String> outcomes = new HashSet<>();
        for (int i = 0; i < sql.length(); i++) {
            outcomes.add(TextFuzzer.sqlStateOf(sql.substring(0, i), false));
            outcomes.add(TextFuzzer.sqlStateOf(sql.substring(0, i) + sql.substring(i + 1), true));
        }

        assertThat(TextFuzzer.sqlStateOf(sql, false)).isNull();
        assertThat(outcomes).contains(SqlState.SYNTAX);
    }
}
