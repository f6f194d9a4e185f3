package dev.ambit.server;

import static dev.ambit.fixture.Answers.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.fixture.Office;
import dev.ambit.fixture.Web;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import org.junit.jupiter.api.Test;

class SchemaHealthTest {
    @Test
    void healthTellsOfARefusedTableUntilTheModelIsSavedAgain() throws Exception {
        Office office = new Office();
        Path file = office.model().withPasswords().write();
        try (Server server = Server.start(file, Address.loopback(0), new Probe())) {
            Web web = new Web(server.url()).as("head");
            office.execute("ALTER TABLE note RENAME dept TO old_dept; ALTER TABLE note ADD dept int DEFAULT 2");
            assertThat(web.get("/readyz").body()).contains("schema has changed").doesNotContain("note");
            assertThat(web.get("/metrics").body()).contains("ambit_tables_refused 1", "ambit_model_stale 1");
            assertThat(web.post("/notes", "{}").body()).startsWith("55000");

            Files.setLastModifiedTime(file, FileTime.from(Instant.now().plusSeconds(1)));
            eventually(() -> assertThat(web.post("/notes", "{}").body()).isEqualTo("4"));
            assertThat(web.get("/readyz").body()).isEqualTo("ok\n");
        }
    }
}
