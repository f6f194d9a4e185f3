package dev.ambit.agent;

import static dev.ambit.agent.ScriptedModel.runs;
import static dev.ambit.agent.ScriptedModel.stalls;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.agent.chat.AgentSettings;
import dev.ambit.agent.json.Json;
import dev.ambit.agent.store.Conversations;
import dev.ambit.agent.web.WebEntrance;
import dev.ambit.fixture.Answers;
import dev.ambit.fixture.ModelDraft;
import dev.ambit.fixture.Office;
import dev.ambit.fixture.Web;
import dev.ambit.server.Address;
import dev.ambit.server.Server;
import java.io.IOException;
import java.io.OutputStream;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Answers that go on without the client that asked, and the store beneath them. */
class RunningAnswerTest {
    private static String askAndLeave(Web user, String question) throws Exception {
        HttpRequest request =
                user.request("POST", "/api/chat", Json.write(Map.of("question", question, "background", true)));
        try (Stream<String> lines = HttpClient.newHttpClient()
                .send(request, HttpResponse.BodyHandlers.ofLines())
                .body()) {
            String start =
                    lines.filter(line -> line.startsWith("data:")).findFirst().orElseThrow();
            return "/api/conversations/"
                    + ModelDraft.parse(start.substring("data:".length()))
                            .get("conversation")
                            .asText();
        }
    }

    @Test
    void theQuestionIsStoredBeforeItsAnswerAndOnlyItsOwnerCanJoinOrStopIt(@TempDir Path folder) throws Exception {
        try (ScriptedModel llm = new ScriptedModel()) {
            Path model = llm.serving(new Office().model(), folder).write();
            llm.on("Why?", stalls("Because"));
            try (Server server = Server.start(model, Address.loopback(0), new WebEntrance());
                    Server afterCrash = Server.start(model, Address.loopback(0), new WebEntrance())) {
                Web head = new Web(server.url()).as("head");
                Web clerk = new Web(server.url()).as("clerk");
                String path = askAndLeave(head, "Why?");

                assertThat(new Web(afterCrash.url()).as("head").get(path).body())
                        .contains("Why?", "has not finished this answer");
                assertThat(clerk.get(path + "/answer").status()).isEqualTo(404);
                clerk.send("DELETE", path + "/answer", "");
                assertThat(head.get(path).body()).isEqualTo("{\"turns\":[],\"running\":\"Why?\"}");

                head.send("DELETE", path + "/answer", "");
                Answers.eventually(() ->
                        assertThat(head.get(path).body()).contains("cancelled").doesNotContain("running"));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void whoeverJoinsIsSentTheRowsSoFarUnlessTheirAccessHasChanged(boolean narrows, @TempDir Path folder)
            throws Exception {
        Office office = new Office();
        try (ScriptedModel llm = new ScriptedModel();
                Server server = Server.start(
                        llm.serving(office.model(), folder).write(), Address.loopback(0), new WebEntrance())) {
            Web head = new Web(server.url()).as("head");
            llm.on("Secrets?", runs("SELECT secret FROM note"), stalls(""));
            String path = askAndLeave(head, "Secrets?");
            Answers.eventually(() -> assertThat(llm.sentFor("Secrets?")).contains("s3"));
            if (narrows) {
                office.execute("UPDATE duty SET scope = 'DEPT' WHERE person = 2");
            }

            try (Stream<String> joined = HttpClient.newHttpClient()
                    .send(head.request("GET", path + "/answer", ""), HttpResponse.BodyHandlers.ofLines())
                    .body()) {
                head.send("DELETE", path + "/answer", "");
                String events = joined.collect(joining("\n"));
                assertThat(events).contains("cancelled");
                assertThat(events.contains("\"s3\"")).isEqualTo(!narrows);
            }
        }
    }

    @Test
    void twoProcessesCanBeTheFirstToOpenOneStore(@TempDir Path folder) throws Exception {
        List<Process> processes = new ArrayList<>();
        for (int i = 0; i < 2; i++) {
            processes.add(new ProcessBuilder(
                            Path.of(System.getProperty("java.home"), "bin", "java")
                                    .toString(),
                            "-cp",
                            System.getProperty("java.class.path"),
                            Opener.class.getName(),
                            folder.toString())
                    .redirectErrorStream(true)
                    .start());
        }
        for (Process process : processes) {
            assertThat(process.inputReader().readLine()).isEqualTo("ready");
        }
        for (Process process : processes) {
            process.getOutputStream().close();
        }
        for (Process process : processes) {
            assertThat(process.inputReader().lines().toList()).containsExactly("opened");
        }
    }

    /** Opens new stores from the moment that its input ends. */
    static final class Opener {
        private Opener() {}

        public static void main(String[] arguments) throws IOException {
            System.out.println("ready");
            System.in.transferTo(OutputStream.nullOutputStream());
            for (int i = 0; i < 10; i++) {
                Conversations.open(new AgentSettings.Store.File(Path.of(arguments[0], i + ".db")))
                        .close();
            }
            System.out.println("opened");
        }
    }
}
