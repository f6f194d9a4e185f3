package dev.ambit.rollout;

import static dev.ambit.fixture.Answers.assertRefused;
import static dev.ambit.fixture.Answers.rows;
import static dev.ambit.rollout.DraftedDatabase.keys;
import static dev.ambit.rollout.DraftedDatabase.script;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.Ambit;
import dev.ambit.error.SqlState;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Databases that no known application made. */
class DraftOptionsTest {
    private static final String STAFF = """
            {clerk: {id: 1, roles: {clerk: 'DEPT'}, departments: [1], attributes: {tenant: '1'}},
             boss: {id: 2, roles: {boss: 'ALL'}, attributes: {tenant: '2'}}}""";

    @TempDir
    Path folder;

    @Test
    void withNothingToGoByNothingIsWrittenAndEachTableGetsASuggestion() throws IOException {
        DraftedDatabase drafted = new DraftedDatabase(folder, script("rentals.sql"));

        assertThat(drafted.outcome().exposed()).isZero();
        assertThat(drafted.model().getParent()).isEmptyDirectory();
        assertThat(drafted.outcome().leftOut()).hasSize(12);
        assertThat(drafted.leftOut("film").why()).contains("--open film");
        assertThat(drafted.leftOut("film").entry()).isEqualTo("\"film\": {\"rows\":\"all\"}");
        assertThat(drafted.leftOut("customer").entry()).contains("\"mask\":\"email\"", "\"grantedTo\":[\"ROLE\"]");
    }

    @Test
    void aNamedDepartmentReachesATableWhoseKeysStandOnItsPartitions() throws IOException {
        DraftedDatabase drafted = new DraftedDatabase(
                folder,
                script("rentals.sql"),
                "--dept-column",
                "store_id",
                "--user-column",
                "staff.staff_id",
                "--open",
                "film");

        assertThat(drafted.json().at("/tables/staff/rows/userColumn").asText()).isEqualTo("staff_id");
        try (Ambit ambit = drafted.openFor(STAFF)) {
            assertThat(keys(ambit, "clerk", "payment")).isEqualTo("1,3");
            assertThat(keys(ambit, "clerk", "film")).isEqualTo("1,2");
        }
        assertThat(drafted.leftOut("rental").why()).contains("inventory_id to inventory", "customer_id to customer");
        try (Ambit ambit = drafted.openAsSuggested(STAFF)) {
            assertThat(keys(ambit, "clerk", "rental")).isEqualTo("1");
        }
    }

    @Test
    void aNamedTenantHoldsEveryScope() throws IOException {
        DraftedDatabase drafted =
                new DraftedDatabase(folder, script("rentals.sql"), "--tenant-column", "store_id", "--open", "film");

        try (Ambit ambit = drafted.openFor(STAFF)) {
            for (String table : List.of("store", "customer", "inventory", "payment")) {
                assertThat(keys(ambit, "boss", table)).as(table).isEqualTo("2");
            }
        }
        try (Ambit ambit = drafted.openAsSuggested(STAFF)) {
            assertThat(keys(ambit, "boss", "rental")).isEqualTo("2");
            for (String table : List.of("address", "sales_by_year")) {
                assertRefused(SqlState.UNKNOWN_TABLE, table, () -> ambit.query("boss", "TABLE " + table));
            }
        }
    }

    @Test
    void aGuessedTenantKeepsOutWhatIsNotTiedToOne() throws IOException {
        DraftedDatabase drafted = new DraftedDatabase(folder, """
                CREATE TABLE tenants (id int PRIMARY KEY);
                CREATE TABLE deal (id int, tenant_id int, dept_id int, deleted_at date, PRIMARY KEY (tenant_id, id));
                CREATE TABLE item (id int, tenant_id int, deal int, FOREIGN KEY (tenant_id, deal) REFERENCES deal);
                CREATE TABLE loose (id int, dept_id int);
                CREATE TABLE legacy (id int, old_tenant_code text, dept_id int);
                INSERT INTO tenants VALUES (1), (2);
                INSERT INTO deal VALUES (1, 1, 1, NULL), (2, 1, 2, NULL), (3, 1, 1, '2020-01-01'), (2, 2, 1, NULL);
                INSERT INTO item VALUES (1, 1, 1), (2, 1, 2), (3, 1, 3), (4, 2, 2);
                """, "--open", "tenants");

        assertThat(drafted.leftOut("loose").why()).contains("every tenant's rows");
        assertThat(drafted.leftOut("legacy").why()).contains("tenant_code looks like a tenant's column");
        try (Ambit ambit = drafted.openFor(STAFF)) {
            assertThat(keys(ambit, "clerk", "item")).isEqualTo("1");
            assertThat(keys(ambit, "boss", "item")).isEqualTo("4");
            assertThat(keys(ambit, "boss", "tenants")).isEqualTo("2");
        }
    }

    @Test
    void aDeletionFlagThatIsNotUnderstoodIsExempt() throws IOException {
        DraftedDatabase drafted = new DraftedDatabase(folder, """
                CREATE TABLE a (id int, dept_id int, deleted boolean);
                CREATE TABLE b (id int, dept_id int, deleted date);
                CREATE TABLE c (id int, dept_id int, deleted char);
                INSERT INTO a VALUES (1, 1, false), (2, 1, true);
                INSERT INTO c VALUES (1, 1, 'N');
                """);

        assertThat(drafted.outcome().review()).anyMatch(line -> line.startsWith("b.deleted may mark deleted rows"));
        try (Ambit ambit = drafted.openFor(STAFF)) {
            assertThat(keys(ambit, "boss", "a")).isEqualTo("1");
            assertThat(keys(ambit, "boss", "c")).isEqualTo("1");
        }
    }

    @Test
    void aColumnAddedAfterTheDraftIsHidden() throws IOException {
        DraftedDatabase drafted =
                new DraftedDatabase(folder, "CREATE TABLE deal (id int, dept_id int); INSERT INTO deal VALUES (1, 1)");
        drafted.execute("ALTER TABLE deal ADD margin int DEFAULT 9");

        try (Ambit ambit = drafted.openFor(STAFF)) {
            assertThat(rows(ambit, "boss", "TABLE deal")).containsExactly("1|1");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "--dept-column, deptid, dept_id",
        "--user-column, deal.idd, deal.id",
        "--tenant-column, dep_id, dept_id",
        "--open, deals, deal"
    })
    void aMistypedNameIsAnError(String option, String typed, String meant) {
        assertRefused(
                SqlState.BAD_ARGUMENT,
                "Did you mean \"" + meant + "\"?",
                () -> new DraftedDatabase(folder, "CREATE TABLE deal (id int, dept_id int)", option, typed));
    }
}
