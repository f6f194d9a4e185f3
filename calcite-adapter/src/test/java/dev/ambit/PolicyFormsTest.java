package dev.ambit;

import static dev.ambit.fixture.Answers.assertRefused;
import static dev.ambit.fixture.Answers.refusal;
import static dev.ambit.fixture.Answers.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.fixture.ModelDraft;
import dev.ambit.fixture.Office;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PolicyFormsTest {
    private final Office office = new Office();

    private static List<String> seenBy(ModelDraft model, String user, String sql) {
        try (Ambit ambit = model.open()) {
            return rows(ambit, user, sql);
        }
    }

    @Test
    void tablesOfOneNameInTwoSchemasKeepTheirOwnPolicies() {
        office.execute("CREATE SCHEMA old; CREATE TABLE old.note AS TABLE note; CREATE TABLE old.other (id int);"
                + " GRANT USAGE ON SCHEMA old TO %1$s; GRANT SELECT ON ALL TABLES IN SCHEMA old TO %1$s"
                        .formatted(office.role()));
        ModelDraft model = office.model()
                .with("tables", "{note: {rows: {deptColumn: 'dept'}}, 'old.note': {rows: {userColumn: 'owner'}}}");
        assertThat(seenBy(model, "clerk", "SELECT id FROM old.note")).containsExactly("4");
        assertThat(seenBy(model, "clerk", Office.NOTES)).isEmpty();
        assertRefused("42P01", "old.other", () -> seenBy(model, "root", "TABLE old.other"));
    }

    @Test
    void includedFilesAddTablesAndPoliciesButReplaceNothing(@TempDir Path folder) throws IOException {
        Files.writeString(
                folder.resolve("shared.json"),
                ModelDraft.parse("{policies: {rows: {mine: {userColumn: 'owner'}}, masks: {gone: {mask: 'full'}}}}")
                        .toString());
        Files.writeString(
                folder.resolve("notes.json"),
                "\uFEFF"
                        + ModelDraft.parse(
                                "{tables: {note: {rows: {policy: 'mine'}, columns: {secret: {policy: 'gone'}}}}}")
                        + "\r\n");
        ModelDraft model = office.model().with("include", "['shared.json', 'notes.json']");
        Path file = folder.resolve("model.json");
        assertRefused(
                SqlState.BAD_MODEL, "notes.json: tables.note: another file", () -> Ambit.open(model.writeTo(file)));
        try (Ambit ambit = Ambit.open(model.with("tables.note", null).writeTo(file))) {
            assertThat(rows(ambit, "clerk", "SELECT id, secret FROM note")).containsExactly("4|******");
        }
    }

    @Test
    void aTableCannotLoosenTheNamedPolicyThatItUses() {
        ModelDraft model = office.model().with("policies.rows.live", "{where: 'id > 2'}");
        assertThat(seenBy(model.with("tables.note.rows", "{policy: 'live', deptColumn: 'dept'}"), "head", Office.NOTES))
                .containsExactly("3");
        assertThat(seenBy(model.with("tables.note.rows", "{policy: 'live', where: 'id < 4'}"), "head", Office.NOTES))
                .containsExactly("3");
        model.with("policies.rows.mine", "{userColumn: 'owner'}");
        assertRefused(
                SqlState.BAD_MODEL,
                "tables.note.rows.userColumn",
                model.with("tables.note.rows", "{policy: 'mine', userColumn: 'id'}")::open);
    }

    @Test
    void aTableGrantedToOthersDoesNotExistNorDoesWhatIsBuiltOnIt() {
        ModelDraft model = office.model()
                .with("tables.note.grantedTo", "['head']")
                .with("tables.dept.rows", "{via: {column: 'id', table: 'note', key: 'dept'}}")
                .with("views.ids.sql", "'SELECT id FROM note'")
                .with("metrics.notes", "{table: 'note', expression: 'count(*)'}");
        try (Ambit ambit = model.open()) {
            assertThat(rows(
                            ambit,
                            "head",
                            "SELECT (SELECT count(*) FROM ids), (SELECT count(*) FROM dept), MEASURE(notes) FROM note"))
                    .containsExactly("2|2|2");
            assertThat(rows(ambit, "root", "TABLE dept")).isEmpty();
            for (String sql : List.of("TABLE note", "TABLE ids", "TABLE notes", "SELECT MEASURE(notes) FROM dept")) {
                AmbitException refusal = refusal(() -> ambit.query("root", sql));
                assertThat(refusal).hasMessageContaining("does not exist");
                assertThat(refusal.hint().orElse("")).doesNotContain("note", "ids");
            }
        }
    }

    @Test
    void aRolesScopeCanBeWiderOrNarrowerOnOneTable() {
        ModelDraft model = office.model()
                .with("tables.dept.rows", "{deptColumn: 'id'}")
                .with("tables.note.rows.scopes", "{temp: 'DEPT_AND_SUB', staff: 'ALL', admin: 'SELF'}");
        try (Ambit ambit = model.open()) {
            assertThat(rows(ambit, "clerk", Office.NOTES)).containsExactly("2", "3");
            assertThat(rows(ambit, "member", Office.NOTES)).hasSize(4);
            assertThat(rows(ambit, "member", "SELECT id FROM dept")).containsExactly("2");
            assertThat(rows(ambit, "root", Office.NOTES)).containsExactly("1", "2", "3");
            assertThat(rows(ambit, "root", "SELECT id FROM dept")).hasSize(4);
        }
    }

    @Test
    void aRolesListAddsToWhatTheWidestScopeGives() {
        try (Ambit ambit = office.model()
                .with("roles", "{temp: {departments: [1]}, staff: {departments: [4]}}")
                .open()) {
            assertThat(rows(ambit, "clerk", Office.NOTES)).containsExactly("1", "4");
            assertThat(rows(ambit, "member", Office.NOTES)).containsExactly("2", "4");
            assertThat(rows(ambit, "head", Office.NOTES)).containsExactly("2", "3");
            office.execute("UPDATE duty SET scope = 'CUSTOM' WHERE role = 'temp'");
            assertThat(rows(ambit, "clerk", Office.NOTES)).containsExactly("1");
        }
    }

    @Test
    void aColumnIsClearOnOnesOwnRowAlone() {
        ModelDraft model = office.model().with("tables.note.columns.secret", "{mask: 'full', clearForOwner: true}");
        assertThat(seenBy(model, "root", "SELECT secret FROM note ORDER BY id"))
                .containsExactly("s1", "s2", "s3", "******");
        assertThat(seenBy(model, "root", "SELECT id FROM note WHERE secret = 's4'"))
                .isEmpty();
        assertThat(seenBy(model.with("tables.note.except", "['owner']"), "clerk", "SELECT secret FROM note"))
                .containsExactly("s4");
    }

    @Test
    void aViewShowsWhatItsCallerMaySee() {
        ModelDraft model = office.model()
                .with("tables.note.columns.secret", "{mask: 'full', clearFor: ['admin']}")
                .with(
                        "views",
                        "{outer_one: {sql: 'SELECT max(loud), count(*) FROM inner_one'}, inner_one: {sql: 'SELECT upper(secret) AS loud FROM note'}}");
        assertThat(seenBy(model, "root", "TABLE outer_one")).containsExactly("S4|4");
        assertThat(seenBy(model, "head", "TABLE outer_one")).containsExactly("******|2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
        views | {a: {sql: 'TABLE b'}, b: {sql: 'TABLE a'}} | it leads in a circle
        views | {a: {sql: 'TABLE person'}} | views.a.sql: relation "person" does not exist
        views | {note: {sql: 'SELECT 1'}} | a table has this name too
        views | {a: {sql: 'SELECT id, id FROM note'}} | a name of its own for each
        metrics | {m: {table: 'note', expression: 'id'}} | must aggregate
        metrics | {m: {table: 'note', expression: 'sum(region)'}} | metrics.m: function sum(text) does not exist
        examples | [{question: 'Why?', sql: 'SELECT why FROM note'}] | examples[0].sql: column "why" does not exist
        tables.note.relationships | [{column: 'dept', table: 'dept', key: 'di'}] | "dept" shows no column "di"
        """)
    void aBrokenDefinitionNamesItsPlace(String place, String json, String words) {
        assertRefused(SqlState.BAD_MODEL, words, office.model().with(place, json)::open);
    }

    @Test
    void aNoticeNamesWhatReallyLimitsTheRows() {
        try (Ambit ambit = office.model()
                        .with("tables", "{note: {rows: {userColumn: 'owner'}}, dept: {rows: {where: 'id > 1'}}}")
                        .open();
                Result result = ambit.query("head", "SELECT FROM note, dept")) {
            assertThat(result.notices())
                    .containsExactlyInAnyOrder(
                            "The rows of note are limited to your own rows.",
                            "The rows of dept are limited by a row policy.");
        }
    }

    @Test
    void aMetricNeedsAKeyThatHoldsAndSaysWhenAMaskBreaksIt() {
        office.execute("CREATE TABLE old_note () INHERITS (note); INSERT INTO old_note TABLE note");
        ModelDraft model = office.model()
                .with("metrics.total", "{table: 'note', expression: 'sum(dept)'}")
                .with("tables.note.columns.dept", "{mask: 'full', clearFor: ['admin']}");
        try (Ambit ambit = model.open()) {
            assertThat(rows(ambit, "root", "SELECT MEASURE(total) FROM note")).containsExactly("20");
            assertRefused(
                    "0A000", "no primary key", () -> ambit.query("root", "SELECT MEASURE(total) FROM note, dept"));
            assertRefused(
                    "42883", "masked for you: note.dept", () -> ambit.query("head", "SELECT MEASURE(total) FROM note"));
            assertRefused("42703", "write MEASURE(total)", () -> ambit.query("head", "SELECT total FROM note"));
            assertRefused(
                    "42P18",
                    "parameter $1",
                    () -> ambit.query("head", "SELECT FROM note WHERE $1 IS NULL", (Object) null));
        }
    }
}
