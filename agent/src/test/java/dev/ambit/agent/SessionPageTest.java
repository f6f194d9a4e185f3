package dev.ambit.agent;

import static dev.ambit.agent.ScriptedModel.runs;
import static dev.ambit.agent.ScriptedModel.says;
import static dev.ambit.agent.ScriptedModel.stalls;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.agent.json.Json;
import dev.ambit.agent.web.WebEntrance;
import dev.ambit.fixture.ModelDraft;
import dev.ambit.fixture.Office;
import dev.ambit.fixture.Web;
import dev.ambit.server.Address;
import dev.ambit.server.Server;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.WindowType;
import org.openqa.selenium.chrome.ChromeDriver;

/** What the page does when the user, their access or the server changes under it. */
class SessionPageTest {
    private static final String EMAILS = "SELECT email FROM customers ORDER BY id";

    @Test
    void aSecondTabKeepsNothingOfAUserWhoHasGone(@TempDir Path folder) throws Exception {
        try (Browser browser = Browser.start(folder);
                Server server = start(ModelDraft.shop().withPasswords())) {
            ChromeDriver driver = browser.driver();
            String first = driver.getWindowHandle();
            driver.get(server.url().toString());
            browser.signIn("admin");
            String second = driver.switchTo().newWindow(WindowType.TAB).getWindowHandle();
            driver.get(server.url().toString());
            browser.run(EMAILS);
            browser.shows(".result", "contact1@");

            driver.switchTo().window(first);
            browser.click("#sign-out");
            browser.shows(".sign-in", "Sign in");
            driver.switchTo().window(second);
            browser.shows(".sign-in", "Sign in");
            assertKeepsNoEmails(browser);

            browser.signIn("admin");
            browser.run(EMAILS);
            browser.shows(".result", "contact1@");
            driver.switchTo().window(first);
            browser.click("header .accounts button:nth-of-type(4)");
            browser.shows(".me", "clerk");
            driver.switchTo().window(second);
            browser.shows(".me", "clerk");
            assertKeepsNoEmails(browser);

            // A tab that was frozen misses the news, and learns it from the server's refusal.
            browser.write(EMAILS);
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
            browser.signIn("head");
            browser.type("#question", "Secrets?\n");
            browser.shows(".turn", "Also s3.");
            browser.has("document.querySelector('#send').ariaDisabled", "false");

            office.execute("UPDATE duty SET scope = 'DEPT' WHERE person = 2");
            browser.driver().executeScript("dispatchEvent(new Event('focus'))");
            browser.shows(".talk", "Secrets?", "This answer is withheld");
            browser.photograph("withheld");
            browser.click(".withheld button");
            browser.shows(".talk", "Only s2.");
            assertThat(browser.driver().getPageSource()).doesNotContain("s3");
        }
    }

    @Test
    void aQuestionOutlivesItsServerAndItsSession(@TempDir Path folder) throws Exception {
        try (Browser browser = Browser.start(folder);
                ScriptedModel llm = new ScriptedModel()) {
            Path model = llm.serving(new Office().model(), folder).write();
            llm.on("First?", stalls("Let me"), says("At last."));
            llm.on("Second?", says("Of course."));
            Address address;
            try (Server server = Server.start(model, Address.loopback(0), new WebEntrance())) {
                address = Address.loopback(server.url().getPort());
                browser.driver().get(server.url().toString());
                browser.signIn("head");
                browser.type("#question", "First?\n");
                browser.shows(".turn", "Let me");
            }
            browser.shows(".turn", "First?", "Try again");

            browser.click("#sign-out");
            browser.shows(".failure", "You are still signed in.", "cannot be reached");
            browser.click(".remove");
            browser.driver().switchTo().alert().accept();
            browser.shows(".failure", "The conversation was not deleted.");
            browser.type("#question", "Second?\n");
            browser.shows(".failure", "Your question was not sent.");
            browser.has("document.querySelector('#question').value", "Second?");
            browser.photograph("offline");

            try (Server server = Server.start(model, address, new WebEntrance())) {
                assertThat(server.url().getPort()).isEqualTo(address.port());
                browser.script("document.querySelector('#send')?.click()");
                browser.shows(".sign-in", "Your session has ended");
                browser.photograph("session-ended");
                browser.signIn("head");
                browser.has("document.querySelector('#question').value", "Second?");
                browser.click(".turn .again");
                browser.shows(".talk", "At last.");
            }
        }
    }

    @Test
    void aUserWithoutARoleIsToldWhyTablesAreEmpty(@TempDir Path folder) throws Exception {
        try (Browser browser = Browser.start(folder);
                Server server = start(ModelDraft.shop()
                        .withPasswords()
                        .withText("directory.roles", "SELECT 'x', 'ALL' WHERE :id = -1"))) {
            browser.driver().get(server.url().toString());
            browser.type("[name=username]", "clerk");
            browser.type("[name=password]", "guess\n");
            browser.shows(".problem", "wrong");
            browser.photograph("sign-in");
            browser.signIn("clerk");
            browser.shows(".no-role", "You have no role");
            browser.run("SELECT id FROM orders");
            browser.shows(".result", "0 rows", "since you have no role");
        }
    }

    private static void assertKeepsNoEmails(Browser browser) {
        assertThat(browser.driver().getPageSource()).doesNotContain("contact1@", EMAILS);
        assertThat(browser.driver().executeScript("return JSON.stringify(sessionStorage)"))
                .asString()
                .doesNotContain(EMAILS);
    }

    static Server start(ModelDraft model) {
        return Server.start(
                model.write(),
                Address.loopback(0),
                WebEntrance.forDemo(List.of("admin", "manager", "analyst", "clerk"), Web.PASSWORD));
    }
}
