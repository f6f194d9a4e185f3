package dev.ambit.rollout.importing;

import static dev.ambit.fixture.Answers.rows;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ambit.Ambit;
import dev.ambit.fixture.Answers;
import dev.ambit.fixture.ModelDraft;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DbtImportTest {
    private static Bazaar bazaar;
    private static Import.Outcome outcome;
    private static Ambit ambit;

    @BeforeAll
    static void importOnce(@TempDir Path folder) throws IOException {
        bazaar = new Bazaar(folder);
        outcome = bazaar.importing(Bazaar.resource("semantic_manifest.json"));
        ambit = bazaar.openWith(outcome);
    }

    @AfterAll
    static void close() {
        ambit.close();
    }

    @Test
    void aByteOrderMarkAndCrlfChangeNothing() throws IOException {
        assertThat(bazaar.importing(
                        "\uFEFF" + Bazaar.resource("semantic_manifest.json").replace("\n", "\r\n")))
                .isEqualTo(outcome);
    }

    @ParameterizedTest
    @CsvSource({
        "takings, 100",
        "sales, 4",
        "paid, 10",
        "middle, 25",
        "refunded, 0",
        "first_day, 10",
        "buyer_count, 2",
        "paid_share, 0.25",
        "revenue, 99"
    })
    void metricsGiveDbtsFigures(String metric, double figure) {
        assertThat(rows(ambit, "root", "SELECT MEASURE(" + metric + ") FROM sale"))
                .map(Double::valueOf)
                .containsExactly(figure);
    }

    @Test
    void aSnapshotTakesAllRowsOfADay() {
        assertThat(ModelDraft.parse(outcome.json())
                        .at("/metrics/closing/snapshot")
                        .asText())
                .isEqualTo("last");
        assertThat(rows(ambit, "root", "SELECT MEASURE(closing) FROM sale GROUP BY sold_at__day ORDER BY 1"))
                .containsExactly("30", "70");
    }

    @Test
    void windowsAndOffsetsBecomeMetricsOfTheirOwn() {
        JsonNode metrics = ModelDraft.parse(outcome.json()).path("metrics");
        assertThat(metrics.get("running")).isEqualTo(ModelDraft.parse("{of: 'takings', window: 'year'}"));
        assertThat(metrics.get("weekly")).isEqualTo(ModelDraft.parse("{of: 'weekly__base', window: '7 days'}"));
        assertThat(metrics.get("growth")).isEqualTo(ModelDraft.parse("{formula: 'takings - growth__before'}"));
        assertThat(metrics.get("growth__before")).isEqualTo(ModelDraft.parse("{of: 'takings', shift: '1 month'}"));
    }

    @Test
    void tablesGainMeaningAndNothingElse() {
        assertThat(ModelDraft.parse(outcome.json()).get("tables")).isEqualTo(ModelDraft.parse("""
                {sale: {description: 'One row for each sale',
                        columns: {state: {description: 'paid or open', synonyms: ['Status']}},
                        dimensions: {size: {expression: "CASE WHEN amount >= 30 THEN 'large' ELSE 'small' END"},
                                     sold_at__day: {expression: 'CAST(sold_at AS DATE)'}},
                        relationships: [{column: 'buyer_id', table: 'buyer', key: 'id'}]},
                 buyer: {key: 'id', columns: {phone: {description: 'Where to call'}}, dimensions: {dial: {expression: 'phone'}}}}
                """));
    }

    @Test
    void accessIsUnchanged() {
        assertThat(rows(ambit, "clerk", "SELECT size, MEASURE(takings) FROM sale GROUP BY 1"))
                .containsExactly("large|40");
        assertThat(rows(ambit, "root", "SELECT DISTINCT phone, dial FROM buyer"))
                .containsExactly("******|******");
        assertThat(Answers.refusal(() -> rows(ambit, "root", "SELECT cost FROM sale")))
                .hasMessageContaining("cost");
        assertThat(Answers.refusal(() -> rows(ambit, "root", "SELECT id FROM person")))
                .hasMessageContaining("person");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            semantic model people                | does not expose warehouse.public.person
            metric heads                         | does not expose warehouse.public.person
            dimension sales.margin               | cost
            dimension sales.band                 | iff
            metric costs                         | cost
            metric profit                        | metrics.costs
            metric revenue                       | already defines metrics.revenue
            metric twice                         | already defines metrics.revenue
            period_agg of metric opening         | it is first
            metric returning                     | conversion
            metric each_closing                  | window_groupings
            metric by_phone                      | buyer__phone
            metric by_secret                     | environment
            description of semantic model buyers | environment
            metric circle                        | from itself
            join_to_timespine of metric refunded | no row
            measure sales.spare                  | uses it
            saved query monthly                  | saved queries
            """)
    void whatIsLeftOutIsListedWithItsReason(String what, String why) {
        assertThat(Bazaar.omissions(outcome))
                .hasSize(18)
                .anySatisfy(line -> assertThat(line).startsWith(what + ": ").containsIgnoringCase(why));
        assertThat(ModelDraft.parse(outcome.json()).path("metrics").has(what.replaceFirst("^metric ", "")))
                .isFalse();
    }
}
