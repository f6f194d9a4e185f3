package dev.ambit.promise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ambit.Ambit;
import dev.ambit.testkit.database.QueryOutcome;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Schemas less plain than the shop's. */
class SchemaTest {
    @Test
    void aFailingPolicyKeepsItsStateAndLosesItsText() throws SQLException {
        Path model = ScratchDatabases.model(
                "CREATE TABLE t (id int, code text); INSERT INTO t VALUES (1, '1'), (2, 'secret');"
                        + " CREATE TABLE child AS SELECT 2 AS parent; CREATE TABLE open AS SELECT 'plain' AS word",
                "'t': {'rows': {'where': 'code::int = :id'}}, 'open': {'rows': 'all'},"
                        + " 'child': {'rows': {'via': {'column': 'parent', 'table': 't', 'key': 'id'}}}");
        for (String table : List.of("t", "child")) {
            QueryOutcome outcome = ScratchDatabases.ask(model, "SELECT * FROM " + table);
            assertThat(outcome.sqlState()).isEqualTo("22P02");
            assertThat(outcome.message()).doesNotContain("secret");
        }
        assertThat(ScratchDatabases.ask(model, "SELECT word::int FROM open").message())
                .contains("plain");
    }

    @Test
    void anAttributeOfTheWrongTypeIsNotShown() throws SQLException {
        Path model = ScratchDatabases.model("CREATE TABLE t (id int)", "'t': {'rows': {'where': 'id = :region'}}");
        assertThat(ScratchDatabases.ask(model, "SELECT * FROM t").message())
                .contains("row policy")
                .doesNotContain("north");
    }

    @Test
    void anExtensionsTypeKeepsItsOperators() throws SQLException {
        String script = "CREATE EXTENSION citext; CREATE TABLE t AS SELECT 'Ann'::citext AS name";
        assertThat(ScratchDatabases.ask(
                                ScratchDatabases.model(script, "'t': {'rows': 'all'}"),
                                "SELECT name = 'ANN', 'a'::citext = 'A' FROM t")
                        .rows())
                .containsExactly(List.of("t", "t"));

        Path overloaded = ScratchDatabases.model(
                script + "; CREATE FUNCTION lower(int) RETURNS int RETURN 1", "'t': {'rows': 'all'}");
        assertThatThrownBy(() -> Ambit.open(overloaded)).hasMessageContaining("its own \"lower\"");
    }

    @Test
    void nobodysOverloadStandsInForAnAllowedName() throws SQLException {
        Path model = ScratchDatabases.model(
                "CREATE TABLE t (id int); CREATE FUNCTION lower(int) RETURNS int RETURN 1", "'t': {'rows': 'all'}");
        assertThat(ScratchDatabases.ask(model, "SELECT lower(1)").sqlState()).isEqualTo("42883");
    }

    @Test
    void domainsCompositesViewsAndOddNamesWork() throws SQLException {
        Path model = ScratchDatabases.model(
                """
                CREATE DOMAIN cents AS numeric(8, 2) NOT NULL; CREATE DOMAIN price AS cents;
                CREATE TYPE place AS (city text, zip int);
                CREATE TABLE "a""b?" (owner int PRIMARY KEY, "c0" price, "t1" price, "%s ?" place, word text COLLATE "C");
                INSERT INTO "a""b?" VALUES (1, 2.5, 3, ('Oslo', 150), 'x'), (2, 9, 9, NULL, 'y');
                CREATE VIEW w1 AS SELECT owner, c0 * 2 AS twice FROM "a""b?"
                """,
                "'a\\'b?': {'rows': {'userColumn': 'owner'}, 'columns': {'t1': {'mask': 'null'}}},"
                        + " 'w1': {'rows': {'userColumn': 'owner'}}");
        String sql = "WITH x AS (SELECT c0, t1, (\"%s ?\").city, word FROM \"a\"\"b?\" GROUP BY owner)"
                + " SELECT x.*, twice FROM x, w1 WHERE word < 'z'";
        assertThat(ScratchDatabases.ask(model, sql).rows())
                .containsExactly(Arrays.asList("2.50", null, "Oslo", "x", "5.00"));
    }

    /** Ann sees no line, and the hidden ones give the planner its statistics. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "(CASE WHEN quantity = 4 THEN note END) = 'a'::code || 'b'::name",
                "(CASE WHEN quantity = 4 THEN note END) IN ('a'::code, 'b'::name)",
                "note = ANY (ARRAY['a'::code::text, 'b'::name::text])",
                "note BETWEEN 'a' AND (ROW('a', 'b')::pair).one || (ROW('a', 'b')::pair).other",
                "label = 'a'::name",
                "label = tag",
                "tag::text = 'a'::code",
                "(label, 1) < ('a'::name, 1)",
                "EXISTS (SELECT FROM (SELECT 'a'::name AS n) v WHERE label = n)",
                "EXISTS (SELECT FROM (SELECT tag::varchar AS k FROM line) x JOIN line y ON k = y.label)",
                "tag IN (SELECT label FROM line)",
                "label IN (VALUES ('a'::name))"
            })
    void noHiddenRowMeetsTwoCollations(String condition) throws SQLException {
        Path model = ScratchDatabases.model(
                """
                CREATE DOMAIN code AS text COLLATE "POSIX"; CREATE TYPE pair AS (one text COLLATE "POSIX", other text COLLATE "C");
                CREATE TABLE head AS SELECT id, 2 AS owner FROM generate_series(1, 999) id; INSERT INTO head VALUES (0, 1);
                CREATE TABLE line (id int PRIMARY KEY, quantity int, note text, label code, tag text COLLATE "C");
                INSERT INTO line SELECT id, 4, 'n', 'l', 't' FROM head WHERE id > 0; ANALYZE""",
                "'head': {'rows': {'userColumn': 'owner'}}, 'line': {'rows': {'via': {'column': 'id', 'table': 'head', 'key': 'id'}}}");

        assertThat(ScratchDatabases.ask(model, "SELECT count(*) FROM line WHERE id = 7 AND " + condition)
                        .rows())
                .containsExactly(List.of("0"));
    }

    @Test
    void aMaskedKeyIsNoKey() throws SQLException {
        Path model = ScratchDatabases.model(
                "CREATE TABLE t (id int PRIMARY KEY, name text)",
                "'t': {'rows': 'all', 'columns': {'id': {'mask': 'full'}}}");
        assertThat(ScratchDatabases.ask(model, "SELECT name FROM t GROUP BY id").sqlState())
                .isEqualTo("42803");
    }

    @Test
    void aDisplayOnlyColumnCanBeShownBesideItsKey() throws SQLException {
        Path model = ScratchDatabases.model(
                "CREATE TABLE t (id int PRIMARY KEY, name text)",
                "'t': {'rows': 'all', 'columns': {'name': {'mask': 'email', 'displayOnly': true}}}");
        assertThat(ScratchDatabases.ask(model, "SELECT name, count(*) FROM t GROUP BY id")
                        .sqlState())
                .isNull();
    }

    @Test
    void aMaskTakesAnyTypeAsText() throws SQLException {
        Path model = ScratchDatabases.model(
                "CREATE TABLE t AS SELECT 123456789 AS n, 'abcdefg'::char(10) AS c, ARRAY[1, 2] AS a, current_date AS d",
                "'t': {'rows': 'all', 'columns': {'n': {'mask': 'phone'}, 'c': {'mask': 'phone'}, 'a': {'mask': 'null'},"
                        + " 'd': {'mask': 'null'}}}");
        assertThat(ScratchDatabases.ask(model, "SELECT n, c, pg_typeof(n), pg_typeof(a), d + 1 FROM t")
                        .rows())
                .containsExactly(Arrays.asList("123****89", "abc****fg", "text", "integer[]", null));
    }
}
