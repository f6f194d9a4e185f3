package dev.ambit;

import static dev.ambit.fixture.Answers.assertRefused;
import static dev.ambit.fixture.Answers.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.fixture.ModelDraft;
import dev.ambit.fixture.Office;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ModelTextTest {
    private static final Office OFFICE = new Office();

    @TempDir
    private Path folder;

    @Test
    void aTextServesAsAFileDoes() throws IOException {
        Path audit = folder.resolve("audit.jsonl");
        try (Ambit ambit = Ambit.builderFromText(
                        "\uFEFF// A comment\n" + text(OFFICE.model().withText("audit.file", audit)))
                .open()) {
            assertThat(rows(ambit, "head", Office.NOTES)).containsExactly("2", "3");
        }
        assertThat(audit).content().contains(Office.NOTES);
        assertRefused("F0000", "the model's text: line 2", Ambit.builderFromText("{\n\"tables\" 1}")::open);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            include    | ["more.json"] | must be an absolute path
            audit.file | "audit.jsonl" | must be an absolute path
            lock       | "enforce"     | has no lock file
            """)
    void whatNeedsAFolderIsRefused(String place, String value, String words) throws IOException {
        assertRefused("F0000", words, Ambit.builderFromText(text(OFFICE.model().with(place, value)))::open);
    }

    @Test
    void aTextThatStandsForAFileFindsWhatIsBesideIt() throws IOException {
        Ambit.Builder builder = Ambit.builderFromText(
                text(OFFICE.model()
                        .with("include", "['more.json']")
                        .withText("audit.file", "audit.jsonl")
                        .withText("lock", "enforce")),
                folder.resolve("office.json"));
        Files.writeString(folder.resolve("more.json"), "{\"views\": {\"notes\": {\"sql\": \"TABLE note\"}}}");
        assertRefused("F0000", "there is no office.lock.json", builder::open);

        Files.writeString(
                folder.resolve("office.lock.json"),
                "{\"tables\": {\"dept\": [\"id\"], \"note\": [\"id\", \"dept\", \"owner\"]}}");
        try (Ambit ambit = builder.open()) {
            assertThat(rows(ambit, "member", "TABLE notes")).containsExactly("2|2|1");
        }
        assertThat(folder.resolve("audit.jsonl")).content().contains("TABLE notes");
    }

    private static String text(ModelDraft model) throws IOException {
        return Files.readString(model.write());
    }
}
