package dev.ambit.realschema;

import static dev.ambit.fixture.Answers.assertRefused;
import static dev.ambit.fixture.Answers.refusal;
import static dev.ambit.fixture.Answers.rows;
import static dev.ambit.realschema.Clinic.ask;
import static dev.ambit.realschema.Clinic.model;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.Ambit;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.fixture.ModelDraft;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Columns for some roles, masks that keep a type, and what roles in union make of them. */
class CompanyColumnsTest {
    private static final String BOTH = "payroll: 'DEPT', viewer: 'ALL'";

    @Test
    void underUnionAValueIsClearOnlyOnTheRowsOfTheRoleThatClearsIt() {
        ModelDraft model = model(BOTH).with("tables.staff.columns.wage", "{mask: 'null', clearFor: ['payroll']}");
        String sql = "SELECT wage, double_wage FROM staff ORDER BY id";
        assertThat(ask(model, sql)).containsExactly("100.00|200.00", "200.00|400.00", "null|null", "null|null");
        assertThat(ask(model, "SELECT count(*) FROM staff WHERE wage = 300")).containsExactly("0");
        assertThat(ask(model.with("combineRoles", null), sql)).contains("300.00|600.00");
    }

    @Test
    void aCellIsClearOrMaskedOrNullByTheRolesThatGiveItsRow() {
        ModelDraft model = model("own: 'SELF', hr: 'DEPT', viewer: 'ALL'")
                .with("tables.staff.columns.rating", "{mask: 'full', clearFor: ['own'], grantedTo: ['own', 'hr']}");
        assertThat(ask(model, "SELECT rating FROM staff ORDER BY id")).containsExactly("r1", "******", "null", "null");
    }

    @Test
    void aChildsValueIsClearOnlyUnderTheParentsOfThatRole() {
        ModelDraft model = model("doctor: 'SELF', nurse: 'DEPT'")
                .with("tables.dose.columns.drug", "{mask: 'full', clearFor: ['doctor']}");
        assertThat(ask(model, "SELECT drug FROM dose WHERE visit::text::int > 0 ORDER BY visit"))
                .containsExactly("drug 1", "drug 2", "******");
    }

    @Test
    void aGrantedColumnExistsForNobodyElseInAPlanTheCatalogOrAView() {
        ModelDraft model = model("hr: 'ALL'")
                .with("users.bo", Clinic.user("viewer: 'ALL'"))
                .with("tables.staff.columns.rating", "{grantedTo: ['hr']}")
                .with(
                        "views",
                        "{rated: {sql: 'SELECT rating FROM staff'}, everything: {sql: 'TABLE staff'}, ids: {sql: 'SELECT id FROM staff'}}")
                .with("metrics", "{ratings: {table: 'staff', expression: 'count(rating)'}}");
        String catalog = "SELECT table_name FROM information_schema.columns WHERE column_name = 'rating' ORDER BY 1";
        try (Ambit ambit = model.open()) {
            for (String sql : List.of(
                    "SELECT rating FROM staff",
                    "TABLE rated",
                    "TABLE everything",
                    "SELECT MEASURE(ratings) FROM staff")) {
                assertThat(rows(ambit, "ann", sql)).isNotEmpty();
                assertThat(refusal(() -> rows(ambit, "bo", sql)).getMessage()).contains("does not exist");
            }
            assertThat(rows(ambit, "bo", "TABLE staff").toString()).doesNotContain("r1");
            assertThat(rows(ambit, "bo", "TABLE ids")).hasSize(4);
            assertThat(rows(ambit, "ann", catalog)).containsExactly("everything", "rated", "staff");
            assertThat(rows(ambit, "bo", catalog)).isEmpty();
        }
    }

    @Test
    void aYearKeepsItsTypeAndFailsOnNoValue() {
        ModelDraft model =
                model("viewer: 'ALL'").with("tables.staff.columns", "{born: {mask: 'year'}, hired: {mask: 'year'}}");
        assertThat(ask(model, "SELECT born, hired, pg_typeof(born) FROM staff ORDER BY id"))
                .containsExactly(
                        "1981-01-01|2011-01-01 00:00:00|date",
                        "1982-01-01|infinity|date",
                        "null|null|date",
                        "null|null|date");
        assertRefused(
                SqlState.BAD_MODEL,
                "needs a date or a timestamp",
                model.with("tables.staff.columns.phone", "{mask: 'year'}")::open);
    }

    @Test
    void aMaskInSqlKeepsItsTypeAndNeverMeetsAHiddenRow() {
        ModelDraft model = withSql(model("viewer: 'ALL'"), "profile", "profile - 'ssn'");
        assertThat(ask(model, "SELECT profile ->> 'room', profile ->> 'ssn' FROM staff WHERE id = 2"))
                .containsExactly("2|null");
        assertThat(ask(
                        model,
                        "SELECT s.id FROM staff s JOIN visit v ON v.id = s.id WHERE s.id >= 5 AND profile IS NOT NULL"))
                .isEmpty();
        assertThat(ask(model, "SELECT data_type FROM information_schema.columns WHERE column_name = 'profile'"))
                .containsExactly("jsonb");
    }

    @Test
    void aMaskInSqlCanHoldAnyCharacter() {
        assertThat(ask(
                        withSql(model("viewer: 'ALL'"), "rating", "left(rating, 1) || '保密…'"),
                        "SELECT rating FROM staff WHERE id = 1"))
                .containsExactly("r保密…");
    }

    @Test
    void aMaskThatFailsOnAVisibleRowDoesNotQuoteIt() {
        AmbitException error = refusal(
                () -> ask(withSql(model("viewer: 'ALL'"), "rating", "rating::int / 10"), "SELECT rating FROM staff"));
        assertThat(error.sqlState()).isEqualTo("22P02");
        assertThat(error.getMessage()).doesNotContain("r1");
    }

    @Test
    void aMaskOfAnotherTypeIsTextBesideClearValues() {
        String sql = "SELECT wage, pg_typeof(wage) FROM staff WHERE id IN (2, 3) ORDER BY id";
        ModelDraft model = withSql(model("viewer: 'ALL'"), "wage", "wage > 250")
                .with("tables.staff.columns.wage.clearFor", "['payroll']");
        assertThat(ask(model, sql)).containsExactly("f|boolean", "t|boolean");
        assertThat(ask(model.with("users.ann", Clinic.user(BOTH)), sql)).containsExactly("200.00|text", "true|text");
        assertThat(ask(withSql(model, "wage", "round(wage, -3)"), sql)).containsExactly("200.00|numeric", "0|numeric");
    }

    @Test
    void suchTextSortsAsItsColumnDoes() {
        ModelDraft model = new CustomSchema("""
                CREATE TABLE guest (owner int, name varchar COLLATE "und-x-icu");
                INSERT INTO guest VALUES (NULL, 'Zoe'), (NULL, 'éva'), (NULL, 'ann')""")
                .model(
                        "guest: {rows: 'all', columns: {name: {mask: 'sql', expression: 'left(name, 1)', clearForOwner: 'owner'}}}");
        try (Ambit ambit = model.open()) {
            assertThat(rows(ambit, "member", "SELECT name FROM guest ORDER BY name"))
                    .containsExactly("a", "é", "Z");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            wag + 1                       | Did you mean wage?
            wage + rating                 | operator does not exist
            (SELECT max(wage) FROM staff) | a subquery
            wage * random()               | differs from call to call
            sum(wage)                     | aggregate
            """)
    void aMaskThatCannotWorkIsRefusedWhenTheModelIsOpened(String expression, String words) {
        assertThat(refusal(withSql(model(""), "wage", expression)::open).getMessage())
                .contains("tables.staff.columns.wage.expression", words);
    }

    private static ModelDraft withSql(ModelDraft model, String column, String expression) {
        return model.with("tables.staff.columns." + column + ".mask", "'sql'")
                .withText("tables.staff.columns." + column + ".expression", expression);
    }
}
