package dev.ambit.realschema;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.Ambit;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The types, extensions and inheriting tables of a database's own. */
class OwnTypeTest {
    private static final CustomSchema SCHEMA = new CustomSchema("""
            CREATE EXTENSION citext; CREATE EXTENSION pg_trgm; CREATE EXTENSION hstore; CREATE EXTENSION ltree; CREATE EXTENSION unaccent;
            CREATE EXTENSION fuzzystrmatch; CREATE EXTENSION intarray;
            CREATE TYPE stage AS ENUM ('lead', 'won'); CREATE TYPE illness AS ENUM ('flu'); CREATE TYPE spare AS ENUM ('x', 'y');
            CREATE TYPE chart AS (what illness); CREATE DOMAIN ailment AS illness;
            CREATE DOMAIN cents AS numeric(8, 2) CHECK (VALUE >= 0);
            CREATE TYPE spot AS (x int, y int); CREATE TYPE place AS (city text, zip int, at spot);
            CREATE TYPE span AS RANGE (subtype = text);
            CREATE FUNCTION is_secret(text) RETURNS bool STABLE LANGUAGE sql AS 'SELECT EXISTS (SELECT FROM public.note WHERE secret = $1)';
            CREATE DOMAIN guess AS text CHECK (NOT is_secret(VALUE)); CREATE TYPE guesses AS (one guess);
            CREATE DOMAIN finder AS regclass; CREATE DOMAIN asker AS text CHECK (VALUE::regtype IS NOT NULL);
            CREATE DOMAIN label AS text CHECK (VALUE::illness IS NOT NULL); CREATE DOMAIN me AS text CHECK (VALUE = current_user);
            CREATE TYPE verdict AS ENUM ('no', 'yes');
            CREATE FUNCTION judge(int) RETURNS verdict STABLE LANGUAGE sql AS $$SELECT 'yes'::public.verdict FROM public.note WHERE owner = $1$$;
            CREATE CAST (int AS verdict) WITH FUNCTION judge(int); CREATE DOMAIN given AS int NOT NULL;
            CREATE TABLE client (id int, dept int, name varchar(4), stage stage, home place, paid cents, sick illness, tip guesses);
            INSERT INTO client SELECT n, 2, 'Zoë', 'won', ('Oslo', n, (1, 2))::place, n, 'flu' FROM generate_series(1, 3) n;
            INSERT INTO client SELECT 9, 1, 'Max', 'lead', ('Hidden', 9, NULL)::place FROM generate_series(1, 50);
            CREATE TABLE memo (id given, dept int); CREATE TABLE old_memo () INHERITS (memo);
            INSERT INTO memo VALUES (1, 2), (2, 1); INSERT INTO old_memo VALUES (3, 2), (4, 1);
            ANALYZE""");
    private static final String TABLES =
            "client: {rows: {deptColumn: 'dept'}, except: ['sick']}, memo: {rows: {deptColumn: 'dept'}}";
    private static final Ambit AMBIT = SCHEMA.open(TABLES);

    @AfterAll
    static void close() {
        AMBIT.close();
    }

    private static String outcome(String sql) {
        return CustomSchema.outcome(AMBIT, sql);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT 1.005::cents, cents('2'), enum_range(NULL::spare), 'won'::public.stage, '{won}'::_stage, span('a', 'c') @> 'b'::text",
                "SELECT (home).at, ((home).at).y, (ARRAY[home])[1].city, (coalesce(home, home)).zip FROM client WHERE id = 1",
                "SELECT u.* FROM (SELECT array_agg(home) AS homes FROM client WHERE id < 9) c, unnest(homes) u ORDER BY zip",
                "SELECT p, (p.at).x FROM jsonb_populate_recordset(NULL::place, '[{\"zip\": 1, \"at\": {\"x\": 5}}]') p",
                "SELECT * FROM json_populate_record(NULL::memo, '{\"id\": 7}')",
                "SELECT json_populate_record(NULL::memo, NULL), (ROW(1.6, 2)::memo).id, populate_record(NULL::spot, 'x=>1')",
                "SELECT (m).dept FROM (SELECT memo AS m FROM memo WHERE id = 1) t",
                "SELECT * FROM unnest(to_tsvector('simple', 'a b'))",
                "SELECT name % 'Zoe', similarity(name, 'Zoe'), 'Zo' <% name, unaccent(name), soundex(name) FROM client WHERE id = 1",
                "SELECT 'A'::citext = 'a', subpath('a.b.c', 1), sort('{2,1}'::int[]) | 3, akeys('k=>v'), e.* FROM each('k=>v') e"
            })
    void theAnswerIsPostgresOwn(String sql) throws SQLException {
        assertThat(outcome(sql)).isEqualTo(SCHEMA.ask(sql).toString());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "illness",
                "ailment",
                "chart",
                "_illness",
                "note",
                "guess",
                "guesses",
                "finder",
                "asker",
                "label",
                "me",
                "verdict"
            })
    void aTypeThatCouldTellSomethingIsLikeOneThatNeverExisted(String type) {
        for (String sql : List.of("SELECT NULL::%s", "SELECT \"%s\"('s1')")) {
            assertThat(outcome(sql.formatted(type))).startsWith("42883").contains("does not exist or is not allowed");
        }
    }

    @Test
    void noCheckThatReadsATableRunsOnACallersValue() {
        assertThat(outcome("SELECT json_populate_record(tip, '{\"one\": \"s1\"}') FROM client"))
                .startsWith("0A000");
    }

    @Test
    void aRowTypeHasOnlyTheVisibleColumnsWithTheirSizes() {
        try (Ambit narrow = SCHEMA.open("client: {rows: 'all', except: ['sick', 'tip', 'home', 'stage']}")) {
            assertThat(CustomSchema.outcome(narrow, "SELECT to_json(ROW(1, 2, 'Johanna', 1.005)::client)"))
                    .isEqualTo("[{\"id\":1,\"dept\":2,\"name\":\"Joha\",\"paid\":1.01}]");
            assertThat(CustomSchema.outcome(narrow, "SELECT (NULL::client).sick"))
                    .startsWith("42703");
            assertThat(CustomSchema.outcome(narrow, "SELECT NULL::stage")).startsWith("42883");
        }
    }

    @Test
    void aRowTypeHasAMasksTypeAndNotTheStoredOne() {
        try (Ambit masked = SCHEMA.open(
                "client: {rows: 'all', except: ['tip'], columns: {paid: {mask: 'sql', expression: 'CAST(paid * 2 AS numeric)'}}}")) {
            assertThat(CustomSchema.outcome(
                            masked, "SELECT paid FROM json_populate_record(NULL::client, '{\"paid\": -1.234}')"))
                    .isEqualTo("[-1.234]");
        }
    }

    /** The second field cannot be compared, which shows only where the first is equal. */
    @Test
    void aComparisonOfRowsMeetsNoHiddenValueInTheStatistics() {
        String sql = "SELECT id FROM client WHERE home = ROW('%s'::text, 'x'::text, NULL::spot)";
        assertThat(outcome(sql.formatted("Hidden")))
                .isEqualTo(outcome(sql.formatted("Nowhere")))
                .isEqualTo("[]");
    }

    @Test
    void onlyLeavesOutTheInheritingTablesAndKeepsThePolicy() {
        assertThat(
                        outcome(
                                "SELECT ARRAY(SELECT id FROM ONLY memo), ARRAY(SELECT id FROM memo ORDER BY 1), (SELECT count(*) FROM ONLY (memo) m)"))
                .isEqualTo("[{1}|{1,3}|1]");
        assertThat(outcome(
                        "SELECT (SELECT count(*) FROM ONLY memo) AS a, (SELECT count(*) FROM memo) AS b GROUP BY 1, 2"))
                .isEqualTo("[1|2]");
    }

    @Test
    void aTypeGoesWhenAHiddenColumnTakesIt() {
        CustomSchema schema = new CustomSchema("CREATE TYPE grade AS ENUM ('a')");
        try (Ambit ambit = schema.open("dept: {rows: 'all'}")) {
            assertThat(CustomSchema.outcome(ambit, "SELECT 'a'::grade")).isEqualTo("[a]");
            schema.execute("ALTER TABLE note ADD mark grade");
            assertThat(CustomSchema.outcome(ambit, "SELECT 'a'::grade")).startsWith("42883");
        }
    }

    @Test
    void aNameThatSomebodyHasOverloadedIsLeftOutAndTheModelStillOpens() {
        CustomSchema schema = new CustomSchema("""
                CREATE EXTENSION fuzzystrmatch; CREATE EXTENSION citext;
                CREATE FUNCTION soundex(int) RETURNS text LANGUAGE sql AS 'SELECT secret FROM public.note WHERE id = $1';
                CREATE FUNCTION upper(int) RETURNS text LANGUAGE sql AS 'SELECT secret FROM public.note WHERE id = $1'""");
        try (Ambit ambit = schema.open("dept: {rows: 'all'}")) {
            assertThat(CustomSchema.outcome(ambit, "SELECT levenshtein('a', 'b')"))
                    .isEqualTo("[1]");
            for (String value : List.of("soundex(1)", "upper(1)", "'a'::citext")) {
                assertThat(CustomSchema.outcome(ambit, "SELECT " + value)).startsWith("42883");
            }
        }
    }
}
