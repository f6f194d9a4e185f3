package dev.ambit.core.model;

import static dev.ambit.fixture.Answers.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.error.SqlState;
import dev.ambit.fixture.ModelDraft;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IncludesTest {
    private static final String POLICY = """
            {rows: {userColumn: 'owner'}, description: 'Notes', synonyms: ['memo'], key: 'id',
             columns: {secret: {mask: 'full'}, body: {description: 'The text'}}, dimensions: {one: {expression: '1'}}}""";

    /** Each entry for the table stands in a file of its own. */
    private static TableModel note(String... entries) {
        ModelDocument model = new ModelDocument(
                Path.of("model.json"), ModelDraft.parse("{source: {url: 'jdbc:postgresql://localhost/db'}}"), Map.of());
        for (String entry : entries) {
            model = Includes.with(model, ModelDraft.parse("{tables: {note: " + entry + "}}"));
        }
        return ModelLoader.load(model).policy().tables().get("note");
    }

    @Test
    void anotherFileAddsMeaningInEitherOrder() {
        String meaning = """
                {description: 'Notes', synonyms: ['memo', 'jotting'], relationships: [{column: 'dept', table: 'dept', key: 'id'}],
                 columns: {secret: {description: 'Private'}}, dimensions: {two: {expression: '2'}}}""";
        for (TableModel note : List.of(note(POLICY, meaning), note(meaning, POLICY))) {
            assertThat(note.rows().userColumn()).isEqualTo("owner");
            assertThat(note.masks()).containsOnlyKeys("secret");
            assertThat(note.column("secret").meaning().description()).isEqualTo("Private");
            assertThat(note.meaning().synonyms()).containsExactlyInAnyOrder("memo", "jotting");
            assertThat(note.relationships()).hasSize(1);
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{rows: 'all'}",
                "{only: ['id']}",
                "{except: ['id']}",
                "{grantedTo: ['admin']}",
                "{columns: {body: {mask: 'none'}}}",
                "{columns: {secret: {clearFor: ['staff']}}}",
                "{columns: {body: {reviewed: true}}}",
                "{description: 'Other'}",
                "{key: 'owner'}",
                "{columns: {body: {description: 'Other'}}}",
                "{dimensions: {one: {expression: '2'}}}"
            })
    void policyOrAClashIsRefusedInEitherOrder(String entry) {
        assertRefused(SqlState.BAD_MODEL, "another file of the model defines this too", () -> note(POLICY, entry));
        assertRefused(SqlState.BAD_MODEL, "another file of the model defines this too", () -> note(entry, POLICY));
    }

    @Test
    void meaningAloneExposesNothing() {
        assertRefused(SqlState.BAD_MODEL, "\"rows\" is missing", () -> note("{description: 'Notes'}", "{key: 'id'}"));
    }

    @Test
    void aDescriptionDoesNotClearAColumnWhoseMaskWasForgotten() {
        String forgotten = "{rows: 'all', columns: {secret: {}}}";
        String meaning = "{columns: {secret: {description: 'Private'}}}";
        assertRefused(SqlState.BAD_MODEL, "\"mask\" is missing", () -> note(forgotten, meaning));
        assertRefused(SqlState.BAD_MODEL, "\"mask\" is missing", () -> note(meaning, forgotten));
    }
}
