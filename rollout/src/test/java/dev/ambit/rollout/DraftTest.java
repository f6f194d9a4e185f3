package dev.ambit.rollout;

import static dev.ambit.fixture.Answers.assertRefused;
import static dev.ambit.fixture.Answers.rows;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.io.Resources;
import dev.ambit.Ambit;
import dev.ambit.demo.Postgres;
import dev.ambit.demo.Shop;
import dev.ambit.error.SqlState;
import dev.ambit.fixture.ModelDraft;
import dev.ambit.fixture.Office;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DraftTest {
    @TempDir
    Path folder;

    private Draft.Outcome draft(String url, String username) throws IOException {
        return Draft.write(url, username, List.of("public"), folder.resolve("model.json"), Map.of(), line -> {});
    }

    private JsonNode written() throws IOException {
        return ModelDraft.parse(Files.readString(folder.resolve("model.json")));
    }

    @Test
    void itFindsTheShopsScopesAndSecrets() throws IOException {
        Postgres postgres = Shop.shared().postgres();
        postgres.execute("postgres", "CREATE ROLE surveyor LOGIN IN ROLE pg_read_all_data");
        Draft.Outcome outcome = draft(postgres.url(Shop.DATABASE), "surveyor");
        JsonNode tables = written().get("tables");
        JsonNode demo =
                ModelDraft.parse(Files.readString(Shop.shared().model())).get("tables");
        for (String table :
                List.of("sys_dept", "sys_user", "user_profile", "customers", "orders", "order_items", "SalesTarget")) {
            assertThat((Object) tables.path(table).get("rows"))
                    .as(table)
                    .isEqualTo(demo.get(table).get("rows"));
        }
        assertThat(tables.at("/tickets/rows").toString())
                .isEqualTo("{\"deptColumn\":\"dept_id\",\"userColumn\":\"user_id\"}");
        assertThat(outcome.review().stream()
                        .filter(line -> line.contains(" is masked"))
                        .map(line -> line.substring(0, line.indexOf(' '))))
                .containsExactlyInAnyOrder(
                        "sys_user.password",
                        "user_profile.id_card",
                        "user_profile.home_address",
                        "user_profile.salary",
                        "customers.email",
                        "customers.phone");
        assertThat(tables.has("payments") || tables.has("users")).isFalse();
        assertThat(String.join("\n", outcome.review()))
                .contains("payments is not exposed", "payments.card_number needs a mask", "users.password needs a mask")
                .doesNotContain("example.com", "pw-");
        assertRefused(SqlState.IO_ERROR, "overwrites nothing", () -> draft(postgres.url(Shop.DATABASE), "surveyor"));
    }

    @Test
    void eachOfRuoYisScopesGetsItsRows() throws IOException {
        Office office = new Office();
        office.execute(Resources.toString(Resources.getResource(DraftTest.class, "ruoyi.sql"), UTF_8));
        draft(office.url(), office.role());
        try (Ambit ambit = Ambit.open(folder.resolve("model.json"))) {
            Map<String, String> expected = Map.of(
                    "all", "1,2,3,4", "custom", "1,4", "dept", "2", "below", "2,3", "self", "3", "mixed", "1,3,4",
                    "stopped", "null");
            expected.forEach((user, ids) -> assertThat(
                            rows(ambit, user, "SELECT string_agg(id::text, ',' ORDER BY id) FROM contract"))
                    .as(user)
                    .containsExactly(ids));
            assertThat(rows(ambit, "all", "SELECT password, phonenumber FROM sys_user WHERE user_id = 1"))
                    .containsExactly("******|100****01");
            assertRefused(SqlState.UNKNOWN_CALLER, "gone", () -> ambit.query("gone", "SELECT 1"));
        }
    }

    @Test
    void valuesBetrayAColumnThatItsNameDoesNot() throws IOException {
        Office office = new Office();
        office.execute(
                "CREATE TABLE lead (dept_id int, c1 text, c2 text, c3 text, email_count int); COMMENT ON COLUMN lead.c3 IS '身份证';"
                        + " INSERT INTO lead VALUES (1, 'ann@example.com', 'plain', NULL, 1)");
        assertThat(draft(office.url(), office.role()).review())
                .contains("lead.c1 is masked: it looks like an email address, by its values");
        assertThat(written().at("/tables/lead/columns").fieldNames())
                .toIterable()
                .containsExactly("c1", "c3");
    }

    @Test
    void threeHundredTablesFollowTheirParents() throws IOException {
        Office office = new Office();
        office.execute(IntStream.range(0, 150)
                .mapToObj(
                        "CREATE TABLE head%1$d (id int PRIMARY KEY, dept_id int); CREATE TABLE line%1$d (head int REFERENCES head%1$d);"
                                ::formatted)
                .collect(joining()));
        assertThat(draft(office.url(), office.role()).exposed()).isEqualTo(300);
        assertThat(written().at("/tables/line149/rows/via/table").asText()).isEqualTo("head149");
    }

    @Test
    void runTogetherNamesAreReadAndPartitionsStayOut() throws IOException {
        Office office = new Office();
        office.execute("""
    CREATE TABLE lead (dept_id int, PasswordHash text, EmailAddress text, passport_id text, net_pay int, c1 text, c2 jsonb, address_id int) PARTITION BY LIST (dept_id);
    CREATE TABLE lead_1 PARTITION OF lead DEFAULT; ALTER TABLE lead_1 ENABLE ROW LEVEL SECURITY;
    INSERT INTO lead (c1, c2) VALUES (md5('x'), '{"tel": "555-010-0100"}');
    """);
        assertThat(draft(office.url(), office.role()).review())
                .contains("lead_1 is not exposed: it is a part of another table")
                .anyMatch(line -> line.startsWith("lead_1 has PostgreSQL's own row security"));
        assertThat(written().at("/tables/lead/columns").fieldNames())
                .toIterable()
                .containsExactly("passwordhash", "emailaddress", "passport_id", "net_pay", "c1", "c2");
    }
}
