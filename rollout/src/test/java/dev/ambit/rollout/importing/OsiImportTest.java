package dev.ambit.rollout.importing;

import static dev.ambit.fixture.Answers.assertRefused;
import static dev.ambit.fixture.Answers.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.Ambit;
import dev.ambit.error.SqlState;
import dev.ambit.fixture.ModelDraft;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OsiImportTest {
    private static Bazaar bazaar;
    private static Import.Outcome outcome;
    private static Ambit ambit;

    @BeforeAll
    static void importOnce(@TempDir Path folder) throws IOException {
        bazaar = new Bazaar(folder);
        outcome = bazaar.importing(Bazaar.resource("osi.yaml"));
        ambit = bazaar.openWith(outcome);
    }

    @AfterAll
    static void close() {
        ambit.close();
    }

    @Test
    void aByteOrderMarkAndCrlfChangeNothing() throws IOException {
        assertThat(bazaar.importing("\uFEFF" + Bazaar.resource("osi.yaml").replace("\n", "\r\n")))
                .isEqualTo(outcome);
    }

    @Test
    void fieldsAndMetricsGiveTheirFiguresOnTheCallersRows() {
        String sql = "SELECT max(gross), MEASURE(doubled), MEASURE(sale_count) FROM sale";
        assertThat(rows(ambit, "root", sql)).containsExactly("41|208|4");
        assertThat(rows(ambit, "clerk", sql)).containsExactly("41|82|1");
        assertThat(rows(ambit, "root", "SELECT MEASURE(per_buyer) FROM sale JOIN buyer ON buyer.id = sale.buyer_id"))
                .containsExactly("52");
    }

    @Test
    void tablesGainMeaningAndKeepTheirOwnKeys() {
        assertThat(ModelDraft.parse(outcome.json()).get("tables")).isEqualTo(ModelDraft.parse("""
                {sale: {description: 'One row for each sale', synonyms: ['deals'],
                        dimensions: {gross: {expression: 'amount + 1'}},
                        columns: {state: {description: 'Open sales may still fall through'}},
                        relationships: [{column: 'buyer_id', table: 'buyer', key: 'id'}]},
                 buyer: {key: 'id'}}
                """));
    }

    @Test
    void whatIsLeftOutIsListedWithItsReason() {
        assertThat(Bazaar.omissions(outcome))
                .containsExactly(
                        "examples of dataset sales: a model has no place for it",
                        "primary_key of dataset sales: sale has the key id",
                        "field sales.amount: it is computed, but sale has a column of that name",
                        "field sales.cost: the model hides sale.cost",
                        "dataset people: the model does not expose public.person",
                        "dataset recent: the source of recent is a query, and not a table",
                        "relationship sold_by: the model does not expose public.person",
                        "metric mixed: SUM(sales.gross * buyers.id) reads several datasets at once",
                        "metric cube: it has no expression in ANSI_SQL, only in [MDX]",
                        "metric heads: the model does not expose public.person");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ' '                                                | the file is empty
            'just words'                                       | neither dbt
            '# only a comment'                                 | neither dbt
            '{"semantic_models": ['                            | line 1: not valid JSON or YAML
            '{"semantic_models": {}, "nodes": {}}'             | not its semantic manifest
            '{"semantic_models": 7}'                           | "semantic_models" must be a list
            '{"semantic_models": [{}]}'                        | has no name
            'semantic_model: [{name: a}]'                      | has no "datasets"
            'datasets: [{name: a}, {name: a}]'                 | have the name a
            'datasets: [{name: a, name: b}]'                   | Duplicate field
            'datasets: [{name: &n a, source: *n}]'             | the alias *n
            'datasets: []\\n---\\ndatasets: []'                | more after the first document
            """)
    void aBrokenFileIsRefusedWithItsCause(String text, String cause) {
        assertRefused(SqlState.BAD_ARGUMENT, cause, () -> bazaar.importing(text.replace("\\n", "\n")));
    }

    @Test
    void aFilePastTheLimitIsRefused() {
        assertRefused(
                SqlState.SIZE_LIMIT,
                "at most 3000000",
                () -> bazaar.importing("#".repeat(ImportFile.MOST_YAML_BYTES + 1)));
        assertRefused(
                SqlState.SIZE_LIMIT,
                "at most 32000000",
                () -> bazaar.importing("{" + " ".repeat(ImportFile.MOST_BYTES)));
    }
}
