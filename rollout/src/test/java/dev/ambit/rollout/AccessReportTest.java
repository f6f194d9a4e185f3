package dev.ambit.rollout;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.core.engine.SharedEngine;
import dev.ambit.fixture.ModelDraft;
import dev.ambit.fixture.Office;
import java.util.List;
import org.junit.jupiter.api.Test;

class AccessReportTest {
    @Test
    void itSaysWhatAUserSeesAndWhy() {
        try (SharedEngine shared = SharedEngine.open(ModelDraft.shop().write())) {
            assertThat(String.join("\n", AccessReport.of(shared.engine(), "manager")))
                    .containsPattern(
                            "orders: \\d+ rows\n  rows     dept_id is one of 6, 14, 15, 16, 26, 27\n  because  manager has the scope DEPT_AND_SUB")
                    .contains("email is masked", "hidden   nickname, password", "it follows orders")
                    .doesNotContain("phone is masked");
        }
    }

    @Test
    void itSaysWhoGainsAndWhoLoses() {
        Office office = new Office();
        ModelDraft changed = office.model()
                .with("tables.note.rows.scopes", "{staff: 'ALL', head: 'DEPT'}")
                .with("tables.note.columns.secret", "{mask: 'full', clearFor: ['admin', 'staff']}")
                .with("tables.dept.grantedTo", "['admin', 'head', 'staff']");
        List<String> users = List.of("root", "head", "member", "clerk");
        try (SharedEngine before = SharedEngine.open(office.model().write());
                SharedEngine after = SharedEngine.open(changed.write())) {
            assertThat(AccessReport.changes(before.engine(), before.engine(), users))
                    .isEmpty();
            assertThat(AccessReport.changes(before.engine(), after.engine(), users))
                    .containsExactly(
                            "dept: LOSES the table", "  for clerk",
                            "note: GAINS rows; was: dept is one of 2; now: all", "  for member",
                            "note: LOSES rows; was: dept is one of 2, 3; now: dept is one of 2", "  for head",
                            "note: LOSES the column secret; was: clear; now: masked (full)", "  for head, clerk");
        }
    }

    @Test
    void aChangedValueOrInnerViewShowsThoughTheRuleReadsTheSame() {
        ModelDraft model = new Office()
                .model()
                .with("users.ann", "{id: 4, roles: {temp: 'SELF'}}")
                .with("views", "{outer_one: {sql: 'TABLE note'}}");
        try (SharedEngine before = SharedEngine.open(model.write());
                SharedEngine after =
                        SharedEngine.open(model.with("users.ann.id", "1").write())) {
            assertThat(AccessReport.changes(before.engine(), after.engine(), List.of("ann", "clerk")))
                    .containsExactly(
                            "note: GAINS rows; through a value or a table behind: owner is their own id", "  for ann",
                            "outer_one: GAINS rows; through a value or a table behind: those of TABLE note",
                                    "  for ann");
        }
    }
}
