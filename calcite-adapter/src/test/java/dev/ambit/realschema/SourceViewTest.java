package dev.ambit.realschema;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.Ambit;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A view of the source hides the rows that it leaves out, and the values that it computes from. */
class SourceViewTest {
    private static Ambit ambit;

    @BeforeAll
    static void open() {
        ambit = new CustomSchema("""
                CREATE TABLE memo (id int PRIMARY KEY, label text, body text);
                INSERT INTO memo SELECT n, 'open', n FROM generate_series(2, 20, 2) n;
                INSERT INTO memo SELECT n, 'board', 'secret ' || n FROM generate_series(1, 19, 2) n;
                CREATE VIEW open_memo AS SELECT id, body FROM memo WHERE upper(lower(upper(lower(upper(label))))) = 'OPEN';
                CREATE VIEW figure AS SELECT id, body::int AS n FROM memo WHERE upper(lower(upper(lower(upper(label))))) = 'OPEN';
                CREATE VIEW nested AS SELECT * FROM figure;
                CREATE VIEW unbound AS SELECT id, body::int AS n FROM memo WHERE md5(md5(md5(md5(current_user || label)))) = md5(md5(md5(md5(current_user || 'open'))));
                CREATE VIEW cards AS SELECT id, body::bigint AS card FROM memo;
                ANALYZE
                """).open("""
                open_memo: {rows: 'all'}, figure: {rows: 'all'}, nested: {rows: 'all'}, unbound: {rows: 'all'},
                cards: {rows: 'all', columns: {card: {mask: 'partial', keepLast: 1}}}
                """);
    }

    @AfterAll
    static void close() {
        ambit.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "open_memo WHERE body::int > 0",
                "open_memo a JOIN open_memo b ON a.body::int = b.id",
                "figure WHERE n > 0",
                "figure a JOIN figure b ON a.n = b.n",
                "open_memo m LEFT JOIN figure f ON f.n = m.id WHERE f.n IS NOT NULL",
                "(SELECT n FROM figure UNION SELECT n FROM figure) u WHERE n > 0",
                "(SELECT n FROM figure ORDER BY n LIMIT 99) u",
                "nested WHERE n > 0",
                "unbound WHERE n > 0"
            })
    void nothingRunsOnARowThatIsLeftOut(String from) {
        assertThat(CustomSchema.outcome(ambit, "SELECT count(*) FROM " + from)).isEqualTo("[10]");
    }

    @Test
    void anErrorOnAVisibleRowKeepsItsTextWhereTheViewCannotFail() {
        assertThat(CustomSchema.outcome(ambit, "SELECT body::date FROM open_memo WHERE id = 2"))
                .contains("\"2\"");
    }

    @Test
    void aMaskedColumnThatFailsShowsNothingOfItsInput() {
        assertThat(CustomSchema.outcome(ambit, "SELECT card FROM cards"))
                .startsWith("22P02")
                .doesNotContain("secret");
        assertThat(CustomSchema.outcome(ambit, "SELECT count(id) FROM cards")).isEqualTo("[20]");
    }

    @Test
    void aCommonTableThatNothingReadsNeedsNoFence() {
        assertThat(CustomSchema.outcome(ambit, "WITH unread AS (SELECT n FROM figure) SELECT count(*) FROM open_memo"))
                .isEqualTo("[10]");
    }

    @Test
    void aLookupStillReachesTheIndex() {
        assertThat(CustomSchema.isInsideFence(ambit, "SELECT n FROM figure WHERE id = 2", "id"))
                .isTrue();
        assertThat(CustomSchema.isInsideFence(ambit, "SELECT id FROM figure WHERE n = 2", "n"))
                .isFalse();
    }

    @Test
    void noNoticeClaimsAPolicy() {
        assertThat(ambit.explain("member", "TABLE open_memo").notices()).isEmpty();
    }
}
