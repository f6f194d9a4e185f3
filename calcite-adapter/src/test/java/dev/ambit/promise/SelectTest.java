package dev.ambit.promise;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ambit.testkit.database.QueryOutcome;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** PostgreSQL's SELECT, by its manual: each user's answer is the one on a copy that holds only what they may see. */
class SelectTest {
    static Stream<String> valid() {
        return Stream.of("clauses", "expressions", "finds").flatMap(name -> Shops.queries("select/" + name + ".sql"));
    }

    static Stream<String> mistaken() {
        return Shops.queries("select/mistakes.sql");
    }

    @ParameterizedTest
    @MethodSource("valid")
    void answersAsPostgresDoes(String sql) {
        for (String user : Shops.USERS) {
            QueryOutcome expected = Shops.ask(Shops.reduced(user), sql);
            QueryOutcome actual = Shops.ask(Shops.governed(user), sql);
            assertThat(expected.message()).as(sql).isNull();
            assertThat(isOrdered(sql) ? actual : actual.unordered())
                    .as("as %s: %s", user, sql)
                    .isEqualTo(isOrdered(sql) ? expected : expected.unordered());
        }
    }

    @ParameterizedTest
    @MethodSource("mistaken")
    void failsAsPostgresDoes(String sql) {
        QueryOutcome expected = Shops.ask(Shops.reduced("manager"), sql);
        QueryOutcome actual = Shops.ask(Shops.governed("manager"), sql);
        assertThat(expected.failed()).as(sql).isTrue();
        assertThat(actual.sqlState()).as("%s: %s", sql, actual).isEqualTo(expected.sqlState());
        assertThat(actual.message()).doesNotContainPattern("\\b[tw][0-9]+\\b");
    }

    @Test
    void thePolicyIsWhatMakesTheAnswersDiffer() {
        String sql = "SELECT count(*), min(phone), min(email) FROM customers";
        assertThat(Shops.USERS.stream().map(user -> Shops.ask(Shops.governed(user), sql)))
                .doesNotHaveDuplicates();
    }

    private static boolean isOrdered(String sql) {
        String outermost = sql;
        while (outermost.contains("(") && outermost.matches(".*\\([^()]*\\).*")) {
            outermost = outermost.replaceAll("\\([^()]*\\)", "");
        }
        return outermost.contains("ORDER BY");
    }
}
