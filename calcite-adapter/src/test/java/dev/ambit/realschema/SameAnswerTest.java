package dev.ambit.realschema;

import static dev.ambit.fixture.Answers.refusal;
import static dev.ambit.fixture.Answers.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.Ambit;
import dev.ambit.error.Position;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Corners in which the answer must still be PostgreSQL's own. */
class SameAnswerTest {
    private static final CustomSchema SCHEMA = new CustomSchema("""
            CREATE DOMAIN ref AS int8;
            CREATE TABLE item (id int PRIMARY KEY, body text, tags text[], up ref, doc jsonb);
            CREATE TABLE old_item () INHERITS (item);
            INSERT INTO item VALUES (1, 'z', '{z}', 2, '{}'), (2, 'b', '{b,c}', NULL, '{}');
            INSERT INTO old_item VALUES (1, 'a', '{a}', 1, '{}');
            CREATE COLLATION loose (provider = icu, locale = 'und-u-ks-level2', deterministic = false);
            CREATE TABLE mail (email text COLLATE loose, alias text COLLATE "und-x-icu", plain text COLLATE "C");
            INSERT INTO mail SELECT a, a, a FROM unnest('{Bea@x.com,ann@x.com,Abe@x.com,çem@x.com,dan@x.com}'::text[]) a;
            CREATE SCHEMA copy;
            GRANT USAGE ON SCHEMA copy TO PUBLIC;
            CREATE TABLE copy.mail AS TABLE mail;
            UPDATE copy.mail SET email = left(plain, 1) || '***@x.com', alias = left(plain, 1) || '***@x.com';
            """);
    private static Ambit ambit;

    @BeforeAll
    static void open() {
        ambit = SCHEMA.open(
                "item: {rows: 'all'}, mail: {rows: 'all', columns: {email: {mask: 'email'}, alias: {mask: 'email'}}}");
    }

    @AfterAll
    static void close() {
        ambit.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT row_to_json(i) FROM item i (a, b)",
                "SELECT to_jsonb(i.*), (i).a FROM item i (a, b)",
                "SELECT row_to_json(i) FROM (TABLE item) i (a, b)",
                "WITH w (a) AS (TABLE item) SELECT row_to_json(i) FROM w i (z)",
                "SELECT id AS a, id AS b FROM item GROUP BY a, ROLLUP (b)",
                "SELECT id AS a, id AS b, sum(id) FROM item GROUP BY CUBE (1, 2)",
                "SELECT id + 1 AS a, id + 1 AS b FROM item GROUP BY GROUPING SETS (b, (a, b), ())",
                "SELECT id AS a, id AS b FROM item GROUP BY ROLLUP (b), id",
                "SELECT id AS a, id AS b, id + 1 FROM item GROUP BY a, b",
                "SELECT id AS a, id AS b FROM item GROUP BY ROLLUP (a)",
                "SELECT id, body, tags, count(*) FROM item GROUP BY id",
                "WITH RECURSIVE c AS (SELECT up::int8 AS n FROM item UNION SELECT id FROM c, item WHERE id = n) TABLE c"
            })
    void itIsPostgresOwn(String sql) throws SQLException {
        assertThat(rows(ambit, "member", sql)).containsExactlyInAnyOrderElementsOf(SCHEMA.ask(sql));
    }

    @Test
    void aValueThatIsTwoKeysIsRefusedWhereItCouldBeEither() {
        assertThat(CustomSchema.outcome(ambit, "SELECT id AS a, id AS b, id + 1 FROM item GROUP BY a, ROLLUP (b)"))
                .startsWith("0A000");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT alias FROM mail ORDER BY alias",
                "SELECT count(*) FROM mail WHERE email = 'a***@x.com'",
                "SELECT count(DISTINCT email), max(alias) FROM mail",
                "SELECT alias FROM mail ORDER BY alias COLLATE \"C\"",
                "SELECT alias FROM mail UNION SELECT plain COLLATE \"C\" FROM mail ORDER BY 1"
            })
    void aMaskKeepsItsColumnsCollation(String sql) throws SQLException {
        assertThat(rows(ambit, "member", sql)).isEqualTo(SCHEMA.ask(sql.replace("FROM mail", "FROM copy.mail")));
    }

    @Test
    void aQuestionMarkDoesNotMoveAnError() {
        String sql = "SELECT doc ? '?' AND doc ?| '{a}' AND doc ?& '{b}', id+body FROM item";
        assertThat(refusal(() -> ambit.query("member", sql)).position())
                .contains(new Position(1, sql.indexOf('+') + 1));
    }
}
