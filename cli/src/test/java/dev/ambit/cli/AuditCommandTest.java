package dev.ambit.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ambit.Ambit;
import dev.ambit.fixture.Answers;
import dev.ambit.fixture.ModelDraft;
import dev.ambit.fixture.Office;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class AuditCommandTest {
    private static final Office OFFICE = new Office();
    private static final String KEY = "sixteen characters or more";

    @TempDir
    Path folder;

    private ModelDraft model;
    private Path audit;

    @BeforeEach
    void draft() {
        audit = folder.resolve("audit.jsonl");
        model = OFFICE.model()
                .with("audit.file", "'audit.jsonl'")
                .with("tables.note.columns.secret", "{mask: 'null', clearFor: ['admin']}");
    }

    static Stream<Arguments> tamperings() {
        return Stream.of(
                tampering(
                        "line 3: records 3 to 4 are missing",
                        lines -> lines.subList(2, 4).clear()),
                tampering(
                        "line 1: records 1 to 2 are missing",
                        lines -> lines.subList(0, 2).clear()),
                tampering("the end is missing", lines -> lines.subList(4, 6).clear()),
                tampering("the end is missing", List::clear),
                tampering(
                        "line 3: it was changed",
                        lines -> lines.set(2, lines.get(2).replace("head", "root"))),
                tampering("line 3: record 3 is missing", lines -> Collections.swap(lines, 2, 3)),
                tampering("line 4: record 3 stands after record 3", lines -> lines.add(2, lines.get(2))),
                tampering("line 3: it has no seal", lines -> lines.add(2, "{\"event\":\"start\"}")),
                tampering(
                        "line 4: record 3 is missing",
                        lines -> lines.set(2, lines.get(2).substring(0, 40))),
                tampering(
                        "the end is missing", lines -> lines.replaceAll(line -> line.replaceFirst(",\"seq\".*", "}"))));
    }

    @ParameterizedTest
    @MethodSource("tamperings")
    void verifyNamesTheFirstBreak(String words, Consumer<List<String>> tampering) throws IOException {
        ask("head", Office.NOTES, Office.NOTES, Office.NOTES);
        assertThat(audit("verify").out()).contains("The chain is whole. Records: 6.");
        List<String> lines = new ArrayList<>(Files.readAllLines(audit));
        tampering.accept(lines);
        Files.write(audit, lines);

        assertThat(audit("verify"))
                .satisfies(
                        run -> assertThat(run.exitCode()).isOne(),
                        run -> assertThat(run.out()).contains(words));
    }

    @Test
    void theChainGoesOnAcrossRotationRestartsAndATornLine() throws IOException {
        ask("head", "SELECT 1");
        try (OutputStream zipped = new GZIPOutputStream(Files.newOutputStream(folder.resolve("audit.jsonl.2.gz")))) {
            Files.copy(audit, zipped);
        }
        Files.delete(audit);
        ask("head", "SELECT 2");
        Files.copy(audit, folder.resolve("audit-2027-01-31.jsonl"));
        Files.writeString(audit, "");
        ask("head", "SELECT 3");
        Files.writeString(audit, "{\"version\":1,\"eve", StandardOpenOption.APPEND);
        ask("head", "SELECT 4");

        assertThat(audit("verify").out()).contains("Records: 8. Files: 3.", "1 lines are not whole");
        assertThat(found("sql")).containsExactly("SELECT 1", "SELECT 2", "SELECT 3", "SELECT 4");
        Files.move(folder.resolve("audit-2027-01-31.jsonl"), folder.resolve("away"));
        assertThat(audit("verify").out()).contains("records 3 to 4 are missing");
        Files.delete(folder.resolve("audit.jsonl.2.gz"));
        assertThat(audit("verify").out()).contains("is whole", "the first 4 records are not here");
    }

    @Test
    void aCommandThatWritesBesideAServerKeepsOneChain() throws Exception {
        Files.writeString(
                folder.resolve("model.tests.json"),
                ModelDraft.parse(Collections.nCopies(300, "{as: 'clerk', sql: 'SELECT 1', rows: [[1]]}")
                                .toString())
                        .toString());
        int own = 0;
        try (Ambit server = Ambit.open(file())) {
            Process command = new ProcessBuilder(Run.java(
                            "check", "--model", folder.resolve("model.json").toString()))
                    .redirectErrorStream(true)
                    .start();
            for (; command.isAlive(); own++) {
                Answers.rows(server, "head", "SELECT 1");
            }
            assertThat(command.exitValue())
                    .as(new String(command.getInputStream().readAllBytes(), UTF_8))
                    .isZero();
        }

        assertThat(audit("verify").out()).contains("The chain is whole. Records: " + 2 * (own + 300) + ".");
    }

    @Test
    void aChainThatWasForgedWithoutTheKeyIsBroken() throws IOException {
        ask("head", "SELECT 1");
        model.withText("audit.key", KEY);
        ask("head", "SELECT 2");

        assertThat(audit("verify").out()).contains("line 1: it is sealed without a key");
        model.with("audit.formerKeys", "['']");
        assertThat(audit("verify").out()).contains("Records: 4.");
        assertThat(audit("verify", "--expect", "0".repeat(64)).out()).contains("no record has the hash");
        model.withText("audit.key", KEY + "!");
        assertThat(audit("verify").out()).contains("line 3: it was changed");
    }

    @Test
    void aRecordThatIsPutBeforeTheChainIsABreak() throws IOException {
        ask("head", "SELECT 1");
        Files.writeString(
                folder.resolve("audit.jsonl.9"),
                "{\"event\":\"start\",\"time\":\"" + Instant.now().plusSeconds(5) + "\"}\n");

        assertThat(audit("verify").out()).contains("without a seal stands before it");
    }

    @Test
    void aHeadThatIsDeletedUnderAWriterIsMadeAnew() throws IOException {
        try (Ambit server = Ambit.open(file())) {
            Answers.rows(server, "head", "SELECT 1");
            Files.delete(folder.resolve(".audit.jsonl.head"));
            ask("head", "SELECT 2");
            Answers.rows(server, "head", "SELECT 3");
            Files.move(audit, folder.resolve("audit.jsonl.1"));
            ask("head", "SELECT 4");
        }

        assertThat(audit("verify").out()).contains("is whole. Records: 8.");
    }

    @Test
    void searchTellsWhoReadWhat() throws IOException {
        ask("root", "TABLE note", "SELECT count(*) FROM note");
        ask("head", "SELECT secret FROM note", "TABLE dept", "TABLE nothing");

        assertThat(found("sql", "--column", "note.secret")).containsExactly("TABLE note", "SELECT secret FROM note");
        assertThat(found("user", "--column", "note.secret", "--clear")).containsExactly("root");
        assertThat(found("rows", "--user", "head", "--table", "dept", "--since", "1h"))
                .containsExactly("4");
        assertThat(found("sqlState", "--outcome", "refused")).containsExactly("42P01");
        assertThat(found("sql", "--since", "2999-01-31")).isEmpty();
        assertThat(found("sql", "--until", "2999-01-31T09:00+08:00")).hasSize(5);
        assertThat(audit("search", "--since", "yesterday").err()).contains("write a date");
    }

    @Test
    void bothReadWhatTheFirstReleaseWrote() throws IOException {
        Files.copy(Path.of("../rollout/src/test/resources/dev/ambit/rollout/release-0.1.0/audit.jsonl"), audit);
        List<JsonNode> old = Answers.audit(audit);
        assertThat(audit("verify").exitCode()).isZero();
        ask("head", "SELECT 1");

        assertThat(audit("verify").out()).contains(old.size() + " records are older than the chain", "Records: 2.");
        assertThat(found("outcome")).hasSize(old.size() / 2 + 1).doesNotContain("");
        assertThat(found("sql", "--column", "customers.email")).isNotEmpty().allMatch(sql -> sql.contains("email"));
    }

    private static Arguments tampering(String words, Consumer<List<String>> change) {
        return Arguments.of(words, change);
    }

    private void ask(String user, String... queries) throws IOException {
        try (Ambit ambit = Ambit.open(file())) {
            for (String sql : queries) {
                var unused = catchThrowable(() -> Answers.rows(ambit, user, sql));
            }
        }
    }

    private List<String> found(String field, String... options) throws IOException {
        return audit("search", options)
                .out()
                .lines()
                .map(line -> ModelDraft.parse(line).path(field).asText())
                .toList();
    }

    private Run audit(String command, String... options) throws IOException {
        return Run.of(Stream.concat(Stream.of("audit", command, "--model", file().toString()), Stream.of(options))
                .toArray(String[]::new));
    }

    private Path file() throws IOException {
        return model.writeTo(folder.resolve("model.json"));
    }
}
