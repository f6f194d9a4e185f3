package dev.ambit.agent;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.fixture.Answers;
import dev.ambit.fixture.ModelDraft;
import dev.ambit.server.Server;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

/** The console, results and the list of tables, as the shop's manager sees them. */
class ConsolePageTest {
    private static final String SQL = "document.querySelector('.CodeMirror').CodeMirror.getValue()";
    private static final String CHART = "Chart.getChart(document.querySelector('canvas'))";
    private static final String SLOW = "SELECT count(*) AS slow FROM orders a, orders b, orders c, products";

    @TempDir
    static Path folder;

    private static Browser browser;
    private static Server server;

    @BeforeAll
    static void open() throws Exception {
        browser = Browser.start(folder);
        server = SessionPageTest.start(ModelDraft.shop().withPasswords());
        browser.driver().get(server.url().toString());
        browser.signIn("manager");
    }

    @BeforeEach
    void startAfresh() {
        browser.script("sessionStorage.clear(); localStorage.clear(); location.hash = 'console'");
        browser.driver().navigate().refresh();
    }

    @AfterAll
    static void close() {
        if (browser != null) {
            browser.close();
            server.close();
        }
    }

    @Test
    void theEditorCompletesVisibleNamesAndMarksAMistakeByKeyboardAlone() throws Exception {
        browser.shows("#console-view", "Run");
        browser.tabTo(".CodeMirror-code");
        browser.press("SELECT amont, id FROM or");
        browser.shows(".CodeMirror-hints", "orders", "order_items");
        browser.photograph("completion");
        browser.press(Keys.ESCAPE, "de");
        browser.shows(".CodeMirror-hints", "orders");
        browser.press(Keys.ENTER);
        browser.has(SQL, "SELECT amont, id FROM orders");
        browser.tabTo("#run");
        browser.press(Keys.ENTER);

        browser.shows("#console-view .problem", "Did you mean amount?", "line 1, column 8");
        browser.has("[...document.querySelectorAll('.mistake')].map(e => e.textContent).join('')", "amont");
        browser.shows(".CodeMirror-linenumber:not(.CodeMirror-measure *)", "1");
        browser.shows(".cm-keyword", "SELECT");
        browser.click("#language");
        browser.shows(".problem", "列不存在");
        browser.photograph("mistake-zh");

        browser.write("");
        browser.tabTo(".CodeMirror-code");
        browser.press("SELECT 1 FROM users u WHERE u.");
        browser.has("[...document.querySelectorAll('.CodeMirror-hint')].map(e => e.textContent).join()", "id,city");
    }

    @Test
    void aSlowQueryCanBeStoppedAndAResultNeverStandsUnderOtherSql() throws Exception {
        browser.run(SLOW);
        browser.shows(".outcome", "Running");
        browser.click("#stop");
        browser.shows(".outcome", "Stopped.");

        browser.run(SLOW);
        browser.run("SELECT 7 AS quick");
        browser.shows(".totals", "quick", "7");
        browser.write("SELECT 8");
        browser.shows(".outcome > summary", "earlier SQL", "SELECT 7 AS quick");

        browser.script(
                "document.querySelector('#run').click(); queueMicrotask(() => document.querySelector('.CodeMirror').CodeMirror.setValue('SELECT 9'))");
        browser.shows(".outcome:not([open]) > summary", "earlier SQL", "SELECT 8");
    }

    @Test
    void theDraftStaysAndEarlierSqlComesBack() throws Exception {
        browser.run("SELECT 1 AS first");
        browser.shows(".result", "first");
        browser.write("SELECT a draft");
        browser.click("nav a[href='#schema']");
        browser.type("[type=search]", "staff pay");
        browser.shows("#schema-view", "user_profile", "masked");
        browser.click(".preview");
        browser.shows(".result", "home_address");
        browser.click("nav a[href='#console']");
        browser.driver().navigate().refresh();
        browser.has(SQL, "SELECT a draft");

        browser.click(".sql-history summary");
        browser.click(".sql-history button");
        browser.has(SQL, "SELECT 1 AS first");
        browser.click(".sql-history summary");
        browser.shows(".sql-history", "SELECT a draft");
    }

    @Test
    void aMetricIsFoundByItsSynonymAndAskedWithoutSql() throws Exception {
        browser.click("#language");
        browser.click("nav a[href='#schema']");
        browser.shows("#schema-view", "revenue_growth", "order_items");
        browser.type("[type=search]", "营收");
        browser.click(".metric option[value='customers.city']");
        browser.type(".metric [name=top]", "5\n");

        browser.shows(".result", "5 行", "¥", "本部门及下级部门");
        browser.photograph("metric-zh");
    }

    @Test
    void aChartSuitsItsResultAndItsLabelsStayText() throws Exception {
        browser.run(
                "SELECT date_trunc('month', order_date)::date AS month, channel, sum(amount) FROM orders GROUP BY 1, 2");
        browser.has(
                CHART + ".config.type + " + CHART + ".data.datasets.map(d => d.label).sort()",
                "linepartner,phone,store,web");
        browser.photograph("series");
        browser.click(".chart .stacked");
        browser.has(CHART + ".options.scales.y.stacked", true);

        browser.run("SELECT id, '<img src=x>' || id AS name, id % 7 AS n FROM products WHERE id <= 10 ORDER BY id");
        browser.has(CHART + ".data.datasets[0].data.join()", "6,5,4,3,3,2,2,1,1,0");
        browser.has(CHART + ".data.labels[0]", "<img src=x>6");
        assertThat(browser.count(".result img")).isZero();
        browser.photograph("bars");

        browser.run("SELECT 12345678901234567.25 AS total");
        browser.shows(".totals", "12,345,678,901,234,567.25");
        browser.photograph("total");
    }

    @Test
    void theExplanationNamesARuleAndNeverItsSql() throws Exception {
        browser.run(
                "SELECT email, count(*) FROM tickets t JOIN customers c ON c.id = t.customer_id GROUP BY 1 LIMIT 3");
        browser.shows(".result", "Masked values of customers.email fed a grouping");
        browser.click(".explain");

        browser.shows(
                ".panel",
                "A rule limits the rows of tickets",
                "Sensitive tickets show only",
                "customers.email (masked)",
                "<row policy>");
        assertThat(browser.driver().getPageSource()).doesNotContain("confidential");
        browser.click("#language");
        browser.click(".explain");
        browser.shows(".panel", "tickets, customers 的行仅限于：本部门及下级部门", "被用于分组");
        browser.photograph("explanation-zh");
    }

    @Test
    void downloadsAreWholeKeepTextAsTextAndSayWhyTheyFail() throws Exception {
        browser.run(
                "SELECT NULL AS a, '' AS b, '=1+1' AS c, -n AS d, DATE '2026-01-02' AS e, 9007199254740993 AS f FROM generate_series(1, 300) n");
        browser.click(".download");
        browser.shows(".downloads", "gets a ' before it");
        browser.photograph("downloads");
        browser.click(".csv");
        browser.click(".xlsx");

        Answers.eventually(() ->
                assertThat(List.of("result.csv", "result.xlsx")).allMatch(name -> Files.exists(folder.resolve(name))));
        assertThat(Files.readAllLines(folder.resolve("result.csv")))
                .hasSize(301)
                .startsWith("\uFEFFa,b,c,d,e,f", ",\"\",'=1+1,-1,2026-01-02,9007199254740993");
        try (ZipFile book = new ZipFile(folder.resolve("result.xlsx").toFile())) {
            assertThat(new String(
                            book.getInputStream(book.getEntry("xl/worksheets/sheet1.xml"))
                                    .readAllBytes(),
                            UTF_8))
                    .contains("<t>=1+1</t>", "<v>-300</v>", "<v>46024.0</v>", "<t>9007199254740993</t>", "r=\"B2\"")
                    .doesNotContain("<f>", "r=\"A2\"");
        }

        browser.run("SELECT 1 / (n - 90000) AS late FROM generate_series(1, 99000) n");
        browser.shows(".result", "late");
        browser.click(".download");
        browser.click(".csv");
        browser.shows(".panel .problem", "division by zero");
    }

    @Test
    void runTakesAWordThatIsStillBeingComposed() throws Exception {
        browser.shows("#console-view", "Run");
        browser.tabTo(".CodeMirror-code");
        browser.press("SELECT 1 AS a, 2 AS ");
        browser.has(SQL, "SELECT 1 AS a, 2 AS ");
        browser.driver()
                .executeCdpCommand(
                        "Input.imeSetComposition", Map.of("text", "total", "selectionStart", 5, "selectionEnd", 5));
        browser.click("#run");
        browser.shows(".totals", "total");
    }

    @Test
    void aLineLeavesOutRowsWithoutATime() throws Exception {
        browser.run("SELECT d::date AS day, n FROM (VALUES ('2026-01-01', 5), ('2026-01-02', 6), (NULL, 1)) v (d, n)");
        browser.has(CHART + ".data.datasets[0].data.join()", "5,6");
    }
}
