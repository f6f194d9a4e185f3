package dev.ambit;

import static dev.ambit.fixture.Answers.assertRefused;
import static dev.ambit.fixture.Answers.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.error.SqlState;
import dev.ambit.fixture.ModelDraft;
import dev.ambit.fixture.Office;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Accounts under {@code users}. */
class ListedUserTest {
    private static final Office OFFICE = new Office();

    @ParameterizedTest
    @CsvSource({"2001-01-31, 1", "2001-01-31T18:00:00+08:00, 1", "2999-01-31, 4"})
    void aRoleCountsUntilItsEnd(String until, int notes) {
        try (Ambit ambit = OFFICE.model()
                .with("roles.audit.scope", "'ALL'")
                .with("users.guest", "{id: 4, roles: {temp: 'SELF', audit: {until: '" + until + "'}}}")
                .open()) {
            assertThat(rows(ambit, "guest", Office.NOTES)).hasSize(notes);
        }
    }

    @Test
    void anEndWithoutAnOffsetIsAMistake() {
        ModelDraft model =
                OFFICE.model().with("users.guest", "{roles: {audit: {scope: 'ALL', until: '2999-01-31T18:00'}}}");

        assertRefused(SqlState.BAD_MODEL, "users.guest.roles.audit.until", model::open);
    }

    @Test
    void anAttributeCanBeAList() {
        try (Ambit ambit = OFFICE.model()
                .withText("tables.note.rows.where", "id = ANY(:notes)")
                .with("users.guest", "{roles: {audit: 'ALL'}, attributes: {notes: [1, 3]}}")
                .open()) {
            assertThat(rows(ambit, "guest", Office.NOTES)).containsExactly("1", "3");
        }
    }
}
