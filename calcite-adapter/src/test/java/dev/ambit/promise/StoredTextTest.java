package dev.ambit.promise;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.Ambit;
import dev.ambit.testkit.database.QueryOutcome;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A table can hold a text so long that a harmless call fails on it, unless a declared length, an index or its size rules that out. */
class StoredTextTest {
    private static final Path MODEL = ScratchDatabases.model("""
            CREATE TABLE note (
              id int PRIMARY KEY, owner int, body text, title varchar(80), free varchar, code text UNIQUE,
              "E mail" text, login varchar, hashed text, live text, digested text, shadowed varchar, data jsonb UNIQUE,
              padded bpchar, remark text);
            CREATE INDEX ON note (owner, lower("E mail"));
            CREATE INDEX ON note (upper(login));
            CREATE INDEX ON note ((data ->> 'ref'), lower(data ->> 'mail'));
            CREATE INDEX ON note USING hash (hashed);
            CREATE INDEX ON note (live) WHERE owner = 1;
            CREATE INDEX ON note (md5(digested), left(data ->> 'cut', 9));
            CREATE SCHEMA own;
            CREATE FUNCTION own.lower(varchar) RETURNS text IMMUTABLE RETURN left($1, 9);
            CREATE INDEX ON note (own.lower(shadowed));
            INSERT INTO note (id, owner, body) VALUES (1, 1, 'a'), (2, 2, repeat(repeat('x', 1000), 140000));
            UPDATE note SET remark = CASE owner WHEN 1 THEN 'a' ELSE body || body END;
            CREATE TABLE open_note AS SELECT id, body, remark FROM note;
            CREATE TABLE old_note (owner int, code text UNIQUE, extra jsonb);
            CREATE TABLE older_note () INHERITS (old_note);
            INSERT INTO older_note SELECT owner, body FROM note;
            CREATE TABLE slip (owner int, body text, data jsonb) PARTITION BY LIST (owner);
            CREATE TABLE any_slip PARTITION OF slip DEFAULT;
            CREATE FOREIGN DATA WRAPPER elsewhere;
            CREATE SERVER archive FOREIGN DATA WRAPPER elsewhere;
            CREATE TABLE spread (owner int, body text) PARTITION BY LIST (owner);
            CREATE INDEX ON spread (body);
            CREATE FOREIGN TABLE far PARTITION OF spread FOR VALUES IN (2) SERVER archive""", """
            'note': {'rows': {'where': 'sqrt(sqrt(sqrt(owner))) = 1'},
                     'columns': {'remark': {'mask': 'redact'}}},
            'spread': {'rows': {'where': 'owner = 1'}},
            'old_note': {'rows': {'where': 'owner = 1'}, 'columns': {'extra': {'mask': 'hash'}}},
            'slip': {'rows': {'where': 'owner = 1'}}, 'open_note': {'rows': 'all', 'columns': {'remark': {'mask': 'redact'}}}""");
    private static final Ambit AMBIT = Ambit.open(MODEL);

    @AfterAll
    static void close() {
        AMBIT.close();
    }

    /** The policy costs more than the call, so PostgreSQL would run the call first. */
    @Test
    void aLongHiddenTextCausesNoError() throws SQLException {
        String sql = "SELECT id FROM %s WHERE btrim(body) = 'a'";

        QueryOutcome outcome = ScratchDatabases.ask(MODEL, sql.formatted("note"));

        assertThat(outcome).isEqualTo(ScratchDatabases.ask(MODEL, "SELECT id FROM open_note WHERE id = 1"));
        assertThat(ScratchDatabases.ask(MODEL, sql.formatted("open_note")).sqlState())
                .isEqualTo("XX000");
    }

    @Test
    void aMaskHidesAllOfALongText() throws SQLException {
        assertThat(ScratchDatabases.ask(MODEL, "SELECT id FROM note WHERE remark = 'a'"))
                .isEqualTo(ScratchDatabases.ask(MODEL, "SELECT id FROM open_note WHERE id = 1"));
        assertThat(ScratchDatabases.ask(MODEL, "SELECT id FROM open_note WHERE remark = '******'"))
                .isEqualTo(ScratchDatabases.ask(MODEL, "SELECT id FROM open_note WHERE id = 2"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "note WHERE lower(body) = 'a'",
                "note WHERE body ILIKE 'a'",
                "note WHERE body NOT ILIKE 'a'",
                "note WHERE body ~ 'a'",
                "note WHERE lower(free) = 'a'",
                "note WHERE lower(hashed) = 'a'",
                "note WHERE lower(live) = 'a'",
                "note WHERE lower(digested) = 'a'",
                "note WHERE lower(shadowed) = 'a'",
                "note WHERE lower(coalesce(title, body)) = 'a'",
                "note WHERE data ->> 'other' = 'a'",
                "note WHERE data ->> 'cut' = 'a'",
                "note WHERE data -> 'other' ->> 'ref' = 'a'",
                "note WHERE coalesce(data, data -> 'other') ->> 'ref' = 'a'",
                "slip WHERE data ->> 'ref' = 'a'",
                "note WHERE padded::text = 'a'",
                "note WHERE strpos(padded, 'a') = 1",
                "old_note WHERE extra = 'a'",
                "spread WHERE body ~ 'a'",
                "old_note WHERE lower(code) = 'a'"
            })
    void aCallOnAValueOfAnyLengthStaysOutsideTheFence(String rows) {
        assertThat(sent(rows)).containsSubsequence("OFFSET '0'", "'a'");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "slip WHERE body ILIKE 'a'",
                "note WHERE body LIKE 'a%'",
                "note WHERE title ILIKE 'a'",
                "note WHERE code ~ 'a'",
                "note WHERE lower(\"E mail\") = 'a'",
                "note WHERE upper(login) = 'a'",
                "note WHERE data ->> 'ref' = 'a'",
                "note WHERE lower(data ->> 'mail') = 'a'",
                "note WHERE lower(data ->> 'ref') = 'a'"
            })
    void oneThatCannotFailNeedsNoFence(String rows) {
        assertThat(sent(rows)).doesNotContain("OFFSET");
    }

    private static String sent(String rows) {
        return AMBIT.explain("ann", "SELECT owner FROM " + rows).sentSql();
    }
}
