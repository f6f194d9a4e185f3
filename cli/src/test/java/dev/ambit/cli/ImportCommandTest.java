package dev.ambit.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.fixture.ModelDraft;
import dev.ambit.fixture.Office;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ImportCommandTest {
    private final ModelDraft draft = new Office().model();

    @TempDir
    Path folder;

    @Test
    void theFileIsWrittenOnceAndWorksWhenIncluded() throws IOException {
        String model = draft.writeTo(folder.resolve("model.json")).toString();
        String input = Files.writeString(folder.resolve("osi.yaml"), """
                semantic_model:
                  - name: office
                    datasets: [{name: notes, source: public.note}, {name: people, source: public.person}]
                    metrics: [{name: notes, expression: {dialects: [{dialect: ANSI_SQL, expression: COUNT(notes.id)}]}}]
                """).toString();
        Path out = folder.resolve("osi.json");

        Run printed = Run.of("import", "--model", model, input);
        Run written = Run.of("import", "--model", model, input, "--out", out.toString());
        Run again = Run.of("import", "--model", model, input, "--out", model);

        assertThat(written.exitCode()).as(written.err()).isZero();
        assertThat(written.err())
                .contains("- dataset people: the model does not expose", "\"include\": [\"osi.json\"]");
        assertThat(out).hasContent(printed.out());
        assertThat(again.exitCode()).isEqualTo(1);
        assertThat(again.err()).contains("overwrites nothing");

        draft.with("include", "['osi.json']").writeTo(Path.of(model));
        assertThat(Run.of(
                                "query",
                                "--model",
                                model,
                                "--as",
                                "head",
                                "--format",
                                "csv",
                                "SELECT MEASURE(notes) FROM note")
                        .out()
                        .lines())
                .endsWith("2");
        Run nothingNew = Run.of("import", "--model", model, input);
        assertThat(nothingNew.exitCode()).isEqualTo(1);
        assertThat(nothingNew.out()).isEmpty();
        assertThat(nothingNew.err()).contains("already defines metrics.notes", "could be added to the model");
    }
}
