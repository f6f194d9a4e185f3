package dev.ambit.server;

import static dev.ambit.fixture.Answers.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.ambit.fixture.Answers;
import dev.ambit.fixture.Office;
import dev.ambit.fixture.Web;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A balancer sends no query to a server that is not ready, so readiness must come back without one. */
class AuditReadinessTest {
    /** Every write to it fails as on a full disk. */
    private static final Path FULL = Path.of("/dev/full");

    @TempDir
    Path folder;

    @Test
    void aServerThatStartsWithoutAPlaceForItsAuditIsNotReady() throws Exception {
        try (Server server = start(folder.resolve("logs/audit"))) {
            Web web = new Web(server.url());
            assertThat(web.get("/readyz").status()).isEqualTo(503);
            assertThat(web.get("/readyz").body()).isEqualTo("the audit cannot be written\n");

            Files.createDirectory(folder.resolve("logs"));

            eventually(() -> assertThat(web.get("/readyz").status()).isEqualTo(200));
            assertThat(folder.resolve("logs/audit")).isEmptyFile();
        }
    }

    @Test
    void aServerIsNotReadyWhileItsWritesFailAndThenRecordsTheRefusal() throws Exception {
        assumeTrue(Files.isWritable(FULL), "this system has no " + FULL);
        Path audit = Files.createSymbolicLink(folder.resolve("audit"), FULL);
        try (Server server = start(audit)) {
            Web web = new Web(server.url());
            assertThat(web.as("head").post("/notes", "{}").body()).startsWith("58030");
            eventually(() -> assertThat(web.get("/readyz").status()).isEqualTo(503));

            Files.delete(audit);

            eventually(() -> assertThat(web.get("/readyz").status()).isEqualTo(200));
            assertThat(Answers.audit(audit))
                    .map(record -> record.path("user").asText()
                            + record.path("sqlState").asText())
                    .containsExactly("head", "58030");
        }
    }

    private static Server start(Path audit) {
        Path model = new Office()
                .model()
                .withPasswords()
                .withText("audit.file", audit)
                .write();
        return Server.start(model, Address.loopback(0), new Probe());
    }
}
