package dev.ambit.ontrino;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;

import com.google.common.base.Splitter;
import dev.ambit.Ambit;
import dev.ambit.demo.trino.Trino;
import dev.ambit.error.AmbitException;
import dev.ambit.fixture.Answers;
import dev.ambit.fixture.ModelDraft;
import dev.ambit.fixture.NeedsTrino;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** No error tells of a hidden row in any catalog, and what is safe still runs where the rows are. */
@NeedsTrino
class TrinoBarrierTest {
    /** The row 9 is hidden. The policy is NULL for the row 10, and so does not rule it out by itself. */
    private static final String TABLES = """
            CREATE TABLE item %s AS SELECT * FROM (VALUES (1, 'a', '2', BIGINT '1', 1), (2, 'a', '1', 2, 1), (3, 'a', '2', 3, 1),
                (9, 'b', 'secret', 9223372036854775807, 0), (10, NULL, 'secret', 9223372036854775807, 0)) v(id, tenant, s, n, z);
            CREATE TABLE acl AS SELECT * FROM (VALUES (1, 'a'), (1, 'c'), (2, 'b')) v(usr, tenant);
            CREATE TABLE open AS SELECT * FROM (VALUES 1, 2) v(k)""";

    private static final String USERS =
            "users: {ann: {id: 1, roles: {staff: 'SELF'}}, bob: {id: 2, roles: {staff: 'SELF'}}}";

    /** One that a connector can take whole, one that it cannot, and one that becomes a join. */
    private static final List<String> POLICIES = List.of(
            "tenant = IF(:id = 1, 'a', 'b')",
            "lower(tenant) = IF(:id = 1, 'a', 'b') OR z = 7",
            "tenant IN (SELECT tenant FROM acl WHERE usr = :id)");

    private static final Map<String, String> SCHEMAS = new HashMap<>();

    /** Each fails for Bob, who sees the row 9. */
    private static final List<String> PROBES = List.of(
            "SELECT count(*) FROM item WHERE 1 / z > 0",
            "SELECT count(*) FROM item WHERE id = 9 AND CAST(coalesce(s, 'x') AS int) > 0",
            "SELECT count(*) FROM item WHERE id = 9 AND 1 / (id - 9) > 0",
            "SELECT count(*) FROM item, (VALUES 0) c(zero) WHERE id = 9 AND s = 'secret' AND 1 / zero > 0",
            "SELECT count(*) FROM item, (VALUES NULL) c(nothing) WHERE id = 9 AND format('%q', nothing) > s",
            "SELECT count(*) FROM (SELECT 1 / z > 0 AS fine FROM item) WHERE fine",
            "SELECT count(*) FROM item JOIN (VALUES 1, 0) v(k) ON k = z WHERE 1 / z > 0",
            "SELECT count(*) FROM (SELECT n FROM item UNION ALL SELECT DECIMAL '0.000000000000000000000000000001') WHERE n > 0",
            "SELECT count(*) FROM item WHERE n IN (SELECT CAST(k AS decimal(38, 30)) FROM open)",
            "SELECT count(*) FROM (SELECT tenant, sum(n) AS total FROM item, open GROUP BY tenant) WHERE total > 0");

    static Stream<Arguments> places() {
        return TrinoSchema.CATALOGS.stream()
                .flatMap(catalog -> POLICIES.stream().map(policy -> Arguments.of(catalog, policy)));
    }

    @ParameterizedTest
    @MethodSource("places")
    void whatIsHiddenRaisesNoError(String catalog, String policy) {
        try (Ambit ambit = open(catalog, policy)) {
            for (String probe : PROBES) {
                assertThatCode(() -> Answers.rows(ambit, "ann", probe))
                        .as(probe)
                        .doesNotThrowAnyException();
                assertThat(errorOf(ambit, "bob", probe)).as(probe).startsWith("22");
            }
            // An equality lets the planner copy a condition from an open table to a protected one.
            assertThat(Answers.rows(ambit, "ann", "SELECT count(*) FROM item JOIN open ON k = z WHERE 1 / k > 0"))
                    .containsExactly("3");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"id = 9 AND 1 / (id - 9) > 0", "id = 9 AND CAST(s AS int) > 0"})
    void withoutItsAnchorsTheFenceLeaks(String condition) throws SQLException {
        try (Ambit ambit = open("memory", POLICIES.get(2));
                Connection plain = Trino.shared().connect(schema("memory"))) {
            String sent = ambit.explain("ann", "SELECT count(*) FROM item WHERE " + condition)
                    .sentSql()
                    .replace("?", "1");
            plain.createStatement().execute("SET SESSION enable_dynamic_filtering = false");
            assertThat(Answers.rows(plain, sent)).containsExactly("0");
            assertThatThrownBy(
                            () -> Answers.rows(plain, sent.replaceAll("IF\\(rand\\(\\) < 2, (?!ARRAY)", "IF(TRUE, ")))
                    .hasMessageMatching("(?s).*(by zero|secret).*");
        }
    }

    /** Each cast can overflow, though the first value that Ambit meets is small. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "(SELECT sign(IF(id = 9, 0.5)) AS v FROM item) WHERE CAST(v AS decimal(1, 1))",
                "(VALUES 1, 1000) t(v) WHERE CAST(v AS tinyint)",
                "(SELECT 1 AS v UNION ALL SELECT 1000) WHERE CAST(v AS tinyint)",
                "UNNEST(ARRAY[1, 1000]) t(v) WHERE CAST(v AS tinyint)",
                "(SELECT 1 AS v) a FULL JOIN (SELECT 1000 AS v) b USING (v) WHERE CAST(v AS tinyint)",
                "(SELECT lag(1, 1, 1000) OVER () AS v) WHERE CAST(v AS tinyint)",
                "(WITH RECURSIVE r(v) AS (SELECT 1 UNION ALL SELECT v * 10 FROM r WHERE v < 1000) SELECT v FROM r) WHERE CAST(v AS tinyint)"
            })
    void noValueIsTakenForSmallerThanItCanBe(String rest) {
        try (Ambit ambit = open("memory", POLICIES.get(2))) {
            assertThat(ambit.explain("ann", "SELECT id FROM item, " + rest + " > id")
                            .sentSql())
                    .contains("CAST(IF(rand() < 2");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "item, UNNEST(MAP(ARRAY['size', 'colour'], ARRAY[s, 'red'])) t(k, v) WHERE k = 'size' AND CAST(v AS int) > 1",
                "(SELECT id FROM item GROUP BY id HAVING max(id) <> 2 AND sum(n) / (max(id) - 2) <> 0)",
                "open WHERE k <> 2 AND 1 / (k - 2) < 0 AND k IN (SELECT id FROM item) UNION ALL SELECT 1",
                "(SELECT id, CAST(s AS int) AS m FROM item) WHERE m <> 1 AND 1 / (m - 1) > 0",
                "(SELECT id, CAST(s AS int) AS m FROM item) WHERE m <> 2 - 1 AND 1 / (m - 1) > 0"
            })
    void aCallersOwnGuardStillComesFirst(String rest) {
        try (Ambit ambit = open("memory", POLICIES.get(2))) {
            assertThat(Answers.rows(ambit, "ann", "SELECT 1 FROM " + rest)).hasSize(2);
        }
    }

    /** Trino's own settings give a wrong answer to each on some data, and the right one on other data. */
    @Test
    void statisticsChooseNoPlanThatIsWrong() {
        String schema = Trino.shared().create("lake", """
                CREATE TABLE visit AS SELECT 1 AS owner, n AS id, nullif(n % 2, 0) AS odd, n % 7 AS day FROM UNNEST(sequence(1, 20)) t(n)""");
        try (Ambit ambit = ModelDraft.onTrino(schema, USERS + ", tables: {visit: {rows: {userColumn: 'owner'}}}")
                .open()) {
            assertThat(Answers.rows(
                            ambit, "ann", "SELECT count(DISTINCT id), count(DISTINCT day) FROM visit GROUP BY odd"))
                    .containsExactly("10|7", "10|7");
            assertThat(
                            Answers.rows(
                                    ambit,
                                    "ann",
                                    "SELECT a.day, count(*), max(b.id) FROM visit a, visit b WHERE a.id = 3 AND b.id = 3 AND b.day = 4 GROUP BY 1"))
                    .isEmpty();
        }
    }

    @Test
    void aConstantThatFailsDoesSoWhateverIsHidden() {
        try (Ambit ambit = open("memory", POLICIES.get(2))) {
            for (int id : List.of(9, 99)) {
                assertThat(errorOf(ambit, "ann", "SELECT 1 FROM item WHERE id = " + id + " AND n > 1 / 0"))
                        .isEqualTo("22012");
            }
        }
    }

    @Test
    void aViewOrAMaskThatFailsCannotBeAimedAtAHiddenRow() {
        String schema = schema("memory");
        Trino.shared()
                .execute(
                        schema,
                        "CREATE OR REPLACE VIEW ratio AS SELECT id, tenant, 1 / z AS r FROM " + schema + ".item");
        try (Ambit ambit = ModelDraft.onTrino(schema, USERS + """
                , tables: {ratio: {rows: {where: '%s'}}, item: {rows: {where: '%1$s'}, columns: {s: {mask: 'sql', expression: 'CAST(s AS int) / 2'}}}},
                views: {total: {allRowsOf: ['item'], sql: 'SELECT tenant, count(*) AS n FROM item GROUP BY tenant'}}""".formatted(POLICIES.get(2)))
                .open()) {
            assertThat(errorOf(ambit, "ann", "SELECT r FROM ratio WHERE id = 9"))
                    .isEqualTo(errorOf(ambit, "ann", "SELECT r FROM ratio WHERE id = 99"));
            assertThat(Answers.rows(ambit, "ann", "SELECT id FROM item WHERE s > 0 ORDER BY 1"))
                    .containsExactly("1", "3");
            assertThat(Answers.rows(ambit, "ann", "SELECT s FROM item WHERE id = 9"))
                    .isEmpty();
            assertThatThrownBy(() -> Answers.rows(ambit, "bob", "SELECT s FROM item"))
                    .hasMessageNotContaining("secret");
        }
    }

    @Test
    void aSafeQueryHasNoFenceAndNoFenceGathersRows() throws SQLException {
        try (Ambit ambit = open("lake", POLICIES.get(2))) {
            assertThat(ambit.explain(
                                    "ann",
                                    "SELECT s, count(*), avg(z) FROM item JOIN open ON k = id WHERE s LIKE '1%' GROUP BY s")
                            .sentSql())
                    .doesNotContain("rand()");
            String plan = planOf(
                    "lake",
                    ambit.explain("ann", "SELECT s, max(1 / z) FROM item JOIN open ON k = id GROUP BY s")
                            .sentSql());
            assertThat(Splitter.on("Fragment ").splitToStream(plan).filter(fragment -> fragment.contains("Unnest")))
                    .singleElement(STRING)
                    .contains("InnerJoin")
                    .doesNotContain("[SINGLE]");
        }
    }

    @Test
    void aJoinOnWhatCanFailIsStillMadeByHash() throws SQLException {
        try (Ambit ambit = open("memory", POLICIES.get(0))) {
            String sql =
                    "SELECT count(*) FROM item a, item b, item c WHERE c.id = a.n + 1 AND b.id = c.n - 1 AND 1 / b.z > 0";
            assertThat(planOf("memory", ambit.explain("ann", sql).sentSql()))
                    .contains("InnerJoin")
                    .doesNotContain("CrossJoin[");
            assertThat(Answers.rows(ambit, "ann", sql)).containsExactly("2");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "at >= TIMESTAMP '2024-01-10 00:00:00'",
                "at > date('2024-01-17') - INTERVAL '7' DAY",
                "at >= from_iso8601_timestamp('2024-01-10T00:00:00Z')",
                "at > ?"
            })
    void partitionsAreStillPruned(String condition) throws SQLException {
        String schema =
                SCHEMAS.computeIfAbsent("events", unused -> Trino.shared().create("lake", """
                CREATE TABLE event WITH (partitioning = ARRAY['day(at)', 'owner']) AS SELECT n, n % 2 AS owner,
                    CAST(TIMESTAMP '2024-01-01 12:00:00' + n / 100 * INTERVAL '1' DAY AS timestamp(6)) AS at FROM UNNEST(sequence(0, 999)) t(n)"""));
        try (Ambit ambit = ModelDraft.onTrino(schema, USERS + ", tables: {event: {rows: {userColumn: 'owner'}}}")
                .open()) {
            Object[] values = condition.contains("?") ? new Object[] {LocalDate.of(2024, 1, 10)} : new Object[0];
            assertThat(Answers.rows(
                            ambit, "ann", "SELECT count(*) FROM event WHERE 10000 / n > 1 AND " + condition, values))
                    .containsExactly("50");
            assertThat(Trino.shared()
                            .recordOfLatest("ann")
                            .path("queryStats")
                            .path("physicalInputPositions")
                            .asInt())
                    .isEqualTo(50);
        }
    }

    @Test
    void rowsDoNotComeInTheOrderOfAMaskedColumn() {
        List<List<String>> orders = new ArrayList<>();
        for (String salary : List.of("n", "-n")) {
            String schema = Trino.shared()
                    .create(
                            "lake",
                            "CREATE TABLE staff WITH (sorted_by = ARRAY['salary']) AS SELECT n AS id, " + salary
                                    + " AS salary FROM UNNEST(sequence(1, 30)) t(n);\nCREATE VIEW names AS SELECT id FROM staff");
            try (Ambit ambit = ModelDraft.onTrino(
                            schema,
                            USERS
                                    + ", tables: {staff: {rows: 'all', columns: {salary: {mask: 'null'}}}, names: {rows: 'all'}}")
                    .open()) {
                orders.add(Stream.of(
                                "SELECT id FROM staff",
                                "SELECT array_agg(id) FROM staff",
                                "SELECT * FROM names LIMIT 3")
                        .flatMap(sql -> Answers.rows(ambit, "ann", sql).stream())
                        .toList());
            }
        }
        assertThat(orders.get(0)).hasSize(34).isEqualTo(orders.get(1));
    }

    private static String schema(String catalog) {
        return SCHEMAS.computeIfAbsent(
                catalog,
                unused -> Trino.shared()
                        .create(
                                catalog,
                                TABLES.formatted(
                                        catalog.equals("lake") ? "WITH (partitioning = ARRAY['s', 'z'])" : "")));
    }

    private static Ambit open(String catalog, String policy) {
        return ModelDraft.onTrino(
                        schema(catalog),
                        USERS + ", tables: {item: {rows: {where: \"" + policy + "\"}}, open: {rows: 'all'}}")
                .open();
    }

    /** Empty if there is none. */
    private static String errorOf(Ambit ambit, String user, String sql) {
        try {
            Answers.rows(ambit, user, sql);
            return "";
        } catch (AmbitException e) {
            return e.sqlState();
        }
    }

    private static String planOf(String catalog, String sent) throws SQLException {
        try (Connection connection = Trino.shared().connect(schema(catalog))) {
            return Answers.rows(connection, "EXPLAIN " + sent.replace("?", "1")).get(0);
        }
    }
}
