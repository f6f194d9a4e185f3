package dev.ambit.realschema;

import static dev.ambit.fixture.Answers.assertRefused;
import static dev.ambit.fixture.Answers.refusal;
import static dev.ambit.fixture.Answers.rows;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ambit.Ambit;
import dev.ambit.error.SqlState;
import dev.ambit.fixture.Answers;
import dev.ambit.fixture.ModelDraft;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each test has a user of its own, since the count of values belongs to the process. */
class LookupTest {
    private static final String SECOND = "'5550100002'";

    @Test
    void aWholeValueFindsItsVisibleRowWhichStaysMasked() {
        try (Ambit ambit = model("finder", "desk: 'ALL'").open()) {
            assertThat(rows(ambit, "finder", "SELECT id, phone FROM staff WHERE MATCHES(phone, " + SECOND + ")"))
                    .containsExactly("2|555****02");
            assertThat(rows(ambit, "finder", "SELECT id FROM staff s WHERE matches(s.phone, $1)", "5550100003"))
                    .containsExactly("3");
            assertThat(rows(
                            ambit,
                            "finder",
                            "SELECT id FROM staff WHERE MATCHES(badge, 14) OR MATCHES(badge, $1) ORDER BY 1",
                            11))
                    .containsExactly("1", "4");
            assertThat(rows(ambit, "finder", "SELECT id FROM staff WHERE phone = " + SECOND))
                    .isEmpty();
            assertThat(rows(ambit, "finder", "SELECT id FROM staff WHERE MATCHES(phone, '5550100006')"))
                    .isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT b.id FROM staff a JOIN staff b ON a.id = b.id - 1 WHERE MATCHES(b.phone, '5550100002')",
                "SELECT id FROM visit v WHERE EXISTS (SELECT FROM staff s WHERE s.id = v.id AND MATCHES(phone, '5550100002'))",
                "SELECT id FROM staff s WHERE EXISTS (SELECT FROM visit WHERE MATCHES(s.phone, '5550100002'))",
                "SELECT s.id FROM visit v LEFT JOIN staff s ON s.id = v.id WHERE MATCHES(phone, '5550100002') AND code::int > 0",
                "SELECT (to_jsonb(s) ->> 'id')::int FROM staff s WHERE MATCHES(phone, '5550100002')",
                "SELECT max(id) FILTER (WHERE MATCHES(phone, '5550100002')) FROM staff",
                "SELECT id FROM staff GROUP BY id HAVING MATCHES(phone, '5550100002')",
                "SELECT id FROM (SELECT * FROM staff WHERE MATCHES(phone, '5550100002')) t",
                "SELECT a FROM staff s (a, b, c, d) WHERE MATCHES(d, '5550100002')"
            })
    void itWorksWhereverTheColumnCanBeNamed(String sql) {
        assertThat(ask("joiner", "desk: 'ALL'", sql)).containsExactly("2");
    }

    @Test
    void itIsNeverNullSoTellsNothingOfAMissingValue() {
        try (Ambit ambit = model("nuller", "desk: 'ALL'").open()) {
            assertThat(rows(ambit, "nuller", "SELECT MATCHES(phone, 'x'), MATCHES(phone, $1) FROM staff", (Object)
                            null))
                    .hasSize(4)
                    .containsOnly("f|f");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "visit v LEFT JOIN staff s ON s.id = v.id",
                "staff s RIGHT JOIN visit v ON s.id = v.id",
                "staff s FULL JOIN visit v ON s.id = v.id LEFT JOIN closure ON false",
                "visit v LEFT JOIN LATERAL (SELECT v.id) l JOIN staff s ON s.id = l.id ON true"
            })
    void itIsFalseWhereAnOuterJoinFindsNoRow(String from) {
        assertThat(ask(
                        "outer",
                        "desk: 'ALL'",
                        "SELECT v.id FROM " + from + " WHERE NOT MATCHES(phone, " + SECOND + ") ORDER BY 1"))
                .containsExactly("1", "3", "4", "6");
    }

    @Test
    void aboveAnOuterJoinItMayBeOneOfSeveralConditions() {
        String sql = "SELECT v.id FROM visit v LEFT JOIN staff s ON s.id = v.id WHERE NOT (MATCHES(phone, " + SECOND
                + ") AND v.id > 0) ORDER BY 1";
        assertThat(ask("several", "desk: 'ALL'", sql)).containsExactly("1", "3", "4", "6");
    }

    @Test
    void underUnionItHoldsOnlyOnTheRowsOfTheRoleThatAllowsIt() {
        String sql = "SELECT id, MATCHES(phone, " + SECOND
                + "), MATCHES(phone, '5550100003') FROM staff WHERE id IN (2, 3) ORDER BY 1";
        assertThat(ask("uniter", "desk: 'DEPT', viewer: 'ALL'", sql)).containsExactly("2|t|f", "3|f|f");
    }

    /** The division fails on row 3 alone, which the user sees but may not look up. No fence parts it from the lookup. */
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {"always | {}", "barrier | 'scan'"})
    void aRightGuessAtAnotherRolesRowEndsAsAWrongOneDoes(String key, String value) {
        try (Ambit ambit = model("prober", "desk: 'DEPT', viewer: 'ALL'")
                .with("tables.staff.rows.also", "[{where: 'id + id + id + id + id + id = 0', roles: ['desk']}]")
                .with(key, value)
                .open()) {
            String sql = "SELECT id FROM staff WHERE MATCHES(phone, $1) AND 1 / (id - 3) < 9";
            assertThat(CustomSchema.outcomeAs("prober", ambit, sql, "5550100003"))
                    .isEqualTo(CustomSchema.outcomeAs("prober", ambit, sql, "5550100999"));
            assertThat(rows(ambit, "prober", "SELECT id FROM staff WHERE id = 3"))
                    .containsExactly("3");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT id FROM staff WHERE MATCHES(phone, '555' || id)",
                "SELECT id FROM staff WHERE MATCHES(left(phone, 4), '5550')",
                "SELECT id FROM staff WHERE MATCHES(phone)",
                "SELECT id FROM staff WHERE MATCHES(rating, 'r1')",
                "SELECT id FROM (TABLE staff) s WHERE MATCHES(phone, '1')",
                "SELECT id FROM staff s WHERE EXISTS (SELECT FROM (SELECT 'x' AS phone) t WHERE MATCHES(phone, '1'))",
                "SELECT id FROM staff s (id, clinic, phone, other) WHERE MATCHES(phone, '1')"
            })
    void anythingButTheColumnAndOneValueIsRefused(String sql) {
        assertRefused(SqlState.FORBIDDEN, "MATCHES", () -> ask("refused", "desk: 'ALL'", sql));
    }

    @Test
    void anotherRoleIsRefused() {
        assertRefused(SqlState.FORBIDDEN, "not allowed on phone", () -> ask("viewer", "viewer: 'ALL'", sought(1)));
    }

    @Test
    void aValueOfAnotherTypeIsTheCallersMistake() {
        assertRefused(
                "22P02",
                "value in MATCHES",
                () -> ask("typist", "desk: 'ALL'", "SELECT FROM staff WHERE MATCHES(badge, 'x')"));
    }

    @Test
    void valuesAreLimitedForAQueryAndForAnHourWhicheverModelIsOpen() {
        assertRefused(SqlState.FORBIDDEN, "at most 20", () -> ask("guesser", "desk: 'ALL'", sought(21)));
        try (Ambit ambit = model("guesser", "desk: 'ALL'").open()) {
            IntStream.range(0, 5)
                    .forEach(run ->
                            assertThat(rows(ambit, "guesser", sought(20))).isEmpty());
        }
        assertRefused(SqlState.FORBIDDEN, "an hour", () -> ask("guesser", "desk: 'ALL', other: 'SELF'", sought(1)));
        assertThat(ask("bystander", "desk: 'ALL'", sought(1))).isEmpty();
    }

    @Test
    void theAuditMarksEachUseAndLeavesTheValuesOut(@TempDir Path folder) throws IOException {
        Path file = folder.resolve("audit.jsonl");
        try (Ambit ambit =
                model("audited", "desk: 'ALL'").withText("audit.file", file).open()) {
            assertThat(rows(ambit, "audited", "SELECT id FROM staff WHERE id > 1 AND MATCHES(phone, " + SECOND + ")"))
                    .hasSize(1);
            for (String broken : List.of(
                    "MATCHES(phone, '555' || '0100002')",
                    "MATCHES(phone, '5550100002",
                    "MATCHES(phone, ‘5550100002’)",
                    "MATCHES(phone，5550100002)",
                    "MATCHES（phone, '5550100002'）",
                    "MATCHES(phone, \"5550100002\")",
                    "\"matches\"(phone, 5550100002) AND")) {
                refusal(() -> rows(ambit, "audited", "SELECT id FROM staff WHERE " + broken));
            }
        }
        assertThat(Files.readString(file)).doesNotContain("0100002");
        JsonNode start = Answers.audit(file).get(0);
        assertThat(start.get("sql").asText()).endsWith("id > 1 AND MATCHES(phone, <left out>)");
        assertThat(start.get("lookups")).hasToString("[\"staff.phone\"]");
    }

    @Test
    void itStandsInsideTheFenceWhereItCanUseAnIndex() {
        try (Ambit ambit = model("planner", "desk: 'ALL'").open()) {
            assertThat(ambit.explain("planner", "SELECT rating::int FROM staff WHERE MATCHES(phone, '1')")
                            .sentSql())
                    .matches(".*\"phone\" = \\?.* WHERE t[0-9]+\\.c[0-9]+ OFFSET '0'.*");
        }
    }

    private static String sought(int values) {
        return IntStream.range(0, values)
                .mapToObj(n -> "MATCHES(phone, '" + n + "')")
                .collect(Collectors.joining(" OR ", "SELECT id FROM staff WHERE ", ""));
    }

    private static List<String> ask(String user, String roles, String sql) {
        try (Ambit ambit = model(user, roles).open()) {
            return rows(ambit, user, sql);
        }
    }

    private static ModelDraft model(String user, String roles) {
        return Clinic.model("")
                .with("users." + user, Clinic.user(roles))
                .with(
                        "tables.staff.columns",
                        "{phone: {mask: 'phone', lookup: ['desk']}, badge: {mask: 'full', lookup: true}, rating: {mask: 'redact'}}");
    }
}
