package dev.ambit.agent;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.agent.tools.Tool;
import dev.ambit.core.Origin;
import dev.ambit.core.engine.SharedEngine;
import dev.ambit.fixture.ModelDraft;
import dev.ambit.fixture.Office;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ToolTest {
    private static String call(ModelDraft draft, String user, String tool, String arguments) {
        try (SharedEngine engine = SharedEngine.open(draft.write())) {
            return Tool.call(
                            new Asker(engine, new Origin(user, "test")),
                            tool,
                            ModelDraft.parse(arguments).toString())
                    .text();
        }
    }

    @Test
    void aSearchFindsTheRightFewAmongHundreds() {
        Office office = new Office();
        ModelDraft model = office.model();
        for (int n = 0; n < 300; n++) {
            model.with("tables.report_" + n + ".rows", "'all'");
        }
        office.execute(IntStream.range(0, 300)
                        .mapToObj(n ->
                                "CREATE TABLE report_%1$d (id int, amount int, note text); COMMENT ON TABLE report_%1$d IS '第%1$d号业务报表';"
                                        .formatted(n))
                        .collect(joining())
                + """
                CREATE TABLE "SupplierInvoice" (id int, amount int); CREATE TABLE t_kq (id int, late int, wage int);
                COMMENT ON TABLE t_kq IS '员工考勤记录表'; COMMENT ON COLUMN t_kq.late IS '迟到分钟数';
                """);
        model.with("tables.SupplierInvoice.rows", "'all'").with("tables.t_kq", "{rows: 'all', except: ['wage']}");

        assertThat(call(model, "head", "listTables", "{search: 'the amounts of unpaid invoices from suppliers'}"))
                .startsWith("- \"SupplierInvoice\"")
                .contains("best 8 of 301 matches; 293 more")
                .hasLineCount(9);
        assertThat(call(model, "head", "listTables", "{search: '上个月谁迟到最多'}")).isEqualTo("- t_kq: 员工考勤记录表\n");
        assertThat(call(model, "head", "listTables", "{search: 'wage'}"))
                .startsWith("Nothing matches")
                .contains("304 tables")
                .hasSizeLessThan(500);
    }

    @Test
    void tablesAreDescribedInMSchemaAsTheCallerSeesThem() {
        String text = call(
                ModelDraft.shop(),
                "clerk",
                "describeTables",
                "{tables: ['orders', 'public.customers', 'users', 'salestarget']}");

        assertThat(text)
                .startsWith("【DB_ID】 public\n【Schema】\n# Table: orders")
                .containsPattern("\\(id:BIGINT, .*Primary Key, Examples: \\[\\d+, \\d+, \\d+]\\),\n")
                .containsPattern("\\(user_id:BIGINT, .*Examples: \\[4]\\)")
                .containsPattern("\\(order_date:DATE, .*Examples: \\[[0-9-]+]\\)")
                .containsPattern("\\(email:TEXT, .*Masked\\)")
                .contains(
                        "# Table: \"SalesTarget\"",
                        "【Foreign keys】\norders.customer_id=customers.id\norders.buyer_id=users.id\n")
                .doesNotContain("nickname", "payments");
        assertThat(call(ModelDraft.shop(), "admin", "describeTables", "{tables: ['customers']}"))
                .containsPattern("\\(phone:VARCHAR[^\\[\n]*\\),");
        assertThat(call(ModelDraft.shop(), "admin", "describeTables", "{tables: ['payments']}"))
                .contains("42P01");
    }

    @Test
    void aTableComesWithItsKeysItsCodesAndItsOwnerDespiteAnUnknownName() {
        assertThat(call(ModelDraft.shop(), "admin", "describeTables", "{tables: ['custmers', 'orders', 'payments']}"))
                .contains("orders.customer_id=customers.id", "order_items.order_id=orders.id")
                .contains("completed", "shipped", "paid", "pending", "cancelled")
                .containsPattern("\\(user_id:BIGINT, .*Owner")
                .contains("\"custmers\" does not exist. Did you mean customers?", "\"payments\" does not exist")
                .doesNotContain("payments.", "# Table: customers");
    }

    @Test
    void anEnumHasAllItsValuesAndNothingProtectedIsMarked() {
        Office office = new Office();
        office.execute(
                "CREATE TYPE mood AS ENUM ('a', 'b', 'c', 'd', 'e'); ALTER TABLE note ADD open mood, ADD closed mood");
        ModelDraft model = office.model()
                .with("tables.note.columns", "{owner: {mask: 'full'}, closed: {mask: 'full', clearFor: ['head']}}");

        assertThat(call(model, "head", "describeTables", "{tables: ['note']}"))
                .contains("(open:MOOD, Values: [a, b, c, d, e])", "(closed:MOOD)")
                .doesNotContain("Owner");
    }

    @Test
    void aResultIsCutByRowsAndByBytesAndSaysSo() {
        ModelDraft model = new Office().model().with("limits.previewRows", "50");

        assertThat(call(model, "root", "executeSql", "{sql: '" + Office.LONG + "'}"))
                .contains("cut after 50 rows");
        assertThat(call(
                        model,
                        "root",
                        "executeSql",
                        "{sql: 'SELECT repeat(chr(20013), 9999) FROM generate_series(1, 40)'}"))
                .contains("… (cut) |", "cut after 10 rows");
        assertThat(call(model, "root", "executeSql", "{sql: 'SELECT chr(124) || chr(10) AS a, NULL AS b'}"))
                .contains("| \\|\\n | NULL |");
    }
}
