package dev.ambit.agent;

import static dev.ambit.agent.ScriptedModel.breaksOff;
import static dev.ambit.agent.ScriptedModel.fails;
import static dev.ambit.agent.ScriptedModel.runs;
import static dev.ambit.agent.ScriptedModel.says;
import static dev.ambit.agent.ScriptedModel.stalls;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.agent.web.WebEntrance;
import dev.ambit.fixture.ModelDraft;
import dev.ambit.fixture.Office;
import dev.ambit.fixture.Web;
import dev.ambit.server.Address;
import dev.ambit.server.Server;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A language model that does not play along. */
class TroubleTest {
    private final ScriptedModel llm = new ScriptedModel();
    private final Office office = new Office();
    private ModelDraft model;
    private Server server;

    @BeforeEach
    void draft(@TempDir Path folder) {
        model = llm.serving(office.model(), folder);
    }

    @AfterEach
    void stop() {
        server.close();
        llm.close();
    }

    private Web head() {
        server = Server.start(model.write(), Address.loopback(0), new WebEntrance());
        return new Web(server.url()).as("head");
    }

    @Test
    void aStreamThatIsRefusedCutOffOrStalledIsAskedForAgain() {
        model.with("agent.stallSeconds", "2");
        llm.on("Go", fails(429), breaksOff("The tot"), stalls("The"), says("The total is 2."));

        assertThat(Events.ask(head(), "Go").names())
                .containsExactly("start", "retry", "text", "retry", "text", "retry", "text", "done");
    }

    @Test
    void retriesEndAndAPartIsNeverPassedOffAsTheAnswer() {
        llm.on("Go", fails(503), fails(500), fails(429), breaksOff("The tot"));

        assertThat(Events.ask(head(), "Go").error()).contains("broke off", "4 attempts");
    }

    @Test
    void aWrongKeyIsNotRetriedOrShown() {
        llm.on("Go", fails(401), says("Unreached."));

        assertThat(Events.ask(head(), "Go").error()).contains("HTTP 401").doesNotContain("the-key");
    }

    @Test
    void roundsAndQuestionsAreBounded() {
        model.with("agent.maxRounds", "2").with("agent.questionsPerMinute", "1");
        llm.on("Go", runs("SELECT 1"), runs("SELECT 2"), runs("SELECT 3"));
        Web head = head();

        assertThat(Events.ask(head, "Go").error()).contains("2 rounds");
        assertThat(head.post("/api/chat", "{question: 'Go'}").status()).isEqualTo(429);
        assertThat(llm.requests).hasSize(2);
    }

    @Test
    void theDeadlineEndsAStreamThatNeverDoes() throws InterruptedException {
        model.with("agent.timeoutSeconds", "3");
        llm.on("Go", llm.neverEnds());

        assertThat(Events.ask(head(), "Go").error()).contains("38000", "within 3 s");
        assertThat(llm.hungUp.await(1, TimeUnit.MINUTES)).isTrue();
    }
}
