package dev.ambit.agent;

import static dev.ambit.agent.ScriptedModel.calls;
import static dev.ambit.agent.ScriptedModel.runs;
import static dev.ambit.agent.ScriptedModel.says;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.io.Resources;
import dev.ambit.agent.json.Json;
import dev.ambit.agent.web.WebEntrance;
import dev.ambit.fixture.ModelDraft;
import dev.ambit.fixture.Office;
import dev.ambit.fixture.Web;
import dev.ambit.server.Address;
import dev.ambit.server.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Stored conversations, after their owner's access has changed. */
class WithholdingTest {
    private static final String NARROW = "UPDATE duty SET scope = 'DEPT' WHERE person = 2";
    private static final String RESTORE = "UPDATE duty SET scope = 'DEPT_AND_SUB' WHERE person = 2";

    private final ScriptedModel llm = new ScriptedModel();
    private final Office office = new Office();
    private ModelDraft model;
    private Server server;
    private Web head;

    @TempDir
    Path folder;

    @BeforeEach
    void draft() {
        office.execute("UPDATE note SET secret = 'secret-of-' || id");
        model = llm.serving(office.model(), folder);
    }

    @AfterEach
    void stop() {
        server.close();
        llm.close();
    }

    @Test
    void aTurnAndThoseThatWereToldItAreWithheldUntilTheAccessReturns() {
        llm.on("Departments?", runs("TABLE dept"), says("Four."));
        llm.on("Secrets?", runs("SELECT secret FROM note"), says("One is secret-of-3."));
        llm.on("Again?", says("As I said, secret-of-3."));
        llm.on("Now?", says("I cannot say."));
        restart();
        String id = Events.ask(head, "Departments?").conversation();
        Events.followUp(head, "Secrets?", id);
        Events.followUp(head, "Again?", id);
        JsonNode whole = turns(id);

        office.execute(NARROW);
        Events.followUp(head, "Now?", id);
        assertThat(withheld(id)).containsExactly(false, true, true, false);
        assertThat(turns(id).toString()).contains("Secrets?", "Four.").doesNotContain("secret-of", "FROM note");
        assertThat(llm.sentFor("Now?")).contains("Secrets?", "| Support |").doesNotContain("secret-of");

        office.execute(RESTORE);
        assertThat(turns(id)).startsWith(whole.valueStream().toArray(JsonNode[]::new));
    }

    @Test
    void examplesErrorsAndTheProfileCountAsResults() {
        llm.on("Describe", calls("describeTables", "{\"tables\": [\"note\"]}"), says("Like secret-of-3."));
        llm.on("Fail", runs("SELECT secret::int FROM note WHERE id = 3"), says("It says secret-of-3."));
        llm.on("Who?", says("You have secret-of-3."));
        restart();
        String described = Events.ask(head, "Describe").conversation();
        String failed = Events.ask(head, "Fail").conversation();
        model.withText("agent.profile", "SELECT secret FROM note WHERE id = 3");
        restart();
        List<String> ids = List.of(described, failed, Events.ask(head, "Who?").conversation());

        assertThat(ids).allSatisfy(id -> assertThat(withheld(id)).containsExactly(false));
        office.execute(NARROW);
        assertThat(ids).allSatisfy(id -> assertThat(withheld(id)).containsExactly(true));
    }

    @Test
    void aChangeElsewhereWithholdsNothingButTheOldListOfTablesIsNotSentAgain() {
        llm.on("Secrets?", calls("listTables", "{}"), runs("SELECT secret FROM note"), says("Two."));
        llm.on("Sure?", says("Yes."));
        model.withText("tables.dept.description", "The reorganisation");
        restart();
        String id = Events.ask(head, "Secrets?").conversation();
        model.with("tables.note.synonyms", "['memo']").with("tables.dept.grantedTo", "['admin']");
        restart();
        Events.followUp(head, "Sure?", id);

        assertThat(withheld(id)).containsExactly(false, false);
        assertThat(llm.sentFor("Secrets?")).contains("reorganisation");
        assertThat(llm.sentFor("Sure?")).contains("| secret-of-3 |").doesNotContain("reorganisation");
    }

    @Test
    void accessThatNarrowsDuringATurnEndsIt() {
        llm.on(
                "Secrets?",
                runs("SELECT secret FROM note"),
                exchange -> {
                    office.execute(NARROW);
                    runs("SELECT 1").send(exchange);
                },
                says("Unreached."));
        restart();

        assertThat(Events.ask(head, "Secrets?").error()).contains("your access changed");
        assertThat(llm.requests).hasSize(2);
    }

    @Test
    void aPolicyThatLooksUpMembersIsAskedAgain() {
        office.execute("CREATE TABLE reader (person int, note int); INSERT INTO reader VALUES (2, 1), (2, 4)");
        model.with("tables.note.rows", "{where: 'id IN (SELECT note FROM reader WHERE person = :id)'}");
        llm.on(
                "Secrets?",
                calls("findValues", "{\"table\": \"note\", \"column\": \"secret\"}"),
                calls("describeTables", "{\"tables\": [\"note\"]}"),
                runs("SELECT secret FROM note"),
                says("Two."));
        llm.on("Fail", runs("SELECT secret::int FROM note WHERE id = 4"), says("It says secret-of-4."));
        restart();
        List<String> ids = List.of(
                Events.ask(head, "Secrets?").conversation(),
                Events.ask(head, "Fail").conversation());
        assertThat(llm.sentFor("Secrets?"))
                .contains("(secret:TEXT)", "are not listed")
                .doesNotContain("Examples");

        office.execute("INSERT INTO reader VALUES (2, 2)");
        assertThat(ids).allSatisfy(id -> assertThat(withheld(id)).containsExactly(false));
        office.execute("DELETE FROM reader WHERE note = 4");
        assertThat(ids).allSatisfy(id -> assertThat(withheld(id)).containsExactly(true));
    }

    /** The files are a store that commit c926e1b wrote, its model, and what it showed of the conversation. */
    @Test
    void turnsWithOnlyADigestOpenWholeWhileItIsUnchanged() throws IOException {
        office.execute("CREATE ROLE archive_reader LOGIN IN ROLE " + office.role());
        Files.write(folder.resolve("conversations.db"), storeV1("conversations.sqlite"));
        model = llm.serving(ModelDraft.of(Files.write(folder.resolve("model.json"), storeV1("model.json"))), folder)
                .withText("source.url", office.url());
        llm.on("More?", says("Still s4."));
        restart();
        String id =
                head.get("/api/conversations").json().at("/conversations/0/id").asText();

        assertThat(turns(id))
                .isEqualTo(Json.MAPPER.readTree(storeV1("shown.json")).get("turns"));
        Events.followUp(head, "More?", id);
        assertThat(llm.sentFor("More?")).contains("| 4 | s4 |");

        office.execute("UPDATE duty SET role = 'former' WHERE person = 2");
        assertThat(withheld(id)).containsExactly(true, true, false, true);
        assertThat(turns(id).toString()).doesNotContain("s4", "s3");
        office.execute("UPDATE duty SET role = 'head' WHERE person = 2");
        assertThat(withheld(id)).containsOnly(false);
    }

    private void restart() {
        if (server != null) {
            server.close();
        }
        server = Server.start(model.write(), Address.loopback(0), new WebEntrance());
        head = new Web(server.url()).as("head");
    }

    private JsonNode turns(String conversation) {
        return head.get("/api/conversations/" + conversation).json().get("turns");
    }

    private List<Boolean> withheld(String conversation) {
        return turns(conversation)
                .valueStream()
                .map(turn -> turn.path("withheld").asBoolean())
                .toList();
    }

    private static byte[] storeV1(String file) throws IOException {
        return Resources.toByteArray(Resources.getResource(WithholdingTest.class, "store-v1/" + file));
    }
}
