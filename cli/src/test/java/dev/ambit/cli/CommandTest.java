package dev.ambit.cli;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.demo.Shop;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandTest {
    private static final String WINDOWS = "\uFEFF-- 查询\r\nSELECT username\r\nFROM sys_user;\r\n";

    @TempDir
    Path folder;

    @Test
    void theDemoShowsFourAnswersAMaskAndARefusal() {
        Run run = Run.of("demo", "--no-serve");

        assertThat(run.exitCode()).isZero();
        assertThat(run.out().lines().filter(line -> line.matches("\\| +[0-9]+ \\| +[0-9.]+ \\|")))
                .hasSize(4)
                .doesNotHaveDuplicates();
        assertThat(run.out()).contains("c***@example", "error 42P01", "error 25006");
    }

    @Test
    void sqlSavedOnWindowsIsReadFromAFileOrStandardInput() throws IOException {
        Path file = Files.writeString(folder.resolve("query.sql"), WINDOWS);

        Run run = Run.onShop("query", "clerk", "--format", "csv", "-f", file.toString());

        assertThat(run.out()).isEqualTo("username\nclerk\n");
        assertThat(run.err()).startsWith("notice: The rows of sys_user are limited");
        assertThat(Run.withInput(WINDOWS.getBytes(UTF_8), Run.shopArguments("query", "clerk", "--format", "csv")))
                .isEqualTo(run);
        assertThat(Run.onShop("query", "clerk", WINDOWS.substring(1), "--format", "csv"))
                .isEqualTo(run);
    }

    @Test
    void anotherEncodingIsRefusedByName() {
        Run run = Run.withInput("SELECT 1".getBytes(UTF_16), Run.shopArguments("query", "clerk"));

        assertThat(run)
                .isEqualTo(new Run(1, "", "error 22021: standard input is not UTF-8 text\nhint: Save it as UTF-8.\n"));
    }

    @Test
    void explainShowsBothPlansTheSqlAndTheLineage() {
        Run run = Run.onShop("explain", "clerk", "SELECT upper(email) AS contact FROM customers");

        assertThat(run.exitCode()).isZero();
        assertThat(run.out())
                .containsSubsequence(
                        "Plan before",
                        "Plan after",
                        "MASK",
                        "SQL sent",
                        "owner_id",
                        "Lineage",
                        "contact <- customers.email",
                        "Notices");
    }

    @Test
    void anErrorPointsAtItsPlaceAndGivesAHint() {
        Run run = Run.onShop("query", "clerk", "SELECT id,\r\n'上海', amuont FROM orders");

        assertThat(run.exitCode()).isOne();
        assertThat(run.out()).isEmpty();
        assertThat(run.err())
                .startsWith("error 42703: ")
                .contains("  at line 2, column 7\n    '上海', amuont FROM orders\n            ^\nhint: ", "amount");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            query --model MODEL --as retired VALUES(1)              | 1 | error 28000
            query --model absent.json --as clerk VALUES(1)          | 1 | absent.json: there is no such file
            query --model MODEL --as clerk -f absent.sql            | 1 | absent.sql
            query --model MODEL --as clerk                          | 1 | error 42601
            query --model MODEL --as clerk -f a.sql VALUES(1)       | 2 | not both
            query --model MODEL --as clerk --format xml VALUES(1)   | 2 | --format
            query --model MODEL VALUES(1)                           | 2 | --as
            query --model MODEL --demo --as clerk VALUES(1)         | 2 | mutually exclusive
            qeury                                                   | 2 | query
            """)
    void aMistakeHasAnExitCodeAndNoStackTrace(String line, int exitCode, String words) {
        Run run = Run.of(Pattern.compile(" ")
                .splitAsStream(line)
                .map(word -> word.equals("MODEL") ? Shop.shared().model().toString() : word)
                .toArray(String[]::new));

        assertThat(run.err()).contains(words).doesNotContain("\tat ", "Exception");
        assertThat(run.exitCode()).isEqualTo(exitCode);
        assertThat(run.out()).isEmpty();
    }

    @Test
    void aFailureMidwayLeavesNoWholeJson() {
        Run run = Run.onShop(
                "query", "clerk", "--format", "json", "SELECT 1 / (n - 23000) FROM generate_series(1, 25000) n");

        assertThat(run.exitCode()).isOne();
        assertThat(run.err()).startsWith("error 22012");
        assertThat(run.out()).doesNotContain("}");
    }

    @Test
    void queryTakesMetrics() {
        String model = Shop.shared().model().toString();

        Run run = Run.of(
                "query",
                "--model",
                model,
                "--as",
                "clerk",
                "--format",
                "csv",
                "--metrics",
                "revenue,revenue_to_date",
                "--by",
                "customers.level",
                "--grain",
                "year",
                "--order-by=-revenue",
                "--limit",
                "2");

        assertThat(run.out().lines()).hasSize(3).first().isEqualTo("year,level,revenue,revenue_to_date");
        assertThat(run.err())
                .contains("path: orders to customers via orders.customer_id", "limited by your scope SELF");
        assertThat(Run.of("query", "--model", model, "--as", "clerk", "--metrics", "revenue", "SELECT 1")
                        .err())
                .contains("not both");
    }
}
