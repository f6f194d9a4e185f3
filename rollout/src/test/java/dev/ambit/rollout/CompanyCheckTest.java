package dev.ambit.rollout;

import static dev.ambit.fixture.Answers.assertRefused;
import static dev.ambit.fixture.Answers.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.Ambit;
import dev.ambit.core.Engine;
import dev.ambit.core.engine.Engines;
import dev.ambit.core.engine.SharedEngine;
import dev.ambit.core.model.ModelDocument;
import dev.ambit.core.model.ModelLoader;
import dev.ambit.error.SqlState;
import dev.ambit.fixture.ModelDraft;
import dev.ambit.fixture.Office;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What {@code check} finds in a company's policy, and what an enforced lock does. */
class CompanyCheckTest {
    private static final String REGION = "{column: 'region', where: 'region = :area'}";

    private final Office office = new Office();

    @TempDir
    Path folder;

    @Test
    void aValueThatNoAccountSuppliesIsAnError() throws IOException {
        ModelDraft model = office.model()
                .with("always.region", REGION)
                .withText("directory.account", "SELECT id, 'west' AS area FROM person WHERE id::text = :username");
        assertThat(check(model, false)).noneMatch(line -> line.startsWith("error"));
        assertThat(check(model.withText("always.region.where", "region = :aera"), false))
                .contains("error: the policy of note needs :aera, which no account supplies. Did you mean :area?");
    }

    @Test
    void aTenantsColumnUnderNoRuleIsWarnedOf() throws IOException {
        office.execute("ALTER TABLE note ADD tenant_id int; ALTER TABLE dept ADD \"TenantId\" int");
        assertThat(check(office.model(), false))
                .filteredOn(line -> line.contains("tenant's id"))
                .hasSize(2);
        assertThat(check(office.model().with("always.tenant", "{column: 'tenant_id', where: 'tenant_id = 1'}"), false))
                .filteredOn(line -> line.contains("tenant's id"))
                .singleElement()
                .asString()
                .startsWith("dept.TenantId");
    }

    @Test
    void rolesThatMultiplyAreWarnedOfUntilTheyAreUnited() throws IOException {
        ModelDraft model = office.model()
                .with("users.pat", "{id: 9, roles: {payroll: 'DEPT', viewer: 'ALL'}, departments: [2]}")
                .with("tables.note.columns.secret", "{mask: 'full', clearFor: ['payroll']}");
        assertThat(check(model, false))
                .anyMatch(line ->
                        line.startsWith("roles multiply: payroll opens the real note.secret, and viewer adds rows"));
        assertThat(check(model.with("combineRoles", "'union'"), false)).noneMatch(line -> line.contains("multiply"));
        assertThat(check(model.with("combineRoles", null).with("users.pat.roles.viewer", "'SELF'"), false))
                .noneMatch(line -> line.contains("multiply"));
    }

    @Test
    void aLostAlwaysColumnIsAnErrorThatCannotBeAcceptedUntilTheTableIsExempt() throws IOException {
        office.execute("ALTER TABLE dept ADD region text");
        ModelDraft model = office.model().with("always.region", "{column: 'region', where: 'region IS NOT NULL'}");
        check(model, true);
        office.execute("ALTER TABLE note RENAME region TO area");

        assertThat(check(model, true)).anyMatch(line -> line.startsWith("error: note has lost the column region"));
        Path enforced = model.with("lock", "'enforce'").writeTo(folder.resolve("model.json"));
        assertRefused(SqlState.BAD_MODEL, "note has lost the column region", () -> Ambit.open(enforced));
        assertThat(check(model.with("tables.note.rows.exempt", "['region']"), true))
                .noneMatch(line -> line.startsWith("error"));
    }

    @Test
    void aColumnThatIsNoLongerGeneratedFromAMaskedOneIsHiddenUntilItIsAccepted() throws IOException {
        office.execute("ALTER TABLE note ADD loud text GENERATED ALWAYS AS (upper(secret)) STORED");
        ModelDraft model =
                office.model().with("lock", "'enforce'").with("tables.note.columns.secret", "{mask: 'null'}");
        check(model, true);
        office.execute("ALTER TABLE note ALTER loud DROP EXPRESSION");

        assertThat(check(model, false))
                .contains("note.loud is no longer generated as it was at check --accept, and hidden");
        try (Ambit ambit = Ambit.open(folder.resolve("model.json"))) {
            assertThat(rows(ambit, "clerk", "TABLE note")).containsExactly("4|4|4|east|null");
        }
    }

    @Test
    void aDirectoryThatFindsUsersWithoutTheirTenantIsWarnedOf() throws IOException {
        ModelDraft model =
                office.modelOfTenants().withText("directory.account", "SELECT id FROM person WHERE name = :username");

        assertThat(check(model, true)).anyMatch(line -> line.contains("neither takes :tenant"));
        assertThat(check(
                        model.withText(
                                "directory.account",
                                "SELECT id FROM person WHERE name = :username AND region = :tenant"),
                        true))
                .noneMatch(line -> line.contains("neither takes"));
    }

    @Test
    void acceptSaysSoIfAnErrorKeepsItFromWriting() throws IOException {
        assertThat(check(office.model().with("always.region", REGION), true))
                .contains("nothing was accepted, because of the errors above");
        assertThat(folder.resolve("model.lock.json")).doesNotExist();
    }

    @Test
    void anEnforcedLockHidesANewColumnUntilItIsAccepted() throws IOException {
        ModelDraft model = office.model().with("lock", "'enforce'");
        Path file = model.writeTo(folder.resolve("model.json"));
        assertRefused(SqlState.BAD_MODEL, "there is no model.lock.json", () -> Ambit.open(file));
        check(model, true);
        office.execute("ALTER TABLE note ADD mood text DEFAULT 'glum'");

        try (Ambit ambit = Ambit.open(file)) {
            assertThat(rows(ambit, "clerk", "TABLE note")).containsExactly("4|4|4|east|s4");
        }
        assertThat(check(model, false)).contains("note.mood is new since check --accept, and hidden");
        ModelDocument before = ModelDocument.read(file, Map.of());
        check(model, true);
        assertThat(ModelDocument.read(file, Map.of()))
                .as("so that a server loads it again")
                .isNotEqualTo(before);
        try (Ambit ambit = Ambit.open(file)) {
            assertThat(rows(ambit, "clerk", "SELECT mood FROM note")).containsExactly("glum");
        }
    }

    @Test
    void theAccessReportSaysWhereAValueIsClearAndWhy() throws IOException {
        ModelDraft model = office.model()
                .with("combineRoles", "'union'")
                .with("always.region", "{column: 'region', where: 'region IS NOT NULL'}")
                .with("users.pat", "{id: 9, roles: {payroll: 'DEPT', viewer: 'ALL'}, departments: [2]}")
                .with("tables.note.columns.secret", "{mask: 'full', clearFor: ['payroll'], lookup: true}");
        try (SharedEngine shared = SharedEngine.open(model.write())) {
            assertThat(AccessReport.of(shared.engine(), "pat"))
                    .containsSequence(
                            "note: 4 rows",
                            "  rows     (region IS NOT NULL)",
                            "  because  payroll has the scope DEPT; viewer has the scope ALL; always.region holds for all",
                            "  column   secret is masked (full, clear where dept is one of 2), with MATCHES");
        }
    }

    private List<String> check(ModelDraft model, boolean accept) throws IOException {
        Path file = model.writeTo(folder.resolve("model.json"));
        ModelDocument document =
                accept ? ModelDocument.readUnlocked(file, Map.of()) : ModelDocument.read(file, Map.of());
        try (Engine engine = Engines.open(ModelLoader.load(document))) {
            return Check.run(engine, file, accept).findings().stream()
                    .map(finding -> (finding.isError() ? "error: " : "") + finding.text())
                    .toList();
        }
    }
}
