package dev.ambit.rollout;

import static dev.ambit.fixture.Answers.assertRefused;
import static dev.ambit.rollout.DraftedDatabase.keys;
import static dev.ambit.rollout.DraftedDatabase.script;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.Ambit;
import dev.ambit.error.SqlState;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RuoYiProDraftTest {
    @TempDir
    static Path folder;

    private static DraftedDatabase drafted;
    private static Ambit ambit;

    @BeforeAll
    static void draft() throws IOException {
        drafted = new DraftedDatabase(folder, script("ruoyi-pro.sql"));
        ambit = drafted.open();
    }

    @AfterAll
    static void close() {
        ambit.close();
    }

    /** A list includes the user's own department, and a user without a live role sees their own rows. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            root          | contract         | 1,2,3,4,5,6
            custom        | contract         | 1,2,4
            dept          | contract         | 2
            below         | contract         | 2,3
            self          | contract         | 3
            dept_and_self | contract         | 2,4
            lapsed        | contract         | 1
            boss          | contract         | 8
            self          | memo             | 1
            self          | system_users     | 5
            boss          | system_users     | 20
            boss          | system_dept      | 200
            self          | system_dict_data | 1,2
            boss          | system_dict_data | 1,2
            """)
    void eachKindOfUserGetsTheirRows(String user, String table, String ids) {
        assertThat(keys(ambit, user, table)).isEqualTo(ids);
    }

    @ParameterizedTest
    @ValueSource(strings = {"disabled", "deleted", "of_disabled", "of_expired"})
    void whoCannotSignInIsRefused(String user) {
        assertRefused(SqlState.UNKNOWN_CALLER, user, () -> ambit.query(user, "SELECT 1"));
    }

    @Test
    void tokensAndShoppersOrdersStayOut() {
        assertThat(drafted.outcome().leftOut())
                .extracting(Draft.LeftOut::table)
                .containsExactlyInAnyOrder(
                        "system_oauth2_access_token",
                        "system_role",
                        "system_tenant",
                        "system_user_role",
                        "trade_order");
        assertThat(drafted.leftOut("system_tenant").entry()).contains("id = :tenant");
    }
}
