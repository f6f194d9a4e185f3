package dev.ambit.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FormatTest {
    private static final String MIXED =
            "SELECT * FROM (VALUES ('上海', -1.50, true), ('a|\"b\",', NULL, false)) v(城市, n, ok)";

    @Test
    void aTableLinesUpChineseText() {
        assertThat(print("table", MIXED)).isEqualTo("""
                +--------+-------+-------+
                | 城市   |     n | ok    |
                +--------+-------+-------+
                | 上海   | -1.50 | true  |
                | a|"b", |  NULL | false |
                +--------+-------+-------+
                (2 rows)
                """);
    }

    @Test
    void csv() {
        assertThat(print("csv", MIXED)).isEqualTo("城市,n,ok\n上海,-1.50,true\n\"a|\"\"b\"\",\",,false\n");
    }

    @Test
    void json() {
        assertThat(print("json", MIXED)).isEqualTo("""
                {"columns":["城市","n","ok"],"rows":[["上海",-1.50,true],["a|\\"b\\",",null,false]],"notices":[]}
                """);
    }

    @Test
    void markdown() {
        assertThat(print("markdown", MIXED)).isEqualTo("""
                | 城市 | n | ok |
                | --- | ---: | --- |
                | 上海 | -1.50 | true |
                | a\\|"b", | NULL | false |
                """);
    }

    @ParameterizedTest
    @ValueSource(strings = {"=1+1", "+1", "-1", "@SUM(A1)", " =1", "\t1", "＝1"})
    void aCsvCellIsNeverAFormula(String text) {
        assertThat(print("csv", "SELECT '" + text + "' AS \"" + text + "\"")
                        .replace("\"", "")
                        .lines())
                .containsExactly("'" + text, "'" + text);
    }

    @ParameterizedTest
    @ValueSource(strings = {"table", "csv", "json", "markdown"})
    void dataCannotControlTheTerminal(String format) {
        assertThat(print(format, "SELECT chr(27) || 'c'"))
                .containsIgnoringCase("\\u001b")
                .doesNotContain("\033");
    }

    @Test
    void onlyATableIsCutShortAndItSaysSo() {
        assertThat(print("table", "TABLE users")).contains("only the first 200 rows");
        assertThat(print("csv", "TABLE users").lines()).hasSize(401);
    }

    private static String print(String format, String sql) {
        Run run = Run.onShop("query", "clerk", "--format", format, sql);
        assertThat(run.err()).isEmpty();
        assertThat(run.exitCode()).isZero();
        return run.out();
    }
}
