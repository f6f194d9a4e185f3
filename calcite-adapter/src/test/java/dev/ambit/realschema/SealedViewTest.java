package dev.ambit.realschema;

import static dev.ambit.fixture.Answers.assertRefused;
import static dev.ambit.fixture.Answers.refusal;
import static dev.ambit.realschema.Clinic.ask;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.core.Explained;
import dev.ambit.core.Origin;
import dev.ambit.core.Query;
import dev.ambit.core.User;
import dev.ambit.core.VisibleTable;
import dev.ambit.core.engine.SharedEngine;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.fixture.ModelDraft;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Views that see more than their caller. */
class SealedViewTest {
    private static final String AVERAGES =
            "SELECT ward, round(avg(wage)) AS wage FROM staff GROUP BY ward HAVING count(*) >= 2";

    @Test
    void aViewSeesAMaskedColumnOnTheCallersOwnRows() {
        ModelDraft model = model("nurse: 'DEPT'", AVERAGES).with("views.v.sees", "['staff.wage']");
        assertThat(ask(model, "TABLE v")).containsExactly("1|150");
        assertThat(ask(model, "SELECT s.wage, v.wage FROM staff s JOIN v USING (ward)"))
                .containsExactly("null|150", "null|150");
        assertThat(ask(model.with("views.v.sees", null), "TABLE v")).containsExactly("1|null");
    }

    @Test
    void allRowsOfLiftsTheScopeButNotTheTenantNorTheNeedForARole() {
        ModelDraft model =
                model("nurse: 'SELF'", "SELECT count(*) AS n FROM visit").with("views.v.allRowsOf", "['visit']");
        assertThat(ask(model, "SELECT (SELECT count(*) FROM visit), n FROM v")).containsExactly("2|5");
        assertThat(ask(model.with("users.ann", Clinic.user("")), "TABLE v")).containsExactly("0");
    }

    @Test
    void aChildIsFreeOnlyIfItsParentIsListedToo() {
        ModelDraft model = model("nurse: 'SELF'", "SELECT count(*) AS n FROM dose");
        assertThat(ask(model.with("views.v.allRowsOf", "['dose']"), "TABLE v")).containsExactly("2");
        assertThat(ask(model.with("views.v.allRowsOf", "['dose', 'visit']"), "TABLE v"))
                .containsExactly("5");
    }

    @Test
    void itReadsATableThatItsCallerLacksAndNeverNamesIt() {
        ModelDraft model = model("nurse: 'DEPT'", AVERAGES)
                .with("views.v.sees", "['staff.wage']")
                .with("tables.staff.grantedTo", "['hr']");
        assertThat(ask(model, "TABLE v")).containsExactly("1|150");
        assertRefused(SqlState.UNKNOWN_TABLE, "staff", () -> ask(model, "SELECT FROM v, staff"));
        try (SharedEngine shared = SharedEngine.open(model.write())) {
            Explained explained = shared.engine()
                    .queries()
                    .explain(Query.of(new Origin("ann", "test"), "TABLE v", Query.Options.NONE));
            assertThat(explained.shownSql() + explained.notices() + explained.limited())
                    .doesNotContain("staff");
            assertThat(explained.sentSql()).contains("staff");
        }
        assertRefused(SqlState.UNKNOWN_TABLE, "\"v\"", () -> ask(model.with("views.v.grantedTo", "['hr']"), "TABLE v"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT count(*) FROM v WHERE code::int > 0",
                "SELECT count(*) FROM v WHERE code NOT LIKE 'secret\\' AND id < 5",
                "SELECT count(*) FROM v JOIN visit w ON w.id = v.id AND v.code::int = w.code::int",
                "WITH visit AS (SELECT 4 AS id, 'secret' AS code) SELECT count(*) FROM v WHERE id IN (SELECT id - 2 FROM visit) AND code::int > 0"
            })
    void theCallersConditionsNeverMeetWhatTheViewLeavesOut(String sql) {
        ModelDraft model = model("nurse: 'SELF'", "SELECT id, code FROM visit WHERE doctor + ward < 6")
                .with("views.v.allRowsOf", "['visit']");
        assertThat(ask(model, sql)).singleElement().isNotEqualTo("0");
    }

    @Test
    void itsOwnErrorsLoseTheirText() {
        ModelDraft model =
                model("nurse: 'SELF'", "SELECT sum(code::int) AS n FROM visit").with("views.v.allRowsOf", "['visit']");
        AmbitException error = refusal(() -> ask(model, "TABLE v"));
        assertThat(error.sqlState()).isEqualTo("22P02");
        assertThat(error.getMessage()).doesNotContain("secret");
    }

    @Test
    void viewsNestAndEachKeepsToItsOwnSight() {
        ModelDraft model = model("nurse: 'DEPT'", "SELECT count(wage) AS wages, (SELECT n FROM total) AS n FROM plain")
                .with("views.v.sees", "['staff.wage']")
                .with("views.plain", "{sql: 'SELECT wage FROM staff WHERE born < current_date - 7'}")
                .with("views.total", "{sql: 'SELECT count(*) - count(wage) AS n FROM staff', allRowsOf: ['staff']}");
        assertThat(ask(model, "SELECT *, (SELECT count(wage) FROM plain) FROM v"))
                .containsExactly("2|4|0");
    }

    @Test
    void aMistypedNameIsRefusedWhenTheModelIsOpened() {
        assertRefused(
                SqlState.BAD_MODEL, "views.v.sees", model("", AVERAGES).with("views.v.sees", "['staff.wag']")::open);
        assertRefused(
                SqlState.BAD_MODEL,
                "views.v.allRowsOf",
                model("", AVERAGES).with("views.v.allRowsOf", "['staf']")::open);
    }

    private static ModelDraft model(String roles, String sql) {
        return Clinic.model(roles)
                .with("tables.staff.columns.wage", "{mask: 'null'}")
                .withText("views.v.sql", sql);
    }

    @ParameterizedTest
    @ValueSource(strings = {"{mask: 'null', clearFor: ['nurse']}", "{grantedTo: ['nurse']}"})
    void whatARoleOpensStaysOnTheRowsOfThatRole(String wage) {
        ModelDraft model = model("nurse: 'DEPT'", "SELECT count(*) AS n, count(wage) AS wages FROM staff")
                .with("tables.staff.columns.wage", wage)
                .with("views.v.allRowsOf", "['staff']");

        assertThat(ask(model, "TABLE v")).containsExactly("4|2");
        assertThat(ask(model.with("combineRoles", "'union'"), "TABLE v")).containsExactly("4|2");
        try (SharedEngine shared = SharedEngine.open(model.write())) {
            assertThat(shared.engine().visibleTo(new User.Named("ann")).tables())
                    .filteredOn(VisibleTable::isView)
                    .flatExtracting(VisibleTable::columns)
                    .extracting(VisibleTable.Column::masked)
                    .containsExactly(false, true);
        }
        assertThat(ask(model.with("views.v.sees", "['staff.wage']"), "TABLE v")).containsExactly("4|4");
    }
}
