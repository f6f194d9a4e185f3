package dev.ambit.rollout;

import static dev.ambit.fixture.Answers.assertRefused;
import static dev.ambit.fixture.Answers.rows;
import static dev.ambit.rollout.DraftedDatabase.keys;
import static dev.ambit.rollout.DraftedDatabase.script;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.Ambit;
import dev.ambit.core.Engine;
import dev.ambit.core.engine.Engines;
import dev.ambit.core.model.ModelLoader;
import dev.ambit.error.SqlState;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RuoYiPlusDraftTest {
    @TempDir
    static Path folder;

    private static DraftedDatabase drafted;
    private static Ambit ambit;

    @BeforeAll
    static void draft() throws IOException {
        drafted = new DraftedDatabase(folder, script("ruoyi-plus.sql"));
        ambit = drafted.open();
    }

    @AfterAll
    static void close() {
        ambit.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            root          | 1,2,3,4,5,6
            all           | 1,2,3,4,5,6
            custom        | 1,4,5
            dept          | 2
            east          | 3
            below         | 2,3
            self          | 3
            below_or_self | 2,3,4
            dept_and_self | 2,5
            lapsed        | ''
            borrower      | ''
            boss          | 8,9
            lister        | 8
            """)
    void eachKindOfUserGetsTheirContractsAndTheirLines(String user, String ids) {
        assertThat(keys(ambit, user, "contract")).isEqualTo(ids);
        assertThat(keys(ambit, user, "contract_line")).isEqualTo(ids);
    }

    @ParameterizedTest
    @ValueSource(strings = {"disabled", "deleted", "of_disabled", "of_deleted", "of_expired"})
    void whoCannotSignInIsRefused(String user) {
        assertRefused(SqlState.UNKNOWN_CALLER, user, () -> ambit.query(user, "SELECT 1"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            self   | sys_dict_data | 1,2
            lapsed | sys_dict_data | 1,2
            boss   | sys_dict_data | 3
            lister | sys_menu      | 1,2
            self   | sys_dept      | 100,101,102,103
            boss   | sys_dept      | 200
            self   | sys_user      | 6
            boss   | sys_user      | 20,21
            root   | visit         | 1,2
            self   | visit         | 1
            boss   | visit         | 3
            """)
    void listsAreOpenAndNothingCrossesTenants(String user, String table, String ids) {
        assertThat(keys(ambit, user, table)).isEqualTo(ids);
    }

    @Test
    void whatIsInDoubtStaysOutAndItsSuggestionKeepsTenantsApart() throws IOException {
        assertThat(drafted.outcome().leftOut())
                .extracting(Draft.LeftOut::table)
                .containsExactlyInAnyOrder(
                        "contract_file",
                        "contract_type",
                        "sys_config",
                        "sys_role",
                        "sys_role_dept",
                        "sys_social",
                        "sys_tenant",
                        "sys_user_post",
                        "sys_user_role");
        assertThat(drafted.leftOut("contract_file").why()).contains("no tenant column", "seems to belong to contract");
        try (Ambit edited = new DraftedDatabase(folder, script("ruoyi-plus.sql")).openAsSuggested("{}")) {
            assertThat(keys(edited, "boss", "contract_file")).isEqualTo("8,9");
            assertThat(keys(edited, "lister", "contract_type")).isEqualTo("2");
            assertRefused(SqlState.UNKNOWN_TABLE, "sys_config", () -> edited.query("boss", "TABLE sys_config"));
        }
    }

    @Test
    void checkFindsNoErrorAndNoGapInTheDraft() throws IOException {
        try (Engine engine = Engines.open(ModelLoader.load(drafted.model(), Map.of()))) {
            assertThat(Check.run(engine, drafted.model(), false).findings())
                    .noneMatch(Check.Finding::isError)
                    .extracting(Check.Finding::text)
                    .noneMatch(text ->
                            text.contains("tenant") || text.contains("--accept") || text.contains("not masked"));
        }
    }

    @Test
    void secretsAreFoundAndLinksAreNoAddresses() {
        assertThat(rows(ambit, "self", "SELECT avatar, password, (SELECT min(path) FROM sys_menu) FROM sys_user"))
                .containsExactly("77|******|monitor");
        assertThat(drafted.leftOut("sys_social").entry()).contains("\"mac_key\":{\"mask\":\"full\"}");
    }

    @Test
    void aFurtherTenantColumnCanBeNamed() throws IOException {
        String legacy =
                "CREATE TABLE legacy (id int, corp text); INSERT INTO legacy VALUES (1, '000000'), (2, '200000')";
        try (Ambit told = new DraftedDatabase(
                        folder, script("ruoyi-plus.sql") + legacy, "--tenant-column", "legacy.corp", "--open", "legacy")
                .open()) {
            assertThat(keys(told, "boss", "legacy")).isEqualTo("2");
            assertThat(keys(told, "boss", "contract")).isEqualTo("8,9");
        }
    }

    @Test
    void aTableOfSeveralTenantsCannotBeOpened() {
        assertRefused(
                SqlState.BAD_ARGUMENT,
                "--open contract_file: it may hold several tenants' rows",
                () -> new DraftedDatabase(folder, script("ruoyi-plus.sql"), "--open", "contract_file"));
    }
}
