package dev.ambit.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.agent.ScriptedModel;
import dev.ambit.agent.web.WebEntrance;
import dev.ambit.avatica.AvaticaGateway;
import dev.ambit.fixture.Answers;
import dev.ambit.fixture.Office;
import dev.ambit.fixture.Web;
import dev.ambit.server.Address;
import dev.ambit.server.Server;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Two servers behind nginx. */
class SeveralServersTest {
    private final Office office = new Office();
    private final ScriptedModel llm = new ScriptedModel();
    private final List<Server> servers = new ArrayList<>();
    private Nginx nginx;

    @TempDir
    Path folder;

    @BeforeEach
    void start() throws Exception {
        Path model = llm.serving(office.model(), folder)
                .with("source.poolSize", "4")
                .with("server.trustedProxies", "['127.0.0.1']")
                .withText("audit.file", folder.resolve("audit.jsonl"))
                .writeTo(folder.resolve("model.json"));
        for (int i = 0; i < 2; i++) {
            servers.add(Server.start(model, Address.loopback(0), new AvaticaGateway(), new WebEntrance()));
        }
        nginx = Nginx.start(folder, servers.get(0).url(), servers.get(1).url());
    }

    @AfterEach
    void stop() {
        Optional.ofNullable(nginx).ifPresent(Nginx::close);
        servers.forEach(Server::close);
        llm.close();
    }

    @Test
    void aSessionAndALongResultStayWithOneServer() throws SQLException {
        Web page = new Web(nginx.url()).with("Origin", nginx.url().toString());
        String cookie = page.post("/api/session", "{username: 'head', password: '" + Web.PASSWORD + "'}")
                .headers()
                .firstValue("Set-Cookie")
                .orElseThrow()
                .replaceFirst(";.*", "");

        assertThat(IntStream.range(0, 6)
                        .mapToObj(
                                i -> page.with("Cookie", cookie).get("/api/me").status()))
                .containsOnly(200);
        try (Connection connection = DriverManager.getConnection(
                AvaticaGateway.jdbcUrl(nginx.url()) + ";avatica_user=head;avatica_password=" + Web.PASSWORD)) {
            assertThat(Answers.rows(connection, Office.LONG)).hasSize(25_000);
        }
    }

    @Test
    void aRequestAsLongAsAmbitAllowsGetsThroughAndIsAuditedUnderItsId() throws IOException {
        Web.Reply reply = new Web(nginx.url())
                .as("head")
                .send("POST", "/api/query", "{\"sql\": \"SELECT 1\"" + " ".repeat(2 << 20) + "}");

        assertThat(reply.status()).isEqualTo(200);
        assertThat(Answers.audit(folder.resolve("audit.jsonl")))
                .map(record -> record.path("requestId").asText())
                .contains(reply.headers().firstValue("X-Request-Id").orElseThrow());
    }

    @Test
    void anAnswerStreamsWhileItIsWritten() throws Exception {
        llm.on("Well?", ScriptedModel.stalls("So far"));
        HttpRequest question =
                new Web(nginx.url()).as("head").request("POST", "/api/chat", "{\"question\": \"Well?\"}");

        try (Stream<String> events = HttpClient.newHttpClient()
                .send(question, HttpResponse.BodyHandlers.ofLines())
                .body()) {
            assertThat(events.takeWhile(line -> !line.equals("event: retry")).anyMatch(line -> line.contains("So far")))
                    .isTrue();
        }
    }

    @Test
    void eitherServerAloneServesAndTheirAuditIsOneChain() {
        Web head = new Web(nginx.url()).as("head");
        servers.forEach(server -> new Web(server.url()).as("head").post("/api/query", "{sql: 'SELECT 1'}"));
        Server serving = servers.stream()
                .max(Comparator.comparing(server -> served(server, head)))
                .orElseThrow();
        serving.close();

        assertThat(head.post("/api/query", "{sql: 'SELECT 1'}").status()).isEqualTo(200);
        assertThat(Run.of(
                                "audit",
                                "verify",
                                "--model",
                                folder.resolve("model.json").toString())
                        .out())
                .contains("is whole");
    }

    /** Whether the balancer sends this client to that server. */
    private static boolean served(Server server, Web client) {
        client.get("/api/tables");
        return new Web(server.url()).get("/metrics").body().contains("/api/tables");
    }
}
