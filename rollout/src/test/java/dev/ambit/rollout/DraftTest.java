package dev.ambit.rollout;

import static dev.ambit.fixture.Answers.assertRefused;
import static dev.ambit.fixture.Answers.rows;
import static dev.ambit.rollout.DraftedDatabase.keys;
import static dev.ambit.rollout.DraftedDatabase.script;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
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
        return Draft.write(
                new DraftRequest(
                        url,
                        username,
                        List.of("public"),
                        folder.resolve("model.json"),
                        List.of(),
                        List.of(),
                        List.of(),
                        List.of()),
                Map.of(),
                line -> {});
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
        assertThat(outcome.leftOut()).extracting(Draft.LeftOut::table).contains("payments", "users");
        assertThat(String.join("\n", outcome.review()))
                .contains("payments.card_number needs a mask", "users.password needs a mask")
                .doesNotContain("example.com", "pw-");
        assertRefused(SqlState.IO_ERROR, "overwrites nothing", () -> draft(postgres.url(Shop.DATABASE), "surveyor"));
    }

    @Test
    void eachOfRuoYisScopesGetsItsRows() throws IOException {
        try (Ambit ambit = new DraftedDatabase(folder, script("ruoyi.sql")).open()) {
            Map<String, String> expected = Map.of(
                    "root",
                    "1,2,3,4",
                    "all",
                    "1,2,3,4",
                    "custom",
                    "1,4",
                    "dept",
                    "2",
                    "below",
                    "2,3",
                    "self",
                    "3",
                    "mixed",
                    "1,3,4",
                    "dept_and_self",
                    "2,4",
                    "stopped",
                    "");
            expected.forEach((user, ids) ->
                    assertThat(keys(ambit, user, "contract")).as(user).isEqualTo(ids));
            assertThat(keys(ambit, "self", "sys_dict_data")).isEqualTo("1,2");
            assertThat(rows(ambit, "all", "SELECT password, phonenumber FROM sys_user WHERE user_id = 1"))
                    .containsExactly("******|100****01");
            assertRefused(SqlState.UNKNOWN_CALLER, "gone", () -> ambit.query("gone", "SELECT 1"));
            assertRefused(SqlState.UNKNOWN_CALLER, "disabled", () -> ambit.query("disabled", "SELECT 1"));
        }
    }

    @Test
    void anAddOnsTenantsKeepOnlyItsOwnTablesOut() throws IOException {
        DraftedDatabase drafted = new DraftedDatabase(folder, script("ruoyi.sql") + """
        CREATE TABLE flow (id int PRIMARY KEY, tenant_id text, dept_id bigint);
        CREATE TABLE flow_step (flow int REFERENCES flow, dept_id bigint);
        """);
        assertThat(drafted.json().get("tables").fieldNames())
                .toIterable()
                .contains("contract")
                .doesNotContain("flow", "flow_step");
    }

    @Test
    void personalKeysAreFoundInsideJson() throws IOException {
        DraftedDatabase drafted = new DraftedDatabase(folder, """
        CREATE TABLE lead (dept_id int, c1 jsonb, c2 text, c3 json, c4 text, role_key text);
        COMMENT ON COLUMN lead.c4 IS '收货地址';
        INSERT INTO lead VALUES (1, '{"who": [{"idCard": "x1"}]}', '{"salary": 5}', '{"colour": "phone", "email_verified": 1, "mail": true}');
        """);
        assertThat(drafted.json().at("/tables/lead/columns").fieldNames())
                .toIterable()
                .containsExactly("c1", "c2", "c4");
        assertThat(drafted.outcome().review()).anyMatch(line -> line.endsWith("by its key \"idCard\""));
    }

    @Test
    void anOldLockFileIsNotOverwritten() throws IOException {
        Files.writeString(folder.resolve("model.lock.json"), "{}");
        Office office = new Office();
        assertRefused(SqlState.IO_ERROR, "model.lock.json exists", () -> draft(office.url(), office.role()));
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
        Draft.Outcome outcome = draft(office.url(), office.role());
        assertThat(outcome.leftOut())
                .anyMatch(each -> each.table().equals("lead_1") && each.why().equals("it is a part of another table"));
        assertThat(outcome.review()).anyMatch(line -> line.startsWith("lead_1 has PostgreSQL's own row security"));
        assertThat(written().at("/tables/lead/columns").fieldNames())
                .toIterable()
                .containsExactly("passwordhash", "emailaddress", "passport_id", "net_pay", "c1", "c2");
    }
}
