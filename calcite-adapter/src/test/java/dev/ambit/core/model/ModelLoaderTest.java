package dev.ambit.core.model;

import static dev.ambit.fixture.Answers.assertRefused;
import static dev.ambit.fixture.Answers.refusal;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.Ambit;
import dev.ambit.error.AmbitException;
import dev.ambit.fixture.ModelDraft;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ModelLoaderTest {
    private static final String SMALL = """
            {
              "source": {"url": "jdbc:postgresql://127.0.0.1/${DB}", "password": "${SECRET}"},
              "tables": {"订单": {"rows": "all"}}
            }
            """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            tabels                                 | {}                 | tabels: unknown key | "tables"
            source.pasword                         | 'x'                | source.pasword: unknown key | "password"
            directory.role                         | 'x'                | directory.role: unknown key | "roles"
            limits.maxrows                         | 5                  | limits.maxrows: unknown key | "maxRows"
            audit.fil                              | 'x'                | audit.fil: unknown key | "file"
            users.bot.role                         | {}                 | users.bot.role: unknown key | "roles"
            users.bot.roles.agent                  | 'DEPTS'            | users.bot.roles.agent: unknown scope | "DEPT"
            tables.users.exept                     | []                 | tables.users.exept: unknown key | "except"
            tables.orders.rows.userColum           | 'x'                | tables.orders.rows.userColum: unknown key | "userColumn"
            tables.order_items.rows.via.tabel      | 'x'                | tables.order_items.rows.via.tabel: unknown key | "table"
            tables.customers.columns.email.clearTo | []                 | tables.customers.columns.email.clearTo: unknown key | "clearFor"
            tables.customers.columns.email.mask    | 'emial'            | tables.customers.columns.email.mask: unknown mask | "email"
            barrier                                | 'scans'            | barrier: unknown barrier | "scan"
            tables.orders.rows                     |                    | tables.orders: "rows" is missing | "all"
            source.url                             | 'postgres://h/d'   | source.url: not a PostgreSQL, MySQL or Trino JDBC URL | jdbc:postgresql://
            version                                | 2                  | version: this release reads version 1 |
            tables                                 |                    | the model: "tables" is missing |
            directory.roles                        |                    | directory: "roles" is missing |
            tables.orders.rows                     | {}                 | tables.orders.rows: expected "all" |
            tables.orders.rows                     | 'ALL'              | tables.orders.rows: expected "all" |
            tables.orders.rows.where               | ' '                | tables.orders.rows.where: must not be empty |
            tables.orders.rows.where               | null               | tables.orders.rows.where: expected text, found null |
            tables.order_items.rows.via.key        |                    | tables.order_items.rows.via: "key" is missing |
            tables.users.except                    | ['city']           | tables.users: "only" and "except" cannot |
            tables.users.only                      | []                 | tables.users.only: must name at least one |
            tables.users.only                      | ['id', 2]          | tables.users.only[1]: expected text |
            tables.users.columns.city              | {mask: 'hash'}     | tables.users.columns.city.mask: the hash mask needs |
            tables.customers.columns.email.keepLast | 2                 | tables.customers.columns.email.keepLast: belongs to the partial |
            tables.customers.columns.email.clearFor | 'admin'           | tables.customers.columns.email.clearFor: expected a list |
            source.allowWritableAccount            | 'false'            | source.allowWritableAccount: expected true or false |
            limits.maxRows                         | 0                  | limits.maxRows: must be a whole number from 1 |
            limits.timeoutSeconds                  | 1.5                | limits.timeoutSeconds: must be a whole number |
            source.password                        | '${UNSET}'         | source.password: the environment variable UNSET is not set |
            """)
    void aMistakeNamesItsPlaceAndTheNearestName(String place, String json, String message, String hint) {
        Path file = ModelDraft.shop().with(place, json).write();

        AmbitException error = refusal(() -> ModelLoader.load(file, Map.of()));

        assertThat(error.sqlState()).isEqualTo("F0000");
        assertThat(error.reason()).startsWith(message);
        assertThat(error.hint().orElse("")).contains(hint == null ? "" : hint);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ``                                    | the file is empty
            []                                    | the model: expected an object, found a list
            {"tables": {},,}                      | line 1, column 15: not valid JSON
            {"tables": {"a": {}, "a": {}}}        | tables.a: this key stands twice
            {"version": 1，"tables": {}}          | such as a full-width comma
            {"version": NaN}                      | not valid JSON
            {"tables": {}} {}                     | more after the model's last brace
            {"source": {"password": hunter2}}     | not valid JSON
            """)
    void brokenJsonIsReportedWithoutQuotingIt(String text, String message) {
        assertThat(refusal(() -> load(text, "x")))
                .hasMessageContaining(message)
                .hasMessageNotContainingAny("hunter2", "Feature");
    }

    @Test
    void aMissingFileIsNamed() {
        assertRefused("F0000", "none.json: there is no such file", () -> Ambit.open(folder.resolve("none.json")));
    }

    @Test
    void aFileSavedOnWindowsIsTheSameModel() throws IOException {
        assertThat(load("\uFEFF" + SMALL.replace("\n", "\r\n"), "x")).isEqualTo(load(SMALL, "x"));
    }

    @Test
    void commentsAndTrailingCommasChangeNeitherTheModelNorItsDigest() throws IOException {
        String typed = "// 模型\n"
                + SMALL.strip()
                        .replaceFirst("\\{", "{ /* \"tables\": {}, */")
                        .replaceFirst("}$", ", // last\n} // end");

        assertThat(load(typed, "x")).isEqualTo(load(SMALL, "x"));
        assertThat(load(typed, "x").digest()).isEqualTo(load(SMALL, "x").digest());
    }

    @Test
    void theEnvironmentIsReadOnceAndLiterally() throws IOException {
        SourceModel source = load(SMALL, "$1\\\"${DB}").source();

        assertThat(source.url()).endsWith("/shop");
        assertThat(source.password()).isEqualTo("$1\\\"${DB}");
    }

    @Test
    void theDigestFollowsThePolicyAndNotTheSecrets() throws IOException {
        assertThat(load(SMALL, "one").digest())
                .isEqualTo(load(SMALL, "other").digest())
                .isNotEqualTo(load(SMALL.replace("订单", "orders"), "one").digest());
    }

    @Test
    void limitsHaveDefaults() throws IOException {
        Model model = load(SMALL, "x");

        assertThat(model.limits()).isEqualTo(new Limits(100_000, 200, Duration.ofSeconds(30)));
        assertThat(model.policy().maxSqlLength()).isEqualTo(1 << 20);
        assertThat(model.policy().maxDepth()).isEqualTo(200);
        assertThat(model.directory().refresh()).hasSeconds(10);
    }

    private Model load(String text, String secret) throws IOException {
        return ModelLoader.load(
                Files.writeString(folder.resolve("model.json"), text), Map.of("DB", "shop", "SECRET", secret));
    }
}
