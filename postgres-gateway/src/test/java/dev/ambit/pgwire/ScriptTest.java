package dev.ambit.pgwire;

import static dev.ambit.fixture.Answers.assertSqlState;
import static dev.ambit.fixture.Answers.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.demo.Shop;
import dev.ambit.fixture.Office;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Cursors, prepared statements and {@code COPY}: psql prints the same through Ambit as on PostgreSQL itself, where it sees every row. */
class ScriptTest {
    private static final Office OFFICE = new Office();
    private static final GatewayFixture GATEWAY = start();
    private static final String AWKWARD =
            "(VALUES (1, E'a\\tb\\\\c\\n\\b\\013'), (2, ''), (3, NULL), (4, 'x,\"y\";é'), (5, '\\.'), (6, 'NIL')) v(n, \"a,b\")";

    private static GatewayFixture start() {
        OFFICE.execute("""
        CREATE TABLE memo (id int, twice int GENERATED ALWAYS AS (id * 2) STORED); CREATE TABLE old_memo () INHERITS (memo);
        CREATE TABLE log (id int) PARTITION BY RANGE (id); CREATE TABLE log_rest PARTITION OF log DEFAULT; CREATE VIEW recent AS TABLE log;
        INSERT INTO memo VALUES (1); INSERT INTO old_memo VALUES (2); INSERT INTO log VALUES (3)""");
        return GatewayFixture.start(OFFICE.model()
                .with("tables.memo", "{rows: 'all'}")
                .with("tables.log", "{rows: 'all'}")
                .with("tables.recent", "{rows: 'all'}"));
    }

    @AfterAll
    static void stop() {
        GATEWAY.close();
    }

    static Stream<String> scripts() {
        return Stream.of(
                "BEGIN; DECLARE c CURSOR FOR SELECT id FROM note ORDER BY 1; FETCH c; FETCH 2 FROM c; MOVE 0 IN c; FETCH ALL c; FETCH c; CLOSE c; FETCH c; COMMIT;",
                "BEGIN; DECLARE c SCROLL CURSOR FOR SELECT id FROM note ORDER BY 1; FETCH LAST c; FETCH PRIOR c; FETCH 0 c; FETCH BACKWARD ALL c; FETCH RELATIVE 2 c;"
                        + " FETCH RELATIVE -1 c; FETCH ABSOLUTE 9 c; FETCH -2 c; FETCH ABSOLUTE -9 c; FETCH NEXT c; MOVE ALL c; MOVE BACKWARD 2 c; FETCH FIRST c; MOVE ABSOLUTE 0 c; FETCH c;",
                "BEGIN; DECLARE c NO SCROLL CURSOR FOR " + Office.LONG
                        + "; MOVE 24000 c; FETCH ABSOLUTE 24500 c; FETCH RELATIVE 500 c; FETCH PRIOR c;",
                "DECLARE c CURSOR FOR SELECT 1; DECLARE h CURSOR WITH HOLD FOR TABLE dept; DECLARE h CURSOR WITH HOLD FOR SELECT 1; FETCH h; BEGIN; ROLLBACK; FETCH h;"
                        + " BEGIN; DECLARE r CURSOR WITH HOLD FOR SELECT 1; ROLLBACK; FETCH r; BEGIN; DECLARE n CURSOR FOR SELECT 1; COMMIT; FETCH n; DISCARD ALL; FETCH h;",
                "PREPARE p (int, timestamp with time zone) AS SELECT id, $2 < now(), $3::text[] FROM note WHERE id > $1 ORDER BY 1; EXECUTE p (1 + 1, '2020-01-01', ARRAY['a']);"
                        + " EXECUTE p (NULL, NULL, NULL); EXECUTE p (1); PREPARE p AS SELECT 1; PREPARE q AS SELECT nope; EXECUTE q; DEALLOCATE p; EXECUTE p;",
                "PREPARE p (text, int, bit, _int4) AS SELECT $1, $2, $3 AS b, $4; EXECUTE p (true, 1.6, B'1', '{1}'); EXECUTE p ('a '::char(4), '2', '0', NULL);",
                "BEGIN; DECLARE a CURSOR FOR SELECT 1; SAVEPOINT s; DECLARE b CURSOR FOR SELECT 2; ROLLBACK TO s; DECLARE b CURSOR FOR SELECT 3; FETCH a; FETCH b;",
                "SELECT to_json(s), ARRAY['note'::regclass], 'int[]'::regtype, to_regtype('numeric(3,1)') FROM (SELECT 'int4'::regtype AS t) s;",
                "COPY memo TO STDOUT; SELECT relname, relkind FROM pg_class WHERE relname IN ('memo', 'log', 'recent') ORDER BY 1;",
                "COPY (TABLE note) TO STDOUT; COPY public.note (secret, id) TO STDOUT WITH CSV HEADER DELIMITER ';' FORCE QUOTE id;",
                "COPY (SELECT * FROM %1$s) TO STDOUT (HEADER, DELIMITER ',', NULL 'NIL'); COPY (SELECT * FROM %1$s) TO STDOUT (FORMAT csv, HEADER true);"
                                .formatted(AWKWARD)
                        + " COPY (SELECT \"a,b\" FROM %1$s) TO STDOUT (FORMAT csv, NULL 'NIL', ESCAPE '\\'); COPY (SELECT * FROM %1$s) TO STDOUT (FORMAT csv, FORCE_QUOTE *);"
                                .formatted(AWKWARD),
                "COPY (SELECT 1, 'a', NULL::int, 1.5, '1.2.3.0/24'::cidr, '::ffff:1.2.3.4'::inet, B'101', '08:00:2b:01:02:03'::macaddr, int4range(1, NULL), tsrange('2020-01-01', '2020-01-02', '(]'), 'empty'::numrange) TO STDOUT (FORMAT binary);"
                        + " COPY (SELECT 1 WHERE false) TO STDOUT BINARY;",
                "SELECT set_config('application_name', 'a', false), set_config('timezone', 'asia/tokyo', true); SELECT set_config('application_name', 'b', false) WHERE false; SHOW application_name;",
                "BEGIN ISOLATION LEVEL REPEATABLE READ; SHOW transaction_isolation; COMMIT AND CHAIN; SHOW transaction_isolation; COMMIT; SHOW transaction_isolation;"
                        + " BEGIN; SELECT 1; SET TRANSACTION ISOLATION LEVEL REPEATABLE READ; ROLLBACK;",
                "SET search_path = pg_catalog; TABLE note; SELECT 'public.note'::regclass, current_schema, count(*) FROM public.note;");
    }

    @ParameterizedTest
    @MethodSource("scripts")
    void psqlPrintsTheSame(String script) throws IOException {
        ProcessBuilder direct = psql(OFFICE.role(), OFFICE.database());
        direct.environment()
                .put("PGPORT", Integer.toString(Shop.shared().postgres().port()));

        assertThat(GatewayFixture.output(psql("root", "office"), script))
                .isEqualTo(GatewayFixture.output(direct, script))
                .isNotBlank();
    }

    @Test
    void eachIsGovernedAndAudited(@TempDir Path folder) throws IOException {
        Path audit = folder.resolve("audit.jsonl");
        String script =
                "COPY note (id) TO STDOUT; DECLARE c CURSOR WITH HOLD FOR SELECT id + 10 FROM note; FETCH ALL c; PREPARE p AS SELECT id + 20 FROM note; EXECUTE p;"
                        + " COPY person TO STDOUT; COPY note TO '/tmp/x'; COPY note FROM STDIN;";
        try (GatewayFixture gateway = GatewayFixture.start(OFFICE.model().withText("audit.file", audit))) {
            assertThat(GatewayFixture.output(
                            quiet(gateway.program("psql", "-XqAt", "-v", "VERBOSITY=sqlstate", "-U", "clerk")), script))
                    .isEqualToIgnoringWhitespace("4 14 24 ERROR: 42P01 ERROR: 25006 ERROR: 25006");
        }
        assertThat(Files.readString(audit)).contains("FROM ONLY \\\"note\\\"", "id + 10", "id + 20", "person");
    }

    @Test
    void aPartitionedTableAndAViewCanBeCopied() throws IOException {
        assertThat(GatewayFixture.output(psql("root", "office"), "COPY log TO STDOUT; COPY recent TO STDOUT;"))
                .isEqualTo("3\n3\n");
    }

    @Test
    void explainShowsNeitherThePolicyNorAnEstimate() throws SQLException {
        try (GatewayFixture gateway =
                        GatewayFixture.start(OFFICE.model().withText("tables.note.rows.where", "secret <> 'marker'"));
                Connection clerk = gateway.connect("clerk")) {
            for (String options : List.of("", "VERBOSE", "(FORMAT JSON, ANALYZE false, COSTS)")) {
                assertThat(rows(clerk, "EXPLAIN " + options + " SELECT id FROM note")
                                .toString())
                        .contains("Foreign Scan", "note")
                        .doesNotContain("marker", "owner", "cost");
            }
            assertSqlState("0A000", () -> rows(clerk, "EXPLAIN ANALYZE SELECT id FROM note"));
            assertSqlState("42P01", () -> rows(clerk, "EXPLAIN TABLE person"));
        }
    }

    private static ProcessBuilder psql(String user, String database) {
        return quiet(GATEWAY.program("psql", "-XA", "-v", "VERBOSITY=sqlstate", "-U", user, database));
    }

    private static ProcessBuilder quiet(ProcessBuilder psql) {
        psql.environment().put("PGOPTIONS", "-c client_min_messages=error");
        return psql;
    }
}
