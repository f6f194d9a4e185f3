package dev.ambit.core.engine;

import static dev.ambit.fixture.Answers.assertRefused;

import dev.ambit.error.SqlState;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class LookupBudgetTest {
    private long minutes;
    private final LookupBudget budget =
            new LookupBudget(() -> Duration.ofMinutes(minutes).toNanos());

    @Test
    void aValueCountsForAnHourAndARefusedQueryNotAtAll() {
        budget.spend("source", "ann", 60);
        minutes = 30;
        assertRefused(SqlState.FORBIDDEN, "an hour", () -> budget.spend("source", "ann", 41));
        budget.spend("source", "ann", 40);
        minutes = 59;
        assertRefused(SqlState.FORBIDDEN, "an hour", () -> budget.spend("source", "ann", 1));
        minutes = 60;
        budget.spend("source", "ann", 60);
        assertRefused(SqlState.FORBIDDEN, "an hour", () -> budget.spend("source", "ann", 1));
    }
}
