package dev.ambit.agent;

import static dev.ambit.agent.ScriptedModel.calls;
import static dev.ambit.agent.ScriptedModel.fails;
import static dev.ambit.agent.ScriptedModel.says;
import static dev.ambit.agent.ScriptedModel.stalls;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.fixture.ModelDraft;
import dev.ambit.fixture.Web;
import dev.ambit.server.Server;
import java.nio.file.Path;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.interactions.Actions;

class ChatPageTest {
    private static final String IS_BUSY = "document.querySelector('#send').ariaDisabled";
    private static final String DRAFT = "document.querySelector('#question').value";

    private Browser browser;
    private ScriptedModel llm;
    private Server server;

    @BeforeEach
    void open(@TempDir Path folder) throws Exception {
        browser = Browser.start(folder);
        llm = new ScriptedModel();
        server = SessionPageTest.start(llm.serving(ModelDraft.shop(), folder));
        browser.driver().get(server.url().toString());
        browser.click(".accounts button:nth-of-type(2)");
    }

    @AfterEach
    void close() {
        if (browser != null) {
            browser.close();
            server.close();
            llm.close();
        }
    }

    @Test
    void aUserChatsAndTheModelsWordsStayText() throws Exception {
        String question = "How did revenue develop by channel?";
        String hostile =
                "![x](http://127.0.0.1:1/x.png) [y](javascript:alert(1)) <b onclick=x>z</b> 100****12 and 100****34";
        llm.on(
                question,
                calls("describeTables", "{\"tables\": [\"orders\"]}"),
                calls("queryMetrics", """
                        {"metrics": ["revenue"], "dimensions": ["orders.channel"], "timeGrain": "quarter"}"""),
                says(
                        "Here is **revenue by quarter** for each channel. ",
                        "It covers your departments and those below them."));
        llm.on("And then?", says(hostile));
        llm.on("合计呢？", says("**合计：**一百元，这是**“加粗”**的。"));

        browser.type("#question", question + "\n");
        browser.shows(
                ".turn",
                "revenue by quarter for each channel. It covers",
                "Limited to your departments and those below",
                "¥");
        browser.has(IS_BUSY, "false");
        browser.script("document.querySelector('.talk .page').scrollTo(0, 0)");
        browser.photograph("chat");
        browser.type("#question", "And then?\n");
        browser.shows(".talk", hostile);
        browser.has(IS_BUSY, "false");
        browser.driver().navigate().refresh();
        browser.shows(".talk", question, "Limited to", hostile);
        assertThat(browser.count(".talk img, .talk a, .talk b")).isZero();
        assertThat(new Web(server.url())
                        .get("/")
                        .headers()
                        .firstValue("Content-Security-Policy")
                        .orElseThrow())
                .contains("default-src 'none'");

        browser.click("#language");
        browser.type("#question", "合计呢？\n");
        browser.shows(".talk", "合计：一百元，这是“加粗”的。");
        assertThat(browser.count(".turn:last-child strong")).isEqualTo(2);
        browser.photograph("chat-zh");
        browser.click(".remove");
        browser.driver().switchTo().alert().accept();
        browser.shows(".talk", "想了解什么？");
    }

    @Test
    void anAnswerGoesOnWhileTheUserIsElsewhere() throws Exception {
        CountDownLatch returned = new CountDownLatch(1);
        llm.on("Slow?", exchange -> {
            ScriptedModel.breaksOff("So far").send(exchange);
            returned.await();
            says(", and the rest.").send(exchange);
        });
        browser.type("#question", "Slow?\n");
        browser.shows(".turn", "So far", "Thinking");
        String url = browser.driver().getCurrentUrl();
        browser.type("#question", "A draft");

        browser.click("#new-chat");
        browser.shows(".talk", "What would you like to know?");
        browser.click(".conversations .title");
        browser.shows(".turn", "So far");
        browser.click("#language");
        browser.shows(".turn", "So far", "思考中");
        browser.driver().navigate().refresh();
        browser.shows(".turn", "Slow?", "So far", "思考中");
        returned.countDown();

        browser.shows(".turn", "So far, and the rest.");
        browser.has(DRAFT, "A draft");
        assertThat(url)
                .matches(".*#chat/[-0-9a-f]{36}")
                .isEqualTo(browser.driver().getCurrentUrl());
        assertThat(llm.requests).hasSize(1);
    }

    @Test
    void aDoubleClickAsksOnceAWordFromAnInputMethodNeverAndAFailureCanBeTriedAgain() throws Exception {
        llm.on("Once?", stalls("Well"), fails(401), says("Yes."));
        browser.type("#question", "Once?");

        browser.script(
                "document.querySelector('#question').dispatchEvent(new KeyboardEvent('keydown', {key: 'Enter', keyCode: 229}))");
        browser.has(DRAFT, "Once?");
        new Actions(browser.driver())
                .doubleClick(browser.driver().findElement(By.id("send")))
                .perform();
        browser.shows(".turn", "Well", "Thinking");
        assertThat(browser.count(".turn")).isOne();

        browser.click("#stop");
        browser.shows(".turn", "Well", "Stopped.");
        browser.click(".again");
        browser.shows(".turn:last-child", "The language model could not answer.");
        assertThat(browser.driver().findElement(By.className("talk")).getText()).doesNotContain("401", "38000");
        browser.photograph("chat-failure");
        browser.tabTo(".turn:last-child .again");
        browser.press("\n");
        browser.shows(".turn:last-child", "Yes.");
    }
}
