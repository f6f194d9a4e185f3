package dev.ambit.realschema;

import static dev.ambit.fixture.Answers.assertRefused;
import static dev.ambit.fixture.Answers.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.Ambit;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;

/** A generated column must not show what its inputs hide. */
class GeneratedColumnTest {
    private static final CustomSchema SCHEMA = new CustomSchema("""
            CREATE TABLE member (
              name text, phone text, born date,
              tail text GENERATED ALWAYS AS (right(phone, 4)) STORED,
              words tsvector GENERATED ALWAYS AS (to_tsvector('simple', name || ' ' || phone)) STORED,
              year int GENERATED ALWAYS AS (extract(year FROM born)) STORED,
              shout text GENERATED ALWAYS AS (upper(name)) STORED);
            INSERT INTO member VALUES ('ann', '10055501234', '1990-05-05');
            CREATE TABLE call (phone text, label text);
            CREATE TABLE old_call (label text GENERATED ALWAYS AS (right(phone, 4)) STORED, phone text);
            INSERT INTO old_call (phone) VALUES ('10055501234');
            """);
    private static final String MEMBER =
            "member: {rows: 'all', except: ['born'], columns: {phone: {mask: 'phone', clearFor: ['admin']} %s}}";

    @Test
    void itIsNullForThoseWhoCannotSeeItsInputs() {
        try (Ambit ambit = SCHEMA.open(MEMBER.formatted(""))) {
            String sql = "SELECT tail, words IS NULL, year, shout, pg_typeof(year) FROM member";
            assertThat(rows(ambit, "member", sql)).containsExactly("null|t|null|ANN|integer");
            assertThat(rows(ambit, "root", sql)).containsExactly("1234|f|null|ANN|integer");
            String search = "SELECT name FROM member WHERE words @@ '10055501234'";
            assertThat(rows(ambit, "member", search)).isEmpty();
            assertThat(rows(ambit, "root", search)).containsExactly("ann");
        }
    }

    @Test
    void aNoticeSaysWhyWithoutNamingTheInput() {
        try (Ambit ambit = SCHEMA.open(MEMBER.formatted(""))) {
            assertThat(ambit.explain("member", "SELECT 1 FROM member WHERE year > 0")
                            .notices())
                    .contains(
                            "member.year is NULL, since it is generated from a column that is masked or hidden for you.")
                    .noneMatch(notice -> notice.contains("born"));
        }
    }

    @Test
    void itsOwnMaskDecides() {
        try (Ambit ambit =
                SCHEMA.open(MEMBER.formatted(", year: {mask: 'none'}, tail: {mask: 'partial', keepLast: 1}"))) {
            assertThat(rows(ambit, "member", "SELECT year, tail, words FROM member"))
                    .containsExactly("1990|****4|null");
        }
    }

    @Test
    void aDescriptionIsNoMask() {
        try (Ambit ambit = SCHEMA.open(MEMBER.formatted(", year: {description: 'Of birth', reviewed: true}"))) {
            assertThat(rows(ambit, "member", "SELECT year FROM member")).containsExactly("null");
        }
    }

    @Test
    void theMaskNoneTakesNoOtherKey() {
        assertRefused(
                "F0000",
                "year.clearFor: means nothing",
                () -> SCHEMA.open(MEMBER.formatted(", year: {mask: 'none', clearFor: ['admin']}")));
    }

    @Test
    void aChildMayGenerateWhatItsParentStores() throws SQLException {
        // From PostgreSQL 16 on the parent's must be generated too, but it can have other inputs.
        if (Integer.parseInt(SCHEMA.ask("SHOW server_version_num").get(0)) >= 160_000) {
            SCHEMA.execute("ALTER TABLE call DROP label, ADD label text GENERATED ALWAYS AS ('none') STORED");
        }
        SCHEMA.execute("ALTER TABLE old_call INHERIT call");
        try (Ambit ambit = SCHEMA.open("call: {rows: 'all', columns: {phone: {mask: 'full', clearFor: ['admin']}}}")) {
            assertThat(rows(ambit, "member", "SELECT label FROM call")).containsExactly("null");
            assertThat(rows(ambit, "root", "SELECT label FROM call")).containsExactly("1234");
        }
    }
}
