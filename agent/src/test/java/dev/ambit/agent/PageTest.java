package dev.ambit.agent;
import dev.ambit.agent.json.Json;

import static dev.ambit.agent.ScriptedModel.calls;
import static dev.ambit.agent.ScriptedModel.runs;
import static dev.ambit.agent.ScriptedModel.says;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.agent.web.WebEntrance;
import dev.ambit.fixture.Answers;
import dev.ambit.fixture.ModelDraft;
import dev.ambit.fixture.Office;
import dev.ambit.fixture.Web;
import dev.ambit.server.Address;
import dev.ambit.server.Server;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.WindowType;
import org.openqa.selenium.chrome.ChromeDriver;

class PageTest {
    private static final String EMAILS = "SELECT email FROM customers ORDER BY id";

    @Test
    void aUserSignsInQueriesChartsAndDownloads(@TempDir Path folder) throws Exception {
        try (Browser browser = Browser.start(folder);
                Server server = start(ModelDraft.shop().withPasswords())) {
            browser.driver().get(server.url().toString());
            browser.type("[name=username]", "clerk");
            browser.type("[name=password]", "guess\n");
            browser.shows(".problem", "wrong");
            browser.photograph("sign-in");
            browser.type("[name=password]", Web.PASSWORD + "\n");

            run(
                    browser,
                    "SELECT date_trunc('month', order_date)::date AS month, sum(amount) AS revenue FROM orders GROUP BY 1 ORDER BY 1");
            browser.shows(".result", "Limited to your own rows", "revenue by month");
            assertThat(browser.count(".chart circle")).isEqualTo(browser.count(".result tbody tr"));
            browser.click(".show-sql");
            browser.shows(".sql", "<row policy>");
            browser.photograph("console");

            run(browser, "SELECT '<img src=x>' AS tag, email FROM customers, generate_series(1, 10) ORDER BY id");
            browser.shows(".result", "<img src=x>", "Masked: email", "Only the first 200 rows", "c***@");
            browser.click(".download");
            Answers.eventually(() -> assertThat(folder.resolve("result.csv")).exists());
            assertThat(Files.readAllLines(folder.resolve("result.csv")))
                    .hasSizeGreaterThan(201)
                    .startsWith("\uFEFFtag,email");

            browser.click("header .accounts button");
            browser.shows(".result", "No rows withheld", "contact1@");
            run(browser, "SELECT amont FROM orders");
            browser.shows("#console-view .problem", "Did you mean amount?", "line 1, column 8");

            browser.click("#language");
            browser.shows("nav", "数据表");
            browser.click("nav a[href='#schema']");
            browser.type("[type=search]", "salary");
            browser.shows("#schema-view", "user_profile", "已脱敏");
            browser.photograph("tables");
            browser.click("nav a[href='#chat']");
            browser.shows("#chat-view", "AMBIT_LLM_BASE_URL");
            browser.click("#sign-out");
            browser.shows(".sign-in", "登录");
        }
    }

    @Test
    void aUserChatsAndTheModelsWordsStayText(@TempDir Path folder) throws Exception {
        String question = "Which channels brought in the most this year?";
        String hostile =
                "![x](http://127.0.0.1:1/x.png) [y](javascript:alert(1)) <b onclick=x>z</b> 100****12 and 100****34";
        try (Browser browser = Browser.start(folder);
                ScriptedModel llm = new ScriptedModel();
                Server server = start(llm.serving(ModelDraft.shop(), folder))) {
            llm.on(
                    question,
                    calls("describeTables", "{\"tables\": [\"orders\"]}"),
                    runs(
                            "SELECT channel, count(*) AS orders, sum(amount) AS revenue FROM orders WHERE order_date >= date_trunc('year', now()) AND channel IS NOT NULL GROUP BY 1 ORDER BY 3 DESC"),
                    says(
                            "Here is this year's **revenue by channel**. ",
                            "It covers your departments and those below them."));
            llm.on("And then?", says(hostile));
            browser.driver().get(server.url().toString());
            browser.click(".accounts button:nth-of-type(2)");

            browser.type("#question", question + "\n");
            browser.shows(".turn", "revenue by channel. It covers", "Limited to your departments and those below");
            browser.shows("#send", "Send");
            assertThat(browser.count(".bars rect"))
                    .isEqualTo(browser.count(".result tbody tr"))
                    .isGreaterThan(1);
            browser.photograph("chat");

            browser.type("#question", "And then?\n");
            browser.shows(".talk", hostile);
            browser.shows("#send", "Send");
            browser.driver().navigate().refresh();
            browser.click("aside .title");
            browser.shows(".talk", question, "Limited to", hostile);
            assertThat(browser.count(".talk img, .talk a, .talk b")).isZero();
            assertThat(new Web(server.url())
                            .get("/")
                            .headers()
                            .firstValue("Content-Security-Policy")
                            .orElseThrow())
                    .contains("default-src 'none'");

            browser.click("aside .remove");
            browser.driver().switchTo().alert().accept();
            browser.shows(".talk", "What would you like to know?");
        }
    }

    @Test
    void aSecondTabKeepsNothingOfAUserWhoHasGone(@TempDir Path folder) throws Exception {
        try (Browser browser = Browser.start(folder);
                Server server = start(ModelDraft.shop().withPasswords())) {
            ChromeDriver driver = browser.driver();
            String first = driver.getWindowHandle();
            driver.get(server.url().toString());
            signIn(browser, "admin");
            String second = driver.switchTo().newWindow(WindowType.TAB).getWindowHandle();
            driver.get(server.url().toString());
            run(browser, EMAILS);
            browser.shows(".result", "contact1@");

            driver.switchTo().window(first);
            browser.click("#sign-out");
            browser.shows(".sign-in", "Sign in");
            driver.switchTo().window(second);
            browser.shows(".sign-in", "Sign in");
            assertKeepsNoEmails(browser);

            signIn(browser, "admin");
            run(browser, EMAILS);
            browser.shows(".result", "contact1@");
            driver.switchTo().window(first);
            browser.click("header .accounts button:nth-of-type(4)");
            browser.shows(".me", "clerk");
            driver.switchTo().window(second);
            browser.shows(".me", "clerk");
            assertKeepsNoEmails(browser);

            // A tab that was frozen misses the news, and learns it from the server's refusal.
            browser.type("#sql", EMAILS);
            driver.executeAsyncScript(
                    "fetch('api/session', {method: 'POST', body: arguments[0]}).then(() => arguments[1]())",
                    Json.write(Map.of("username", "admin", "password", Web.PASSWORD)));
            browser.click("#run");
            browser.shows(".me", "admin");
            assertKeepsNoEmails(browser);
        }
    }

    @Test
    void aWithheldAnswerCanBeRunAgain(@TempDir Path folder) throws Exception {
        Office office = new Office();
        try (Browser browser = Browser.start(folder);
                ScriptedModel llm = new ScriptedModel();
                Server server = start(llm.serving(office.model(), folder))) {
            llm.on(
                    "Secrets?",
                    runs("SELECT secret FROM note"),
                    says("Also s3."),
                    runs("SELECT secret FROM note"),
                    says("Only s2."));
            browser.driver().get(server.url().toString());
            signIn(browser, "head");
            browser.type("#question", "Secrets?\n");
            browser.shows(".turn", "Also s3.");
            browser.shows("#send", "Send");

            office.execute("UPDATE duty SET scope = 'DEPT' WHERE person = 2");
            browser.driver().executeScript("dispatchEvent(new Event('focus'))");
            browser.shows(".talk", "What would you like to know?");
            browser.click("aside .title");
            browser.shows(".talk", "Secrets?", "This answer is withheld");
            browser.photograph("withheld");
            browser.click(".withheld button");
            browser.shows(".talk", "Only s2.");
            assertThat(browser.driver().getPageSource()).doesNotContain("s3");
        }
    }

    private static void signIn(Browser browser, String user) throws Exception {
        browser.type("[name=username]", user);
        browser.type("[name=password]", Web.PASSWORD + "\n");
        browser.shows(".me", user);
    }

    private static void assertKeepsNoEmails(Browser browser) {
        assertThat(browser.driver().getPageSource()).doesNotContain("contact1@", EMAILS);
        assertThat(browser.driver().executeScript("return JSON.stringify(sessionStorage)"))
                .asString()
                .doesNotContain(EMAILS);
    }

    private static Server start(ModelDraft model) {
        return Server.start(
                model.write(),
                Address.loopback(0),
                WebEntrance.forDemo(List.of("admin", "manager", "analyst", "clerk"), Web.PASSWORD));
    }

    private static void run(Browser browser, String sql) throws Exception {
        browser.type("#sql", sql);
        browser.click("#run");
    }
}
