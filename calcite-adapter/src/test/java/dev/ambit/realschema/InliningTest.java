package dev.ambit.realschema;

import static dev.ambit.fixture.Answers.assertRefused;
import static dev.ambit.fixture.Answers.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.Ambit;
import dev.ambit.fixture.Office;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Short queries that PostgreSQL would blow up while it plans, when it heeds no timeout. */
class InliningTest {
    private static Ambit ambit;

    @BeforeAll
    static void open() {
        ambit = new Office().model().open();
    }

    @AfterAll
    static void close() {
        ambit.close();
    }

    private static String chain(int links, String hint, String link) {
        return "WITH c0 AS (SELECT id::int8 AS b FROM note)"
                + IntStream.rangeClosed(1, links)
                        .mapToObj(i -> ", c" + i + " AS " + hint + "(" + link.replace("previous", "c" + (i - 1)) + ")")
                        .collect(Collectors.joining())
                + " SELECT b FROM c" + links + " WHERE b > 0";
    }

    private static String nest(int depth, String core, String layer) {
        String sql = core;
        for (int i = 0; i < depth; i++) {
            sql = layer.replace("@", sql);
        }
        return sql;
    }

    static Stream<IntFunction<String>> shapes() {
        return Stream.of(
                n -> chain(n, "", "SELECT b + b AS b FROM previous"),
                n -> chain(n, "", "SELECT DISTINCT b + b AS b FROM previous"),
                n -> chain(n, "", "SELECT (SELECT b + b) + b AS b FROM previous"),
                n -> chain(n, "", "SELECT l.b FROM previous p, LATERAL (SELECT p.b + p.b AS b) l"),
                n -> chain(n, "NOT MATERIALIZED ", "SELECT max(x.b) AS b FROM previous x, previous y"),
                n -> nest(n, "SELECT id::int8 AS b FROM note", "SELECT b + b AS b FROM (@) t"),
                n -> "SELECT " + nest(n, "id > 0", "(@) BETWEEN false AND true") + " FROM note",
                n -> "SELECT " + nest(n, "id > 0", "true BETWEEN SYMMETRIC (@) AND true") + " FROM note",
                n -> "SELECT " + nest(n, "id > 0", "(@) IN (id > 1, id > 2)") + " FROM note");
    }

    @ParameterizedTest
    @MethodSource("shapes")
    void aFewLevelsRunAndManyAreRefused(IntFunction<String> shape) {
        assertThat(rows(ambit, "member", shape.apply(4))).hasSize(1);
        assertRefused("54000", "inlined", () -> ambit.query("member", shape.apply(24)));
    }

    @Test
    void aChainThatIsNotInlinedRuns() {
        assertThat(rows(ambit, "member", chain(40, "MATERIALIZED ", "SELECT b + b AS b FROM previous")))
                .containsExactly(Long.toString(2L << 40));
    }
}
