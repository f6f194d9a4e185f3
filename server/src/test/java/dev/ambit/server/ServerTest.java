package dev.ambit.server;

import static dev.ambit.fixture.Answers.assertRefused;
import static dev.ambit.fixture.Answers.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.core.Answer;
import dev.ambit.fixture.ModelDraft;
import dev.ambit.fixture.Office;
import dev.ambit.fixture.Web;
import dev.ambit.server.signin.Identity;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ServerTest {
    private static final Identity ROOT = new Identity("root", null);

    private final Office office = new Office();
    private final ModelDraft model = office.model().withPasswords();
    private final Probe probe = new Probe();

    @Test
    void aChangedModelComesInForceAndABrokenOneDoesNot() throws Exception {
        Path file = model.with("source.poolSize", "4").write();
        try (Server server = Server.start(file, Address.loopback(0), probe);
                Answer open = probe.run(ROOT, Office.LONG)) {
            Web web = new Web(server.url()).as("head");
            assertThat(web.post("/notes", "{}").body()).isEqualTo("2");

            model.withText("tables.note.rows.where", "id > 2").writeTo(file);
            eventually(() -> assertThat(web.post("/notes", "{}").body()).isEqualTo("1"));
            assertThat(Probe.count(open)).isEqualTo(25_000);

            for (String broken : List.of("{", Files.readString(file).replace("id > 2", "no_such > 2"))) {
                Files.writeString(file, broken);
                eventually(() -> assertThat(web.get("/metrics").body()).contains("ambit_model_stale 1"));
                assertThat(web.get("/readyz").body()).contains("broken");
                assertThat(web.post("/notes", "{}").body()).isEqualTo("1");

                model.writeTo(file);
                eventually(() -> assertThat(web.get("/readyz").body()).isEqualTo("ok\n"));
            }
        }
    }

    /** The old model's pool keeps its connections all along, so it could have gone on serving. */
    @ParameterizedTest
    @ValueSource(strings = {"", "{", "no_such > 2"})
    void aModelThatChangedWhileTheSourceWasDownBindsAsSoonAsItIsBack(String laterMistake) throws Exception {
        Path file = model.with("users.guest", "{roles: {admin: 'ALL'}}")
                .withText("users.guest.passwordHash", Web.PASSWORD_HASH)
                .write();
        try (Server server = Server.start(file, Address.loopback(0), probe)) {
            Web web = new Web(server.url());
            assertThat(web.as("guest").post("/notes", "{}").body()).isEqualTo("4");

            office.execute("ALTER ROLE " + office.role() + " NOLOGIN");
            Files.move(model.with("users", null).write(), file, StandardCopyOption.ATOMIC_MOVE);
            eventually(() -> assertThat(web.get("/metrics").body()).contains("ambit_model_stale 1"));
            if (laterMistake.equals("{")) {
                Files.writeString(file, laterMistake);
            } else if (!laterMistake.isEmpty()) {
                model.withText("tables.note.rows.where", laterMistake).writeTo(file);
            }
            probe.server.model().refresh();
            assertThat(web.as("guest").post("/notes", "{}").body()).startsWith("08006");
            assertThat(web.get("/readyz").status()).isEqualTo(503);

            office.execute("ALTER ROLE " + office.role() + " LOGIN");
            assertThat(web.as("guest").post("/notes", "{}").body()).startsWith("28P01");
            assertThat(web.as("head").post("/notes", "{}").body()).isEqualTo("2");
        }
    }

    @Test
    void readinessFollowsTheSource() throws Exception {
        try (Server server =
                Server.start(model.with("limits.timeoutSeconds", "1").write(), Address.loopback(0), probe)) {
            Web web = new Web(server.url());
            assertThat(web.get("/readyz").status()).isEqualTo(200);

            office.execute(
                    "ALTER ROLE %1$s NOLOGIN; SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE usename = '%1$s'"
                            .formatted(office.role()));

            eventually(() -> assertThat(web.get("/readyz").status()).isEqualTo(503));
            assertThat(web.get("/healthz").status()).isEqualTo(200);
        }
    }

    @Test
    void oneUserCannotHoldTheWholePool() {
        model.with("source.poolSize", "2").with("limits.timeoutSeconds", "600");
        try (Server server = Server.start(model.write(), Address.loopback(0), probe);
                Answer held = probe.run(ROOT, Office.LONG)) {
            Web web = new Web(server.url());

            assertThat(web.as("root").post("/notes", "{}").body()).startsWith("53300 you have 1 queries");
            assertThat(web.as("head").post("/notes", "{}").body()).isEqualTo("2");
            assertThat(Probe.count(held)).isEqualTo(25_000);
            assertThat(web.as("root").post("/notes", "{}").body()).isEqualTo("4");
        }
    }

    @Test
    void aStoppingServerRefusesNewQueriesAndLetsOpenOnesEnd() throws Exception {
        Server server = Server.start(model.write(), Address.loopback(0), probe);
        Web web = new Web(server.url()).as("head");
        Answer open = probe.run(ROOT, Office.LONG);

        CompletableFuture<Void> stop = CompletableFuture.runAsync(server::close);

        eventually(() -> assertThat(web.get("/readyz").body()).isEqualTo("stopping\n"));
        eventually(() -> assertThat(web.post("/notes", "{}").body()).startsWith("57P01"));
        assertThat(Probe.count(open)).isEqualTo(25_000);
        stop.get();
        eventually(() -> assertThat(office.sessions("true")).isZero());
    }

    @Test
    void anotherAddressNeedsTlsOrTheFlag() {
        Address everywhere = new Address(new InetSocketAddress(0).getAddress(), 0, false);

        assertRefused("F0000", "--allow-plaintext", () -> Server.start(model.write(), everywhere));
    }

    @Test
    void aTakenPortIsNamed() {
        try (Server first = Server.start(model.write(), Address.loopback(0))) {
            int port = first.url().getPort();

            assertRefused("58030", ":" + port, () -> Server.start(model.write(), Address.loopback(port)));
        }
    }

    @Test
    void anotherSitesRequestIsRefusedWhateverItsCredentials() {
        try (Server server = Server.start(model.write(), Address.loopback(0), probe)) {
            Web web = new Web(server.url()).as("head");

            assertThat(web.with("Origin", "https://elsewhere.invalid")
                            .post("/notes", "{}")
                            .status())
                    .isEqualTo(403);
            assertThat(web.with("Sec-Fetch-Site", "same-site")
                            .post("/notes", "{}")
                            .status())
                    .isEqualTo(403);
            assertThat(web.with("Origin", server.url().toString())
                            .post("/notes", "{}")
                            .status())
                    .isEqualTo(200);
            assertThat(web.get("/metrics").body())
                    .contains("route=\"/notes\",status=\"200\"")
                    .doesNotContain("head");
        }
    }
}
