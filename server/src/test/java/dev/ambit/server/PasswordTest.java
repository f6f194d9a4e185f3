package dev.ambit.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.core.Origin;
import dev.ambit.fixture.Answers;
import dev.ambit.fixture.ModelDraft;
import dev.ambit.fixture.Office;
import dev.ambit.fixture.Web;
import dev.ambit.server.signin.Credentials;
import dev.ambit.server.signin.Passwords;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PasswordTest {
    private static final String WRONG = "28P01 the name or the password is wrong";

    private final Office office = new Office();
    private final Probe probe = new Probe();

    private Server start(ModelDraft model) {
        return Server.start(model.write(), Address.loopback(0), probe);
    }

    @Test
    void onlyTheRightPasswordSignsInAndNoAnswerTellsWhichNamesExist() {
        try (Server server = start(office.model().withPasswords())) {
            Web web = new Web(server.url());

            assertThat(web.as("head").get("/who").body()).contains("user=head");
            assertThat(web.as("head", "guess").get("/who").body()).isEqualTo(WRONG);
            assertThat(web.as("head", Web.PASSWORD.toUpperCase(Locale.ROOT))
                            .get("/who")
                            .body())
                    .isEqualTo(WRONG);
            assertThat(web.as("head", "").get("/who").body()).isEqualTo(WRONG);
            assertThat(web.as("head", "x".repeat(200)).get("/who").body()).isEqualTo(WRONG);
            // The decoy is a real hash, here of this very password.
            assertThat(web.as("nobody").get("/who").body()).isEqualTo(WRONG);
            assertThat(web.as("he\0ad").get("/who").body()).isEqualTo(WRONG);
            assertThat(web.get("/who").body()).startsWith("28P01");
            assertThat(web.with("Authorization", "Basic ***").get("/who").body())
                    .startsWith("28P01");
        }
    }

    @Test
    void aChangedPasswordBindsAlthoughTheOldOneWasRemembered() {
        office.execute("ALTER TABLE person ADD hash text DEFAULT '" + Web.PASSWORD_HASH + "'");
        try (Server server = start(
                office.model().withText("directory.password", "SELECT hash FROM person WHERE name = :username"))) {
            Web web = new Web(server.url());
            assertThat(web.as("head").get("/who").status()).isEqualTo(200);

            office.execute("UPDATE person SET hash = CASE name WHEN 'head' THEN '" + Passwords.hash("芝麻: 开门")
                    + "' ELSE 'plain' END");

            assertThat(web.as("head").get("/who").body()).isEqualTo(WRONG);
            assertThat(web.as("head", "芝麻: 开门").get("/who").status()).isEqualTo(200);
            assertThat(web.as("clerk", "plain").get("/who").body()).isEqualTo(WRONG);
        }
    }

    @Test
    void aListedUserNeverTakesTheDirectorysPassword() {
        try (Server server = start(office.model().withPasswords().with("users.head", "{roles: {admin: 'ALL'}}"))) {
            assertThat(new Web(server.url()).as("head").get("/who").body()).isEqualTo(WRONG);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"head", "nobody"})
    void guessesAreThrottledWithoutLockingOutOtherAddresses(String name) {
        try (Server server = start(office.model().withPasswords())) {
            Web web = new Web(server.url());
            assertThat(web.as("head").get("/who").status()).isEqualTo(200);

            List<String> answers = IntStream.range(0, 30)
                    .mapToObj(n -> web.as(name, "guess" + n).get("/who").body())
                    .toList();

            assertThat(answers).startsWith(WRONG).contains("53400 too many attempts to sign in have failed");
            assertThat(web.as("clerk").get("/who").status()).isEqualTo(200);
            assertThat(probe.server
                            .signIn(
                                    new Credentials.Password("head", Web.PASSWORD),
                                    "probe",
                                    new Origin.Remote("elsewhere", "1"))
                            .name())
                    .isEqualTo("head");
        }
    }

    @Test
    void aServiceAccountActsOnlyForThoseThatTheModelNames(@TempDir Path folder) throws IOException {
        Path audit = folder.resolve("audit.jsonl");
        ModelDraft model = office.model()
                .withPasswords()
                .withText("users.portal.passwordHash", Web.PASSWORD_HASH)
                .with("server.serviceAccounts.portal.actsFor", "['head']")
                .withText("audit.file", audit);
        try (Server server = start(model)) {
            Web web = new Web(server.url());

            assertThat(web.as("portal[head]").post("/notes", "{}").body()).isEqualTo("2");
            assertThat(web.as("portal").post("/notes", "{}").body()).isEqualTo("0");
            assertThat(web.as("portal[root]").post("/notes", "{}").body()).startsWith("28P01");
            assertThat(web.as("clerk[head]").post("/notes", "{}").body()).startsWith("28P01");
            assertThat(web.as("portal[head]", "guess").post("/notes", "{}").body())
                    .isEqualTo(WRONG);
        }
        assertThat(Answers.audit(audit).get(0).toString()).contains("\"user\":\"head\",\"actor\":\"portal\"");
    }
}
