package dev.ambit.realschema;

import static dev.ambit.fixture.Answers.assertRefused;
import static dev.ambit.fixture.Answers.refusal;
import static dev.ambit.realschema.Clinic.ask;
import static dev.ambit.realschema.Clinic.model;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.Ambit;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.fixture.ModelDraft;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tenants, shared rows, and roles that add up. */
class CompanyRowsTest {
    private static final String VISITS = "SELECT id FROM visit ORDER BY 1";
    private static final String REFERRED = "id IN (SELECT visit FROM referral r WHERE r.doctor = :id)";

    @Test
    void alwaysBindsEveryScopeAndOpenTablesUnlessTheyAreExempt() {
        assertThat(ask(model("chief: 'ALL'"), "SELECT id FROM staff ORDER BY 1"))
                .containsExactly("1", "2", "3", "4");
        assertThat(ask(model("chief: 'ALL'"), "SELECT count(*) FROM dose")).containsExactly("5");
        assertThat(ask(model(""), "SELECT day FROM closure")).containsExactly("1");
        assertThat(ask(model("").with("tables.closure.rows", "{exempt: ['tenant']}"), "SELECT day FROM closure"))
                .containsExactly("1", "2");
    }

    @Test
    void anotherTenantsRowRaisesNoError() {
        assertThat(ask(model("chief: 'ALL'"), "SELECT id FROM visit WHERE id = 5 AND code::int > 0"))
                .isEmpty();
    }

    @Test
    void anAccountWithoutATenantIsRefused() {
        assertRefused(
                SqlState.FORBIDDEN,
                "clinic",
                () -> ask(model("chief: 'ALL'").with("users.ann.attributes", "{}"), VISITS));
    }

    @Test
    void alsoAddsToTheScopeButNotToTheTenant() {
        ModelDraft model = model("doctor: 'SELF'").with("tables.visit.rows.also", "['" + REFERRED + "']");
        assertThat(ask(model, VISITS)).containsExactly("1", "2", "3");
        assertThat(ask(model, "SELECT visit FROM dose ORDER BY 1")).containsExactly("1", "2", "3");
        assertThat(ask(model.with("users.ann", Clinic.user("")), VISITS)).isEmpty();
    }

    @Test
    void alsoCanBeForSomeRoles() {
        String also = "[{where: '" + REFERRED + "', roles: ['doctor']}]";
        assertThat(ask(model("doctor: 'SELF'").with("tables.visit.rows.also", also), VISITS))
                .containsExactly("1", "2", "3");
        assertThat(ask(model("porter: 'SELF'").with("tables.visit.rows.also", also), VISITS))
                .containsExactly("1", "2");
    }

    @Test
    void theConditionsOfSeveralNamedPoliciesAndTheTablesOwnAllHold() {
        ModelDraft model = model("chief: 'ALL'")
                .with("policies.rows", "{scoped: {deptColumn: 'ward', where: 'id > 1'}, early: {where: 'id < 6'}}")
                .with("tables.visit.rows", "{policy: ['scoped', 'early'], where: 'id <> 3'}");
        assertThat(ask(model, VISITS)).containsExactly("2", "4");
    }

    @Test
    void underUnionASecondRoleTakesNoRowAway() {
        ModelDraft model = model("doctor: 'SELF', nurse: 'DEPT'");
        assertThat(ask(model, VISITS)).containsExactly("1", "2", "6");
        assertThat(ask(model, "SELECT visit FROM dose ORDER BY 1")).containsExactly("1", "2", "6");
        assertThat(ask(model.with("combineRoles", null), VISITS)).containsExactly("1", "6");
    }

    @Test
    void underUnionAWiderScopeCountsBesideTheWidestOfAll() {
        ModelDraft model = model("chief: 'ALL', head: 'DEPT_AND_SUB'").with("tables.visit.grantedTo", "['head']");
        // Every ward lies below the first.
        assertThat(ask(model, VISITS)).containsExactly("1", "2", "3", "4", "6");
        assertThat(ask(model.with("users.ann.departments", "[2]"), VISITS)).containsExactly("2", "3", "4");
    }

    @ParameterizedTest
    @ValueSource(strings = {"audience = ANY (:roles)", "EXISTS (SELECT FROM closure WHERE audience = ANY (:roles))"})
    void underUnionRolesHoldsOneRoleAtATime(String where) {
        ModelDraft model = model("doctor: 'SELF', nurse: 'DEPT'").withText("tables.visit.rows.where", where);
        assertThat(ask(model, VISITS)).containsExactly("1", "2");
        assertThat(ask(model.with("combineRoles", null), VISITS)).containsExactly("1", "6");
    }

    @Test
    void anAttributeWinsOverTheCallersOwnLists() {
        ModelDraft model = model("chief: 'ALL'").withText("tables.visit.rows.where", "ward = ANY (:departments)");
        assertThat(ask(model, VISITS)).containsExactly("1", "6");
        assertThat(ask(model.withText("users.ann.attributes.departments", "{3}"), VISITS))
                .containsExactly("4");
    }

    @Test
    void aNoticeNamesEachScopeThatCounts() {
        try (Ambit ambit = model("doctor: 'SELF', nurse: 'DEPT'").open()) {
            assertThat(ambit.explain("ann", "SELECT FROM visit, closure").notices())
                    .containsExactly(
                            "The rows of visit are limited to your own rows and your departments.",
                            "The rows of closure are limited by a row policy.");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            always.tenant.column  | 'clinik'                  | Did you mean "clinic"
            always.tenant.where   | 'clinic > 5'              | always.tenant.where, on staff
            tables.closure.rows   | {exempt: ['tenat']}       | Did you mean "tenant"
            tables.closure.rows   | {also: ['day = 1']}       | needs a deptColumn or a userColumn
            tables.visit.rows.also | ['cod = 1']              | tables.visit.rows.also
            tables.visit.rows.also | ['code']                 | tables.visit.rows.also
            combineRoles          | 'onion'                   | Did you mean "union"
            """)
    void aMistakeIsNamedWhenTheModelIsOpened(String place, String json, String words) {
        AmbitException refusal = refusal(model("").with(place, json)::open);
        assertThat(refusal.sqlState()).isEqualTo(SqlState.BAD_MODEL);
        assertThat(refusal.getMessage()).contains(words);
    }
}
