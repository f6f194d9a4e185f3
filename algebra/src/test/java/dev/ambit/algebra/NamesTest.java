package dev.ambit.algebra;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Hints for typos. */
class NamesTest {
    @ParameterizedTest
    @CsvSource({"amuont, amount", "AMOUNT, amount", "ix, id", "xy,", "order_id, order_id", "quantity,"})
    void aHintIsTheNearestNameIfAnyIsNear(String typo, String hint) {
        assertThat(Names.nearest(typo, List.of("id", "amount", "order_ids", "order_id"))
                        .orElse(null))
                .isEqualTo(hint);
    }
}
