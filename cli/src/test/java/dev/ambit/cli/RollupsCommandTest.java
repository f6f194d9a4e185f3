package dev.ambit.cli;

import static dev.ambit.fixture.Answers.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.Ambit;
import dev.ambit.MetricQuery;
import dev.ambit.fixture.ModelDraft;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RollupsCommandTest {
    @Test
    void theAuditSuggestsARollupWhoseScriptIsThenPrinted(@TempDir Path folder) throws IOException {
        ModelDraft draft = ModelDraft.shop().withText("audit.file", folder.resolve("audit.jsonl"));
        Path model = draft.writeTo(folder.resolve("model.json"));
        try (Ambit ambit = Ambit.open(model)) {
            for (String metric : List.of("revenue", "order_count", "buying_customers")) {
                rows(ambit.queryMetrics(
                        "clerk",
                        MetricQuery.of(metric).dimensions("orders.channel").timeGrain("month")));
            }
            rows(
                    ambit,
                    "manager",
                    "SELECT MEASURE(revenue) FROM orders WHERE order_date >= '2026-04-01' AND channel = 'web'");
            rows(ambit, "manager", "SELECT status, count(*) FROM orders GROUP BY 1");
        }
        assertThat(Run.of("rollups", "--model", model.toString()).err()).contains("--suggest proposes some");

        Run suggested = Run.of("rollups", "--model", model.toString(), "--suggest");

        assertThat(ModelDraft.parse(suggested.out()).get("rollups")).isEqualTo(ModelDraft.parse("""
                        {suggested_1: {metrics: ['revenue', 'order_count'], by: ['channel'], grain: 'month'},
                         suggested_2: {metrics: ['revenue'], by: ['channel'], grain: 'quarter'}}"""));
        assertThat(suggested.err()).contains("suggested_1 would have answered 2 of 4");

        draft.with("rollups", ModelDraft.parse(suggested.out()).get("rollups").toString())
                .with("rollups.items", "{metrics: ['units_ordered']}")
                .writeTo(model);
        Run script = Run.of("rollups", "--model", model.toString());
        assertThat(script.out())
                .contains(
                        "\"dept_id\"",
                        "\"user_id\"",
                        "GRANT SELECT ON public.ambit_rollup_suggested_1 TO \"agent_ro\";");
        assertThat(script.err())
                .contains("rollups.items is left out: its table's policy reads the clock or another table");
        assertThat(Run.of(
                                "explain",
                                "--model",
                                model.toString(),
                                "--as",
                                "clerk",
                                "SELECT MEASURE(revenue) FROM orders")
                        .out())
                .contains("suggested_1 is not used: it is missing");
    }
}
