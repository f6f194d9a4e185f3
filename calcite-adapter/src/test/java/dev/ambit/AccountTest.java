package dev.ambit;

import static dev.ambit.fixture.Answers.assertRefused;
import static dev.ambit.fixture.Answers.assertSqlState;
import static dev.ambit.fixture.Answers.refusal;
import static dev.ambit.fixture.Answers.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.fixture.ModelDraft;
import dev.ambit.fixture.Office;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AccountTest {
    private final Office office = new Office();

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ALTER ROLE ME SUPERUSER                                       | superuser
            CREATE ROLE ME_boss SUPERUSER ROLE ME                         | superuser
            GRANT INSERT ON note TO ME                                    | can write the table "note"
            GRANT UPDATE (secret) ON note TO ME                           | can write the table "note"
            GRANT TRUNCATE ON dept TO PUBLIC                              | can write the table "dept"
            ALTER TABLE note OWNER TO ME                                  | can write the table "note"
            ALTER ROLE ME NOINHERIT; GRANT pg_write_all_data TO ME        | can write the table
            """)
    void anAccountThatCanWriteIsRefusedUnlessTheModelAllowsIt(String grant, String power) {
        office.execute(grant.replace("ME", office.role()));

        assertRefused("F0000", power, office.model()::open);
        try (Ambit allowed =
                office.model().with("source.allowWritableAccount", "true").open()) {
            assertThat(rows(allowed, "member", Office.NOTES)).containsExactly("2");
        }
    }

    @Test
    void theAdvisedRoleWorksAndGetsNoHiddenColumn() throws SQLException {
        office.execute("""
                CREATE SCHEMA hr;
                CREATE TABLE payroll AS TABLE seat;
                CREATE VIEW hr."Seats" AS TABLE payroll;
                ALTER ROLE %s SUPERUSER
                """.formatted(office.role()));
        ModelDraft model = office.model()
                .with("tables.note.only", "['id']")
                .withText("directory.departments", "SELECT dept FROM hr.\"Seats\" WHERE person = :id");
        String advice = refusal(model::open).hint().orElseThrow();

        office.execute(advice.substring(advice.indexOf('\n')));

        try (Ambit ambit = model.withText("source.username", "ambit_reader").open();
                Connection direct = DriverManager.getConnection(office.url(), "ambit_reader", "")) {
            assertThat(rows(ambit, "head", "SELECT * FROM note ORDER BY 1")).containsExactly("2", "3");
            assertThat(rows(ambit, "clerk", "SELECT count(*) FROM note")).containsExactly("1");
            assertSqlState("42501", () -> rows(direct, "SELECT secret FROM note"));
            assertSqlState("42501", () -> rows(direct, "TABLE payroll"));
        }
    }

    @Test
    void theShopsTwoGrantedColumnsAreEnough() {
        try (Ambit ambit = ModelDraft.shop().open()) {
            assertThat(rows(ambit, "clerk", "SELECT * FROM users")).hasSize(400);
            assertThat(rows(ambit, "clerk", "SELECT count(u) FROM users u")).containsExactly("400");
        }
    }

    @Test
    void aFailedLoginNamesNoAddressOrSecret() {
        ModelDraft model =
                office.model().withText("source.username", "postgres").withText("source.password", "hunter2");

        assertThat(refusal(model::open))
                .hasMessage("the source cannot be read: it refused the model's account or password")
                .hasNoCause();
    }
}
