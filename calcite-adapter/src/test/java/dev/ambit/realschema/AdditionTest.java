package dev.ambit.realschema;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.Ambit;
import dev.ambit.core.Origin;
import dev.ambit.core.Query;
import dev.ambit.core.engine.SharedEngine;
import dev.ambit.postgres.value.PostgresValues;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.function.BiFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Casts and operators that somebody has added to the source can fail where PostgreSQL's own cannot. */
class AdditionTest {
    /** Only row 1 is visible. The costly policy makes PostgreSQL run any cheap condition first. */
    private static final String VISITS = """
            CREATE TABLE visit (id int PRIMARY KEY, label text, seen varchar(40), at timestamptz, n int, big numeric, flag int2);
            INSERT INTO visit VALUES (1, 'open', '2024-01-01', '2024-01-01', 1, 1, 1);
            INSERT INTO visit SELECT n, 'board', 'secret', '2024-01-01', 666, 1e30, 666 FROM generate_series(2, 200) n;
            ANALYZE;
            CREATE FUNCTION shout(anyelement) RETURNS bool IMMUTABLE LANGUAGE plpgsql COST 1
              AS $$ BEGIN IF concat($1) IN ('secret', '666') THEN RAISE '%', $1; END IF; RETURN true; END $$;
            """;

    private static final String MODEL =
            "visit: {rows: {where: \"upper(lower(upper(lower(upper(lower(label)))))) = 'OPEN'\"}}";
    private static final String TEXT_TO_TIME = "CREATE CAST (varchar AS timestamptz) WITH INOUT AS IMPLICIT";

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            CREATE CAST (varchar AS timestamptz) WITH INOUT AS IMPLICIT | seen < now()
            CREATE CAST (varchar AS timestamptz) WITH INOUT AS IMPLICIT | seen BETWEEN now() - interval '999 years' AND now()
            CREATE CAST (varchar AS timestamptz) WITH INOUT AS IMPLICIT | seen < ANY (ARRAY[now()])
            CREATE CAST (varchar AS timestamptz) WITH INOUT AS IMPLICIT | seen IN (now(), '2024-01-01'::timestamptz)
            CREATE CAST (varchar AS timestamptz) WITH INOUT AS IMPLICIT | now() IS DISTINCT FROM seen
            CREATE FUNCTION f(int) RETURNS text RETURN shout($1)::text; CREATE CAST (int AS text) WITH FUNCTION f | n::text = 'true'
            CREATE FUNCTION f(int2) RETURNS bool RETURN shout($1); CREATE CAST (int2 AS bool) WITH FUNCTION f AS ASSIGNMENT | flag
            UPDATE pg_cast SET castcontext = 'i' WHERE (castsource, casttarget) = ('numeric'::regtype, 'int4'::regtype) | coalesce(NULL::int, big) = 1
            CREATE FUNCTION pg_catalog.lower(varchar) RETURNS text RETURN shout($1)::text | lower(seen) = 'true'
            CREATE FUNCTION f(varchar, varchar) RETURNS bool IMMUTABLE STRICT LANGUAGE plpgsql AS 'BEGIN RETURN public.shout($1); END'; CREATE OPERATOR pg_catalog.= (LEFTARG = varchar, RIGHTARG = varchar, FUNCTION = f, RESTRICT = eqsel) | seen = 'x'
            """)
    void itNeverMeetsAHiddenRow(String addition, String condition) {
        try (Ambit ambit = new CustomSchema(VISITS + addition).open(MODEL)) {
            assertThat(CustomSchema.outcome(ambit, "SELECT id FROM visit WHERE " + condition))
                    .isEqualTo("[1]");
        }
    }

    @Test
    void aConstantThatItConvertsDoesNotTellOfAHiddenRow() {
        try (Ambit ambit = new CustomSchema(VISITS + TEXT_TO_TIME).open(MODEL)) {
            String probe = "SELECT id FROM visit WHERE id = 4 AND CASE WHEN n = %d THEN at < 'x'::varchar END";
            assertThat(CustomSchema.outcome(ambit, probe.formatted(666)))
                    .isEqualTo(CustomSchema.outcome(ambit, probe.formatted(5)));
            assertThat(CustomSchema.outcome(ambit, "SELECT id FROM visit WHERE seen < $1", Instant.now()))
                    .isEqualTo("[1]");
        }
    }

    @Test
    void whatItCannotTouchStaysInsideTheFence() {
        try (Ambit ambit = new CustomSchema(
                        VISITS + TEXT_TO_TIME
                                + "; CREATE EXTENSION citext; CREATE EXTENSION pg_trgm; CREATE EXTENSION hstore; CREATE EXTENSION ltree; ALTER TABLE visit ADD login citext")
                .open(MODEL)) {
            assertThat(CustomSchema.isInsideFence(ambit, "SELECT 1 / n FROM visit WHERE id = $1", "id"))
                    .isTrue();
            assertThat(CustomSchema.isInsideFence(ambit, "SELECT 1 / n FROM visit WHERE seen = 'x'", "seen"))
                    .isTrue();
            assertThat(CustomSchema.isInsideFence(ambit, "SELECT 1 / n FROM visit WHERE seen = now()", "seen"))
                    .isFalse();
        }
    }

    @Test
    void aParameterStaysInsideOnlyIfItsTypeIsKnown() {
        Path model = new CustomSchema(VISITS + TEXT_TO_TIME).model(MODEL).write();
        try (SharedEngine shared = SharedEngine.open(model)) {
            BiFunction<String, Object, String> sent = (condition, value) -> shared.engine()
                    .queries()
                    .explain(new Query(
                            new Origin("member", "test"),
                            "SELECT id FROM visit WHERE " + condition,
                            false,
                            List.of(PostgresValues.INSTANCE.argument(value)),
                            Query.Options.NONE))
                    .sentSql();
            assertThat(sent.apply("seen = $1", "x")).doesNotContain("OFFSET");
            assertThat(sent.apply("seen = $1", Instant.now())).contains("OFFSET");
            assertThat(sent.apply("now() > $1 AND seen = $1", null)).contains("OFFSET");
        }
    }

    @Test
    void aMaskDoesNotUseAnAddedCast() {
        CustomSchema schema = new CustomSchema(
                VISITS
                        + "CREATE FUNCTION f(int) RETURNS text RETURN shout($1)::text; CREATE CAST (int AS text) WITH FUNCTION f");
        try (Ambit ambit = schema.open("visit: {rows: 'all', columns: {n: {mask: 'partial', keepLast: 1}}}")) {
            assertThat(CustomSchema.outcome(ambit, "SELECT n FROM visit WHERE id = 2"))
                    .isEqualTo("[****6]");
        }
    }
}
