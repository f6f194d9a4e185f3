package dev.ambit;

import static dev.ambit.fixture.Answers.assertRefused;
import static dev.ambit.fixture.Answers.refusal;
import static dev.ambit.fixture.Answers.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.fixture.Office;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CallerTest {
    private final Office office = new Office();

    @AutoClose
    private final Ambit ambit = office.model().open();

    @Test
    void eachScopeHasItsOwnRows() {
        assertThat(notes("root")).containsExactly("1", "2", "3", "4");
        assertThat(notes("head")).containsExactly("2", "3");
        assertThat(notes("member")).containsExactly("2");
        assertThat(notes("clerk")).containsExactly("4");
    }

    @Test
    void theWidestRoleCountsInEveryDepartment() {
        office.execute("INSERT INTO duty VALUES (4, 'staff', 'DEPT'); INSERT INTO seat VALUES (4, 1)");
        assertThat(notes("clerk")).containsExactly("1", "2");

        office.execute("INSERT INTO duty VALUES (4, 'staff', 'DEPT_AND_SUB')");
        assertThat(notes("clerk")).containsExactly("1", "2", "3", "4");
    }

    @Test
    void aCallerWithoutARoleSeesOnlyOpenTables() {
        office.execute("DELETE FROM duty");

        assertThat(notes("clerk")).isEmpty();
        assertThat(rows(ambit, "clerk", "TABLE dept")).hasSize(4);
    }

    @Test
    void aNameIsAValueAndMustMatchOneAccount() {
        office.execute("INSERT INTO person VALUES (9, 'clerk', NULL)");

        assertRefused("28000", "several accounts", () -> notes("clerk"));
        for (String name : List.of("stranger", "", "ROOT", "x' OR name = 'root", "root\0")) {
            assertRefused("28000", "unknown or disabled", () -> notes(name));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"'REGION'", "'all'", "'NONE'", "NULL"})
    void anUnknownScopeRefusesTheCallerWhateverTheirOtherRoles(String scope) {
        office.execute("INSERT INTO duty VALUES (1, 'odd', " + scope + ")");

        assertRefused("28000", "unknown scope", () -> notes("root"));
    }

    @Test
    void aCycleRefusesOnlyThoseWhoNeedTheTree() {
        office.execute("UPDATE dept SET parent = 3 WHERE id = 2");

        assertRefused("F0000", "cycle", () -> notes("head"));
        assertThat(notes("root")).hasSize(4);
        assertThat(notes("clerk")).containsExactly("4");
    }

    @Test
    void withoutATreeNobodyHasSubdepartments() {
        try (Ambit flat = office.model().with("directory.tree", null).open()) {
            assertRefused("F0000", "directory.tree", () -> flat.query("head", Office.NOTES));
        }
    }

    @Test
    void anAttributeFeedsAPolicyAndAMissingOneRefuses() {
        try (Ambit regional = office.model()
                .withText("tables.note.rows.where", "region = :region")
                .open()) {
            assertThat(rows(regional, "root", Office.NOTES)).containsExactly("1", "2");
            assertThat(rows(regional, "head", Office.NOTES)).containsExactly("3");
            assertRefused("42501", "region", () -> regional.query("member", Office.NOTES));
            assertThat(rows(regional, "member", "TABLE dept")).hasSize(4);
        }
    }

    @Test
    void listedUsersComeBeforeTheDirectory() {
        String users = "{root: {id: 4, roles: {r: 'SELF'}}, bot: {roles: {r: 'DEPT_AND_SUB'}, departments: [2, '4']}}";
        try (Ambit listed = office.model().with("users", users).open()) {
            assertThat(rows(listed, "root", Office.NOTES)).containsExactly("4");
            assertThat(rows(listed, "bot", Office.NOTES)).containsExactly("2", "3", "4");
            assertThat(rows(listed, "member", Office.NOTES)).containsExactly("2");
        }
    }

    @Test
    void idsMayBeUuidsAndText() {
        office.execute("""
                ALTER TABLE person ALTER id TYPE uuid USING md5(id::text)::uuid;
                ALTER TABLE duty ALTER person TYPE uuid USING md5(person::text)::uuid;
                ALTER TABLE seat ALTER person TYPE uuid USING md5(person::text)::uuid, ALTER dept TYPE text USING '"a,' || dept;
                ALTER TABLE note ALTER owner TYPE uuid USING md5(owner::text)::uuid, ALTER dept TYPE text USING '"a,' || dept;
                """);
        try (Ambit retyped = office.model().open()) {
            assertThat(rows(retyped, "clerk", Office.NOTES)).containsExactly("4");
            assertThat(rows(retyped, "member", Office.NOTES)).containsExactly("2");
        }
    }

    @Test
    void anUnreadableDirectoryRefusesAKnownCaller() {
        assertThat(notes("member")).containsExactly("2");
        office.execute("REVOKE SELECT ON seat FROM " + office.role());

        assertRefused("08006", "the directory cannot be read", () -> notes("member"));
    }

    @Test
    void aHostsDirectoryReplacesTheQueries() {
        Directory host = name -> switch (name) {
            case "guest" -> Optional.of(new Directory.Account(null, Map.of("r", "DEPT"), List.of("3"), Map.of()));
            case "broken" -> throw new IllegalStateException("password=hunter2");
            default -> Optional.empty();
        };
        try (Ambit hosted =
                Ambit.builder(office.model().write()).directory(host).open()) {
            assertThat(rows(hosted, "guest", Office.NOTES)).containsExactly("3");
            assertRefused("28000", "unknown", () -> hosted.query("root", Office.NOTES));
            assertThat(refusal(() -> hosted.query("broken", Office.NOTES)))
                    .hasMessage("the directory cannot be read")
                    .hasNoCause();
        }
    }

    private List<String> notes(String user) {
        return rows(ambit, user, Office.NOTES);
    }
}
