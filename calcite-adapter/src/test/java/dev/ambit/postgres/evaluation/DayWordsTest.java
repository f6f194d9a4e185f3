package dev.ambit.postgres.evaluation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.demo.Shop;
import dev.ambit.policy.Scope;
import dev.ambit.testkit.database.Stages;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DayWordsTest {
    private static final Stages STAGES = new Stages(Shop.shared().model());

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            SELECT 1 FROM orders WHERE order_date > 'Yesterday'          | true
            SELECT (SELECT 'tomorrow 12:00'::timestamp)                  | true
            SELECT '[today,)'::daterange, now()                          | true
            SELECT now(), 'unknown', 'snow' AS today                     | false
            """)
    void onlyALiteralCanNameTheDay(String sql, boolean expected) {
        assertThat(DayWords.areIn(STAGES.bind(sql, STAGES.access(Scope.ALL)))).isEqualTo(expected);
    }
}
