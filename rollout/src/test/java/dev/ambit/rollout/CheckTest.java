package dev.ambit.rollout;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.core.engine.SharedEngine;
import dev.ambit.fixture.ModelDraft;
import dev.ambit.fixture.Office;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckTest {
    private final Office office = new Office();

    @TempDir
    Path folder;

    private List<String> check(ModelDraft model, boolean accept) throws IOException {
        Path file = model.writeTo(folder.resolve("model.json"));
        try (SharedEngine shared = SharedEngine.open(file)) {
            return Check.run(shared.engine(), file, accept).findings().stream()
                    .map(finding -> (finding.isError() ? "error: " : "") + finding.text())
                    .toList();
        }
    }

    @Test
    void eachWarningEndsWhenItsCauseIsMended() throws IOException {
        office.execute("CREATE TABLE stray (id int)");
        assertThat(check(office.model(), false))
                .satisfiesExactly(
                        line -> assertThat(line).endsWith("more than the model needs: public.stray"),
                        line -> assertThat(line).startsWith("note.secret is not masked"),
                        line -> assertThat(line).startsWith("note.dept decides who sees a row"),
                        line -> assertThat(line).startsWith("note.owner decides who sees a row"),
                        line -> assertThat(line).startsWith("no columns are recorded"));
        office.execute("DROP TABLE stray; CREATE INDEX ON note (dept); CREATE INDEX ON note (owner)");
        ModelDraft model = office.model().with("tables.note.columns.secret.reviewed", "true");
        assertThat(check(model, true)).isEmpty();
        office.execute("ALTER TABLE note ADD mood text");
        assertThat(check(model, false)).containsExactly("note.mood is new since check --accept, and callers see it");
    }

    @Test
    void generatedColumnsAreNotedAndDoubtfulAdditionsWarnedOf() throws IOException {
        office.execute("""
                ALTER TABLE note ADD tail text GENERATED ALWAYS AS (right(secret, 1)) STORED,
                                 ADD area text GENERATED ALWAYS AS (upper(region)) STORED;
                CREATE CAST (int2 AS bool) WITH INOUT AS IMPLICIT
                """);
        Path file = office.model().with("tables.note.except", "['secret']").writeTo(folder.resolve("model.json"));
        try (SharedEngine shared = SharedEngine.open(file)) {
            Check.Report report = Check.run(shared.engine(), file, false);
            assertThat(report.notes()).singleElement().asString().startsWith("note.tail is generated from secret");
            assertThat(report.findings()).anyMatch(finding -> finding.text().contains("the cast from int2 to bool"));
        }
    }

    @Test
    void anAccountThatCanWriteIsAnErrorEvenWhereTheModelAllowsIt() throws IOException {
        office.execute("GRANT UPDATE ON note TO " + office.role());
        assertThat(check(office.model().with("source.allowWritableAccount", "true"), true))
                .anyMatch(line -> line.startsWith("error: "));
        assertThat(folder.resolve("model.lock.json")).doesNotExist();
    }

    @Test
    void policyTestsFailWhenThePolicyIsLoosened() throws IOException {
        Files.writeString(
                folder.resolve("model.tests.json"), ModelDraft.parse("""
            [{name: 'own', as: 'clerk', sql: 'SELECT id, id > 1, NULL FROM note', rows: [[4.0, true, null]]},
             {name: 'hidden', as: 'root', sql: 'SELECT secret FROM note', refused: true},
             {name: 'typo', as: 'root', sql: 'SELEC 1', refused: true}]
            """).toString());
        assertThat(check(office.model().with("tables.note.except", "['secret']"), false))
                .filteredOn(line -> line.startsWith("error"))
                .singleElement()
                .asString()
                .contains("\"typo\" failed: it ended with 42601");
        assertThat(check(office.model().with("tables.note.rows", "'all'"), false))
                .contains(
                        "error: the test \"own\" failed: row 1 differs in the column \"id\"",
                        "error: the test \"hidden\" failed: it was answered");
    }

    @Test
    void aRoleThatNobodyHasIsLikelyATypo() throws IOException {
        ModelDraft model = office.model()
                .with("directory.users", "'SELECT name FROM person'")
                .with("tables.note.rows.scopes", "{haed: 'SELF', staff: 'ALL'}");
        assertThat(check(model, false))
                .filteredOn(line -> line.contains("the role"))
                .containsExactly("the model names the role \"haed\", which no user has");
    }
}
