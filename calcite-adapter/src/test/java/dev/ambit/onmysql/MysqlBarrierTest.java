package dev.ambit.onmysql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.Ambit;
import dev.ambit.fixture.Answers;
import dev.ambit.fixture.ModelDraft;
import dev.ambit.testkit.database.QueryOutcome;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A hidden row changes no outcome, in the shapes in which MySQL and MariaDB are known to run a caller's expression on one. */
class MysqlBarrierTest {
    private static final String VISIBLE = """
        CREATE TABLE parcel (id int PRIMARY KEY, depot varchar(9), bay int, mark varchar(9), weight bigint, spare bigint unsigned, doc text, pattern text, lane int, KEY (bay, mark));
        CREATE TABLE van (id int PRIMARY KEY, parcel int, lane int, KEY (parcel));
        CREATE TABLE pass (who int, depot varchar(9));
        INSERT INTO pass VALUES (1, 'north'), (1, 'east'), (2, 'south');
        INSERT INTO van VALUES (1, 1, 1), (2, 7, 2), (3, 2, 2);
        INSERT INTO parcel VALUES (1, 'north', 1, 'a', 1, 5, '[1]', 'a', 1), (2, 'north', 2, 'b', 2, 5, '[1]', 'a', 1), (3, 'north', 3, 'c', 3, 5, '[1]', 'a', 1);
        """;
    private static final String HIDDEN =
            "INSERT INTO parcel VALUES (7, 'south', 7, 'guess', 9223372036854775807, 0, '{', '(', 2)";

    private static final List<String> FAILING = List.of(
            "p.weight + 1 > 0",
            "p.spare - 1 > 0",
            "EXP(p.weight) > 0",
            "JSON_EXTRACT(p.doc, '$[0]') = 1",
            "'a' REGEXP p.pattern",
            "(SELECT id FROM van WHERE lane = p.lane) > 0");

    /** Each {@code ?} is one of the conditions above. */
    private static final List<String> SHAPES = List.of(
            "SELECT id FROM parcel p WHERE ?",
            "SELECT id FROM parcel p WHERE id = 7 AND ?",
            "SELECT id FROM parcel p WHERE bay > 5 AND ?",
            "SELECT p.id FROM van v JOIN parcel p ON p.id = v.parcel WHERE ?",
            "SELECT p.id FROM van v LEFT JOIN parcel p ON p.id = v.parcel AND ?",
            "SELECT id FROM van WHERE parcel IN (SELECT id FROM parcel p WHERE ?)",
            "SELECT id FROM van v WHERE NOT EXISTS (SELECT 1 FROM parcel p WHERE p.id = v.parcel AND ?)",
            "SELECT (SELECT MAX(id) FROM parcel p WHERE p.id = v.parcel AND ?) FROM van v",
            "SELECT id FROM parcel p GROUP BY id, weight, spare, doc, pattern, lane HAVING ?",
            "SELECT fine FROM (SELECT id, ? AS fine FROM parcel p) t WHERE fine AND id = 7",
            "WITH p AS (SELECT * FROM parcel) SELECT id FROM p WHERE id > 2 AND ?",
            "SELECT id FROM (SELECT * FROM parcel UNION ALL SELECT * FROM parcel) p WHERE ?",
            "SELECT id FROM (SELECT DISTINCT * FROM parcel) p WHERE ?",
            "SELECT v.id FROM parcel p JOIN van v ON v.id = (?) WHERE p.id = 7");

    /** These fail on visible rows, if the server gets to them. Whether it does must not depend on a guess at the hidden one. */
    private static final List<String> GUESSES = List.of(
            "SELECT 1 FROM parcel p JOIN van v ON v.id + 9223372036854775807 > 0 WHERE p.id = 7 AND p.mark = 'guess'",
            "SELECT 1 FROM parcel WHERE id = 7 AND mark = 'guess' AND bay = (SELECT id FROM van)",
            "SELECT 1 FROM van v LEFT JOIN parcel p ON p.id = 7 AND p.mark = 'guess' AND v.id + 9223372036854775807 > 0",
            "SELECT 1 FROM van v WHERE v.id + 9223372036854775807 > 0 AND EXISTS (SELECT 1 FROM parcel WHERE id = 7 AND mark = 'guess')",
            "SELECT 1 FROM van v WHERE v.id + 9223372036854775807 IN (SELECT bay FROM parcel WHERE id = 7 AND mark = 'guess')",
            "SELECT 1 FROM (SELECT bay FROM parcel WHERE id = 7 AND mark = 'guess' GROUP BY bay) p JOIN van v ON v.id + 9223372036854775807 > 0",
            "SELECT 1 FROM parcel p JOIN van w ON p.id = w.parcel JOIN van v ON v.id + 9223372036854775807 > 0 WHERE w.id = 2 AND p.mark = 'guess'",
            "SELECT 1 FROM parcel p, van w, van x, van y, van v WHERE p.id = 7 AND p.mark = 'guess' AND w.id <= p.bay AND x.id <= w.id AND y.id <= x.id AND v.id + 9223372036854775807 > y.id",
            "SELECT 1 FROM (SELECT id, mark FROM parcel GROUP BY id, mark HAVING id = 7 AND mark = 'guess') p JOIN van v ON v.id + 9223372036854775807 > 0",
            "WITH RECURSIVE big (n) AS (SELECT 1 UNION ALL SELECT n * 1000000000 FROM big WHERE n < 1e17) SELECT (SELECT COUNT(*) FROM parcel WHERE id = 7 AND bay * 2 * n > 0) FROM big");

    private final MysqlTestServer server = new MysqlTestServer();

    @ParameterizedTest
    @ValueSource(
            strings = {
                "depot = 'north'",
                "depot IN (SELECT depot FROM pass WHERE who = :id)",
                "depot = 'north' OR EXISTS (SELECT 1 FROM pass WHERE who = :id AND pass.depot = parcel.depot)"
            })
    void aHiddenRowChangesNoOutcome(String policy) throws SQLException {
        String without = server.create(VISIBLE);
        String with = server.create(VISIBLE + HIDDEN);
        List<String> queries = Stream.concat(
                        GUESSES.stream(),
                        SHAPES.stream().flatMap(shape -> FAILING.stream().map(test -> shape.replace("?", test))))
                .toList();
        SoftAssertions softly = new SoftAssertions();
        try (Connection one = connect(without, policy);
                Connection other = connect(with, policy);
                Connection plain = server.connect(with)) {
            for (String sql : queries) {
                QueryOutcome expected = server.ask(one, sql);
                softly.assertThat(server.ask(other, sql)).as(sql).isEqualTo(expected);
                softly.assertThat(expected.failed() && !GUESSES.contains(sql))
                        .as("%s: %s", sql, expected)
                        .isFalse();
            }
            assertThat(queries.stream().filter(sql -> server.ask(plain, sql).failed()))
                    .as("those that fail with no policy")
                    .hasSizeGreaterThan(queries.size() * 2 / 3);
        }
        softly.assertAll();
    }

    @Test
    void anIndexOnAMaskedColumnDoesNotOrderTheRows() throws SQLException {
        String database = server.create(
                "CREATE TABLE staff (id int PRIMARY KEY, note char(200), pay int, KEY (pay)); INSERT INTO staff VALUES (1, '', 30), (2, '', 10), (3, '', 20)");
        try (Connection ambit = ModelDraft.onMysql(
                                database,
                                "users: {ann: {id: 1}}, tables: {staff: {rows: 'all', columns: {pay: {mask: 'null'}}}}")
                        .connect("ann");
                Connection plain = server.connect(database)) {
            assertThat(Answers.rows(plain, "SELECT id FROM staff FORCE INDEX (pay)"))
                    .containsExactly("2", "3", "1");
            assertThat(Answers.rows(ambit, "SELECT id FROM staff FORCE INDEX (pay)"))
                    .containsExactly("1", "2", "3");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "CREATE TABLE people (secret int PRIMARY KEY, name varchar(9), town int, KEY (town)) AS ?",
                "CREATE TABLE people (secret int NOT NULL UNIQUE, name varchar(9), town int) AS ?",
                "CREATE TABLE people (secret int, name varchar(9), town int) PARTITION BY HASH (secret) PARTITIONS 9 AS ?",
                "CREATE TABLE base (secret int PRIMARY KEY, name varchar(9), town int) AS ?; CREATE VIEW people AS SELECT * FROM base",
                "CREATE TABLE base (secret int PRIMARY KEY, name varchar(9), town int) AS ?; CREATE VIEW people AS SELECT b.* FROM base b JOIN base USING (secret)"
            })
    void aKeyThatIsMaskedOrHiddenDoesNotOrderTheRows(String schema) throws SQLException {
        String rows = "SELECT %d secret, 'ann' name, 1 town UNION SELECT %d, 'ANN', 1 UNION SELECT %d, 'bo', 1";
        String one = server.create(schema.replace("?", rows.formatted(1, 2, 3)));
        String other = server.create(schema.replace("?", rows.formatted(3, 2, 1)));
        for (String rule : List.of("columns: {secret: {mask: 'null'}}", "except: ['secret']")) {
            String model = "users: {ann: {id: 1}}, tables: {people: {rows: 'all', " + rule + "}}";
            try (Connection first = ModelDraft.onMysql(one, model).connect("ann");
                    Connection second = ModelDraft.onMysql(other, model).connect("ann");
                    Connection plainFirst = server.connect(one);
                    Connection plainSecond = server.connect(other)) {
                for (String sql : List.of(
                        "SELECT name FROM people",
                        "SELECT name FROM people WHERE town = 1 LIMIT 2",
                        "SELECT GROUP_CONCAT(name) FROM people",
                        "SELECT name FROM (SELECT 1 AS town) t JOIN people USING (town)")) {
                    assertThat(Answers.rows(plainFirst, sql)).as(sql).isNotEqualTo(Answers.rows(plainSecond, sql));
                    assertThat(Answers.rows(first, sql)).as(sql).isNotEmpty().isEqualTo(Answers.rows(second, sql));
                }
            }
        }
    }

    @Test
    void aCorrelatedSubqueryMayReadAShuffledTable() throws SQLException {
        String database = server.create(
                VISIBLE + HIDDEN + "; ALTER TABLE parcel DROP PRIMARY KEY, ADD PRIMARY KEY (mark), ADD UNIQUE (id)");
        try (Connection ambit = ModelDraft.onMysql(database, """
                users: {ann: {id: 1, roles: {staff: 'SELF'}}},
                tables: {van: {rows: {where: 'lane = 2'}}, parcel: {except: ['mark'], rows: {where: 'depot IN (SELECT depot FROM pass WHERE who = :id)'}}}""").connect("ann")) {
            assertThat(
                            Answers.rows(
                                    ambit,
                                    "SELECT id FROM parcel p WHERE id > 1 AND (SELECT COUNT(*) FROM van WHERE parcel = p.bay) > 0 AND weight + 1 > 0"))
                    .containsExactly("2");
        }
    }

    @Test
    void anOuterJoinThatCanMatchNothingMayHaveSubqueries() throws SQLException {
        String database = server.create(VISIBLE);
        try (Connection ambit = ModelDraft.onMysql(database, """
                users: {ann: {id: 1}}, tables: {van: {rows: 'all'}, parcel: {rows: 'all', columns: {pattern: {mask: 'email'}}}}""").connect("ann")) {
            assertThat(Answers.rows(ambit, """
                    SELECT v.id, p.id FROM van v LEFT JOIN (
                      SELECT id FROM parcel a
                      WHERE CHAR_LENGTH(doc) NOT IN (SELECT weight FROM parcel WHERE (lane < 15) IS NOT TRUE)
                        AND CAST(spare - 1 AS SIGNED) IN (SELECT id FROM parcel b WHERE (b.lane > 4 XOR b.pattern <> 'a') AND b.lane = a.lane)
                    ) p ON 1 > 2""")).containsExactlyInAnyOrder("1|null", "2|null", "3|null");
        }
    }

    @Test
    void aSubqueryKeepsItsConditionOnAMaskThatHasASubquery() throws SQLException {
        String database = server.create(VISIBLE);
        try (Ambit ambit = ModelDraft.onMysql(database, """
                combineRoles: 'union', users: {ann: {id: 2, roles: {staff: 'SELF', viewer: 'ALL'}}},
                tables: {van: {rows: {userColumn: 'id'}},
                         parcel: {rows: {via: {column: 'id', table: 'van', key: 'id'}}, columns: {mark: {mask: 'null', clearFor: ['staff']}}}}""").open()) {
            String sql = "SELECT id FROM parcel WHERE id NOT IN (SELECT bay FROM parcel WHERE mark IS NOT NULL)";

            assertThat(ambit.explain("ann", sql).sentSql()).contains("(SELECT 1) one");
            assertThat(Answers.rows(ambit, "ann", sql)).containsExactlyInAnyOrder("1", "3");
        }
    }

    @Test
    void aViewThatLeavesOutAMaskedKeyIsNotInItsOrder() throws SQLException {
        String schema = """
            CREATE TABLE people (secret int PRIMARY KEY, name varchar(9)); INSERT INTO people VALUES (%d, 'ann'), (%d, 'bo');
            CREATE VIEW inner_names AS SELECT name FROM people; CREATE VIEW names AS SELECT name FROM inner_names""";
        List<List<String>> governed = new ArrayList<>();
        List<List<String>> plain = new ArrayList<>();
        for (String database : List.of(server.create(schema.formatted(1, 2)), server.create(schema.formatted(2, 1)))) {
            try (Connection ambit = ModelDraft.onMysql(database, """
                        users: {ann: {id: 1}}, tables: {names: {rows: 'all'}, people: {rows: 'all', columns: {secret: {mask: 'null'}}}}""").connect("ann");
                    Connection direct = server.connect(database)) {
                governed.add(Answers.rows(ambit, "SELECT name FROM names"));
                plain.add(Answers.rows(direct, "SELECT name FROM names"));
            }
        }

        assertThat(plain.get(0)).isNotEqualTo(plain.get(1));
        assertThat(governed.get(0)).hasSize(2).isEqualTo(governed.get(1));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT id FROM van WHERE id = 0 OR parcel IN (SELECT id FROM ranked)",
                "SELECT id FROM van v WHERE id = 0 OR parcel IN (SELECT id FROM ranked WHERE place <= v.parcel)",
                "SELECT id FROM van v WHERE (parcel <> ALL (SELECT id FROM ranked WHERE v.id > 0)) IS FALSE",
                "SELECT id FROM child"
            })
    void aPolicyHoldsInASubqueryOnAViewThatTheServerStores(String sql) throws SQLException {
        String database = server.create(VISIBLE + HIDDEN + """
            ; INSERT INTO parcel (id, depot) SELECT 100 + 10 * a.id + b.id, 'south' FROM parcel a, parcel b;
            CREATE VIEW ranked AS SELECT id, depot, RANK() OVER (ORDER BY id) AS place FROM parcel; CREATE TABLE child SELECT * FROM van""");
        try (Connection ambit = ModelDraft.onMysql(database, """
                users: {ann: {id: 1, roles: {staff: 'SELF'}}},
                tables: {van: {rows: 'all'}, ranked: {rows: {where: "depot = 'north'"}}, child: {rows: {via: {column: 'parcel', table: 'ranked', key: 'id'}}}}""").connect("ann")) {
            assertThat(Answers.rows(ambit, sql)).containsExactlyInAnyOrder("1", "3");
        }
    }

    private static Connection connect(String database, String policy) throws SQLException {
        return ModelDraft.onMysql(
                        database, "users: {ann: {id: 1, roles: {staff: 'SELF'}}}, tables: {van: {rows: 'all'}}")
                .withText("tables.parcel.rows.where", policy)
                .connect("ann");
    }
}
