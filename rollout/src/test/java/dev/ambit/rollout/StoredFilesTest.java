package dev.ambit.rollout;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.ImmutableList;
import com.google.common.io.Resources;
import dev.ambit.core.Engine;
import dev.ambit.core.engine.Engines;
import dev.ambit.core.model.Model;
import dev.ambit.core.model.ModelLoader;
import dev.ambit.demo.Shop;
import dev.ambit.fixture.Answers;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The files that release 0.1.0 accepted and wrote still open whole. They are kept as they were, so never edit them. */
class StoredFilesTest {
    @TempDir
    Path folder;

    @BeforeEach
    void copyFiles() throws IOException {
        for (String name : List.of("model.json", "model.tests.json", "model.lock.json", "audit.jsonl")) {
            Files.write(folder.resolve(name), stored(name));
        }
    }

    @Test
    void theModelKeepsEveryDefinition() {
        Model model = model();
        assertThat(model.policy().tables()).hasSize(10);
        assertThat(model.policy().semantics().views()).hasSize(2);
        assertThat(model.policy().semantics().metrics()).hasSize(6);
        assertThat(model.policy().semantics().terms()).hasSize(2);
        assertThat(model.policy().semantics().examples()).hasSize(2);
        assertThat(model.limits().maxRows()).isEqualTo(1_000_000);
    }

    @Test
    void thePolicyTestsPassAndTheLockFileKnowsEveryColumn() throws IOException {
        Check.Report report = check();

        assertThat(report.testsPassed()).isEqualTo(4);
        assertThat(report.findings())
                .noneMatch(Check.Finding::isError)
                .noneMatch(finding -> finding.text().contains("--accept"));
        assertThat(folder.resolve("model.lock.json")).hasBinaryContent(stored("model.lock.json"));
    }

    @Test
    void theAuditIsContinuedWithRecordsOfTheSameForm() throws IOException {
        Path audit = folder.resolve("audit.jsonl");
        List<JsonNode> old = Answers.audit(audit);

        check();

        assertThat(Files.readAllBytes(audit)).startsWith(stored("audit.jsonl"));
        List<JsonNode> added = Answers.audit(audit).stream().skip(old.size()).toList();
        assertThat(added).hasSize(8);
        // The old file begins with the same policy tests.
        for (int i = 0; i < added.size(); i++) {
            assertThat(added.get(i).fieldNames())
                    .toIterable()
                    .containsAll(ImmutableList.copyOf(old.get(i).fieldNames()));
            for (String field : List.of("version", "event", "user", "scope", "sql", "outcome", "sqlState", "rows")) {
                assertThat(added.get(i).path(field)).isEqualTo(old.get(i).path(field));
            }
        }
    }

    private Check.Report check() throws IOException {
        Model model = model();
        try (Engine engine = Engines.open(model)) {
            return Check.run(engine, folder.resolve("model.json"), false);
        }
    }

    private Model model() {
        return ModelLoader.load(
                folder.resolve("model.json"),
                Map.of(
                        "AMBIT_DB_URL",
                        Shop.shared().postgres().url(Shop.DATABASE),
                        "AMBIT_DB_PASSWORD",
                        Shop.PASSWORD));
    }

    private static byte[] stored(String name) throws IOException {
        return Resources.toByteArray(Resources.getResource(StoredFilesTest.class, "release-0.1.0/" + name));
    }
}
