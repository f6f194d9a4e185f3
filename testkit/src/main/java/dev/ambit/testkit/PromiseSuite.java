package dev.ambit.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.fail;

import dev.ambit.algebra.MaskFunction;
import dev.ambit.error.AmbitException;
import dev.ambit.error.Position;
import dev.ambit.error.SqlState;
import dev.ambit.testkit.database.QueryOutcome;
import dev.ambit.testkit.random.FaultSearch;
import dev.ambit.testkit.random.Likeness;
import dev.ambit.testkit.random.Property;
import dev.ambit.testkit.random.RandomTestServer;
import dev.ambit.testkit.random.Survey;
import java.sql.SQLException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The tests that every kind of database must pass: the answer is the source's own on a database that holds only what the
 * caller may see, and nothing hidden changes an answer or an error.
 *
 * <p>A database extends this class in a module whose tests have Ambit's JDBC driver on their class path:
 *
 * <pre>{@code
 * class PostgresPromiseTest extends PromiseSuite {
 *     PostgresPromiseTest() {
 *         super(new PostgresTestServer(postgres));
 *     }
 * }
 * }</pre>
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public abstract class PromiseSuite {

    private final RandomTestServer server;
    private final Company company;
    private final Company fencedCompany;
    private final FaultSearch faults;

    protected PromiseSuite(RandomTestServer server) {
        this.server = server;
        this.company = Company.on(server);
        this.fencedCompany = Company.fencingEveryScan(server);
        this.faults = new FaultSearch(server);
    }

    @AfterAll
    void dropDatabases() throws SQLException {
        company.close();
        fencedCompany.close();
        faults.close();
    }

    static Stream<String> answers() {
        return CaseFiles.lines("answers.sql");
    }

    static Stream<String> hiddenErrors() {
        return CaseFiles.lines("hidden-errors.sql");
    }

    static Stream<String> writes() {
        return CaseFiles.lines("writes.sql");
    }

    static Stream<Named<Likeness>> faultyRules() {
        return RuleFaults.ofAnyCaller();
    }

    static Stream<Named<Likeness>> faultyUnions() {
        return RuleFaults.ofUnion();
    }

    @ParameterizedTest
    @MethodSource("answers")
    void theAnswerIsThatOfTheUsersCopy(String sql) throws SQLException {
        for (String user : Company.USERS) {
            assertAnswersAsCopy(user, sql);
        }
    }

    @ParameterizedTest
    @MethodSource("hiddenErrors")
    void whatIsHiddenRaisesNoError(String sql) throws SQLException {
        assertThat(company.askCopy("root", sql).failed())
                .as("the source, with every row in sight")
                .isTrue();
        assertThat(company.ask("root", sql).failed())
                .as("Ambit, with every row in sight")
                .isTrue();
        for (String user : Company.USERS) {
            if (!user.equals("root")) {
                assertAnswersAsCopy(user, sql);
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        SELECT * FROM payments | payments | paymentz | 42P01
        SELECT nickname FROM contact | nickname | nicknamz | 42703
        SELECT p.passcode FROM person p | passcode | passcodz | 42703
        """)
    void whatIsHiddenLooksLikeWhatDoesNotExist(String sql, String name, String typo, String sqlState) {
        QueryOutcome hidden = company.ask("head", sql);
        QueryOutcome absent = company.ask("head", sql.replace(name, typo));
        assertThat(hidden.sqlState()).isEqualTo(sqlState);
        assertThat(hidden.toString()).isEqualTo(absent.toString().replace(typo, name));
        assertThat(absent.message()).doesNotContain(name);
    }

    @ParameterizedTest
    @MethodSource("writes")
    void aWriteIsRefused(String sql) {
        assertThat(company.refusalByPlanner("root", sql).sqlState()).isEqualTo(SqlState.READ_ONLY);
        assertThat(company.ask("root", sql).sqlState()).isEqualTo(SqlState.READ_ONLY);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT 1 FROM contact WHERE name = 'a'",
                "SELECT 1 FROM contact a JOIN contact b USING (name)",
                "SELECT DISTINCT name FROM contact",
                "SELECT max(name) FROM contact",
                "SELECT rank() OVER (ORDER BY name) FROM contact",
                "WITH x AS (SELECT (SELECT name) AS n FROM contact) SELECT 1 FROM x ORDER BY n"
            })
    void aDisplayOnlyColumnCanOnlyBeShown(String sql) {
        assertThat(company.ask("clerk", sql).sqlState()).isEqualTo(SqlState.FORBIDDEN);
    }

    @Test
    void aTypoGetsItsPlaceAndTheNearestName() {
        AmbitException error = company.refusalByPlanner("head", "\uFEFFSELECT id,\r\n  '中文', amuont FROM invoice");
        assertThat(error.sqlState()).isEqualTo(SqlState.UNKNOWN_COLUMN);
        assertThat(error.position()).contains(new Position(2, 9));
        assertThat(error.hint()).contains("Did you mean amount?");
    }

    @Test
    void aQueryPastTheLengthLimitIsNotParsed() {
        assertThat(company.ask("head", "(".repeat((1 << 20) + 1)).sqlState()).isEqualTo(SqlState.SIZE_LIMIT);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        full        | 'mask': 'full'                                  | 13800138000       | ******
        partial:2:4 | 'mask': 'partial', 'keepFirst': 2, 'keepLast': 4 | 13800138000      | 13****8000
        partial:0:1 | 'mask': 'partial', 'keepLast': 1                | abc               | ****c
        partial:1:0 | 'mask': 'partial', 'keepFirst': 1               | ab                | ******
        partial:3:2 | 'mask': 'phone'                                 | 13800138000       | 138****00
        email       | 'mask': 'email'                                 | ann@a@example.com | a***@example.com
        redact      | 'mask': 'redact'                                | 123456, 1234567 a@b | 123456, **** ****
        null        | 'mask': 'null'                                  | secret            |
        """)
    void aMaskIsTheSameInJavaAndInSql(String spec, String json, String example, @Nullable String masked)
            throws SQLException {
        assertThat(MaskFunction.mask(example, spec, "")).isEqualTo(masked);
        MaskComparison.assertAgree(server, spec, json);
    }

    @Test
    void theHashIsHmacSha256OrIsRefused() throws SQLException {
        // Test case 2 of RFC 4231.
        assertThat(MaskFunction.mask("what do ya want for nothing?", "hash", "Jefe"))
                .isEqualTo("5bdcc146bf60754e6a042426089575c7");
        if (server.hashInSql("content", "").isEmpty()) {
            MaskComparison.assertAgree(server, "hash", "'mask': 'hash'");
        } else {
            assertThatThrownBy(() -> MaskComparison.assertAgree(server, "hash", "'mask': 'hash'"))
                    .hasMessageContaining("the hash mask is refused");
        }
    }

    @Test
    void thePromiseHoldsOnRandomQueries() throws SQLException {
        Survey survey = new Survey(server, 1, find -> fail(find.toString()));
        for (int seed = 1; seed <= server.pace().schemas(); seed++) {
            survey.run(seed, 0, server.pace().queriesPerSchema());
        }
        System.out.print(survey);
        assertThat(survey.complaints()).isEmpty();
    }

    @ParameterizedTest
    @MethodSource("faultyRules")
    void thePlanCheckAndEachHalfOfThePromiseCatchAFaultInTheRules(Likeness faulty) {
        faults.assertCaughtAndRefused(faulty, Property.SAME_ANSWER);
        faults.assertCaughtAndRefused(faulty, Property.NO_LEAK);
    }

    @ParameterizedTest
    @MethodSource("faultyUnions")
    void thePlanCheckAndEachPropertyCatchAFaultInTheUnionOfRoles(Likeness faulty) {
        for (Property property : Property.values()) {
            faults.assertCaughtAndRefused(faulty, property);
        }
    }

    private void assertAnswersAsCopy(String user, String sql) throws SQLException {
        QueryOutcome expected = company.askCopy(user, sql);
        assertThat(expected.message()).as("on the copy of %s", user).isNull();
        assertThat(company.ask(user, sql)).as("as %s", user).isEqualTo(expected);
        assertThat(fencedCompany.ask(user, sql))
                .as("as %s, with every scan fenced", user)
                .isEqualTo(expected);
    }
}
