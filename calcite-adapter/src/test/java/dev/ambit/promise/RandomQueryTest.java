package dev.ambit.promise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import java.sql.SQLException;
import org.junit.jupiter.api.Test;

/** The promise, on schemas and queries that nobody thought of. {@link LongRun} runs more, or others. */
class RandomQueryTest {
    private static final int SCHEMAS = 12;
    private static final int QUERIES_PER_SCHEMA = 150;

    @Test
    void theAnswerIsPostgresOwnAndNothingHiddenChangesIt() throws SQLException {
        Survey survey = new Survey(1, find -> fail(find.toString()));
        for (int seed = 1; seed <= SCHEMAS; seed++) {
            survey.run(seed, 0, QUERIES_PER_SCHEMA);
        }
        System.out.print(survey);
        assertThat(survey.complaints()).isEmpty();
    }
}
