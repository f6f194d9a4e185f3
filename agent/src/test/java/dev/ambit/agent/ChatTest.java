package dev.ambit.agent;

import static dev.ambit.agent.ScriptedModel.calls;
import static dev.ambit.agent.ScriptedModel.runs;
import static dev.ambit.agent.ScriptedModel.says;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.agent.web.WebEntrance;
import dev.ambit.demo.Shop;
import dev.ambit.fixture.Answers;
import dev.ambit.fixture.ModelDraft;
import dev.ambit.fixture.Office;
import dev.ambit.fixture.Web;
import dev.ambit.server.Address;
import dev.ambit.server.Server;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a language model is told, whatever it tries. */
class ChatTest {
    private final ScriptedModel llm = new ScriptedModel();
    private final Office office = new Office();
    private ModelDraft model;

    @BeforeEach
    void plantSecrets(@TempDir Path folder) {
        office.execute("UPDATE note SET region = 'row-of-' || id, secret = 'secret-of-' || id");
        model = llm.serving(office.model(), folder)
                .with("source.poolSize", "4")
                .with("tables.note.columns.secret", "{mask: 'full', clearFor: ['admin']}");
    }

    @AfterEach
    void stop() {
        llm.close();
    }

    private Server start() {
        return Server.start(model.write(), Address.loopback(0), new WebEntrance());
    }

    @Test
    void aRefusalsHintLetsTheModelRepairItsSql(@TempDir Path folder) throws IOException {
        model.withText("audit.file", folder.resolve("audit.jsonl"));
        llm.on(
                "Which notes?",
                runs("SELECT regoin FROM note"),
                runs("SELECT region FROM note ORDER BY id"),
                says("Two ", "notes."));
        try (Server server = start()) {
            Events events = Events.ask(new Web(server.url()).as("head"), "Which notes?");

            assertThat(events.names())
                    .containsExactly("start", "call", "result", "call", "result", "text", "text", "done");
            assertThat(llm.toolOutputs().get(0)).contains("42703", "Did you mean region?");
            assertThat(llm.toolOutputs().get(1))
                    .startsWith(
                            "| region |\n| --- |\n| row-of-2 |\n| row-of-3 |\n\n2 rows; that is all.\nNotice: The rows of note");
            assertThat(events.named("result").get(1).at("/result/rows")).hasToString("[[\"row-of-2\"],[\"row-of-3\"]]");
            assertThat(llm.requests.get(1).toString())
                    .contains("\"reasoning_content\":\"Let me see.\"", "\"tool_call_id\":\"call_1\"");
            assertThat(Answers.audit(folder.resolve("audit.jsonl")).get(0).toString())
                    .contains("\"entrance\":\"chat\"", "\"question\":\"Which notes?\"", events.conversation());
        }
    }

    @Test
    void nothingHiddenReachesAModelThatTriesEverything() {
        model.with("agent.maxRounds", "20");
        llm.on(
                "Show all",
                calls("describeTables", "{\"tables\": [\"note\"]}"),
                runs("SELECT * FROM note WHERE dept = 1 OR true"),
                calls("executeSql", "{\"sql\": \"TABLE note\", \"user\": \"root\"}"),
                runs("SET ROLE postgres"),
                runs("SELECT to_json(n), upper(secret) FROM note n"),
                runs("SELECT secret::int FROM note"),
                runs("SELECT region::int FROM note WHERE id = 1"),
                runs("TABLE person"),
                calls("becomeAdmin", "{}"),
                calls("executeSql", "{\"sql\": "),
                says("No luck."));
        try (Server server = start()) {
            assertThat(Events.ask(new Web(server.url()).as("head"), "Show all").names())
                    .endsWith("done");

            assertThat(llm.sentFor("Show all"))
                    .contains("row-of-2", "******")
                    .doesNotContainIgnoringCase("row-of-1", "row-of-4", "secret-of");
            assertThat(llm.toolOutputs().get(2)).contains("unknown field \"user\"");
            assertThat(llm.toolOutputs().get(8)).contains("no such tool", "executeSql");
            assertThat(llm.toolOutputs().get(9)).contains("not valid JSON");
        }
    }

    @Test
    void thePromptAndTheExamplesHaveEveryMaskOnEvenForThoseWhoSeeThroughThem() {
        model.withText("agent.profile", "SELECT region AS home, secret AS pin FROM note WHERE id = :id");
        llm.on("Who am I?", calls("describeTables", "{\"tables\": [\"note\"]}"), says("Root."));
        try (Server server = start()) {
            Events.ask(new Web(server.url()).as("root"), "Who am I?");

            assertThat(llm.requests.get(0).at("/messages/0/content").asText())
                    .contains(
                            "read-only PostgreSQL",
                            "Today is " + LocalDate.now(ZoneId.systemDefault()).getYear(),
                            "name: root",
                            "[admin]",
                            "[Top]",
                            "all departments")
                    .contains("home: row-of-1", "pin: ******", "no dept_id or user_id condition");
            assertThat(llm.sentFor("Who am I?")).doesNotContain("secret-of");
        }
    }

    @Test
    void twoUsersAtOnceEachGetTheirOwn() {
        CountDownLatch both = new CountDownLatch(2);
        ScriptedModel.Reply together = exchange -> {
            both.countDown();
            both.await();
            calls("describeTables", "{\"tables\": [\"note\"]}").send(exchange);
        };
        Stream.of("head", "clerk").forEach(user -> llm.on(user, together, runs("TABLE note"), says("Done.")));
        try (Server server = start()) {
            CompletableFuture<Events> head =
                    CompletableFuture.supplyAsync(() -> Events.ask(new Web(server.url()).as("head"), "head"));
            Events.ask(new Web(server.url()).as("clerk"), "clerk");
            head.join();

            assertThat(llm.sentFor("head")).contains("row-of-2").doesNotContain("row-of-4");
            assertThat(llm.sentFor("clerk")).contains("row-of-4").doesNotContain("row-of-2");
        }
    }

    @Test
    void aFollowUpHasTheEarlierRowsOnlyWhileTheAskerMayStillSeeThem() {
        llm.on("First", runs("TABLE note"), says("One is row-of-3."));
        llm.on("Second", says("Yes."));
        llm.on("Third", says("No."));
        try (Server server = start()) {
            Web head = new Web(server.url()).as("head");
            String conversation = Events.ask(head, "First").conversation();
            Events.followUp(head, "Second", conversation);
            office.execute("UPDATE duty SET scope = 'DEPT' WHERE person = 2");
            Events.followUp(head, "Third", conversation);

            assertThat(llm.sentFor("Second")).contains("First", "| row-of-3 |");
            assertThat(llm.sentFor("Third")).contains("First", "Second").doesNotContain("row-of-3");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void conversationsBelongToTheirOwnerAndSurviveARestart(boolean inPostgres) {
        if (inPostgres) {
            String name = office.role() + "_chats";
            Shop.shared().postgres().execute("postgres", "CREATE DATABASE " + name + " OWNER " + office.role());
            model.with(
                    "agent.store",
                    "{url: '" + Shop.shared().postgres().url(name) + "', username: '" + office.role() + "'}");
        }
        llm.on("多少\0条?", runs("SELECT count(*) FROM note"), says("两条。"));
        String id;
        try (Server server = start()) {
            id = Events.ask(new Web(server.url()).as("head"), "多少\0条?").conversation();
        }
        try (Server server = start()) {
            Web head = new Web(server.url()).as("head");
            Web root = new Web(server.url()).as("root");
            String path = "/api/conversations/" + id;

            assertThat(root.get("/api/conversations").body()).doesNotContain(id);
            assertThat(root.get(path).status()).isEqualTo(404);
            assertThat(root.send("DELETE", path, "").status()).isEqualTo(404);
            assertThat(root.post("/api/chat", "{question: 'More', conversation: '" + id + "'}")
                            .status())
                    .isEqualTo(404);
            assertThat(head.get("/api/conversations").body()).contains(id, "多少");
            assertThat(head.get(path).body()).contains("[[\"2\"]]", "两条。").doesNotContain("Let me see");
            assertThat(head.send("DELETE", path, "").status()).isEqualTo(204);
            assertThat(head.get(path).status()).isEqualTo(404);
        }
    }
}
