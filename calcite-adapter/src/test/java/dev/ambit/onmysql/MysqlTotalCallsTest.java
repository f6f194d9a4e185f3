package dev.ambit.onmysql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import com.google.common.io.Resources;
import dev.ambit.Ambit;
import dev.ambit.demo.mysql.Mysql;
import dev.ambit.error.AmbitException;
import dev.ambit.fixture.Answers;
import dev.ambit.fixture.ModelDraft;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What Ambit takes for safe, and so leaves without a fence, fails on no value of any type. */
class MysqlTotalCallsTest {
    private static final String EDGES = """
        CREATE TABLE edge (owner int DEFAULT 1, t varchar(40), l varchar(9) CHARACTER SET latin1, i int, u int unsigned, b bigint, n decimal(20, 5),
          f double, d date, s datetime(6), h time, e enum('', 'a'), p decimal(6, 2) unsigned DEFAULT 9999.99);
        SET sql_mode = '';
        INSERT INTO edge (t, l, i, u, b, n, f, d, s, h, e) VALUES
          ('', '', 0, 0, 0, 0, 0, '0000-00-00', '0000-00-00', '00:00', ''),
          ('😀中\\\\', 'éÿ', -2147483648, 4294967295, -9223372036854775808, -999999999999999.99999, -1.7e308, '0001-01-01', '0001-01-01', '-838:59:59', 'a'),
          ('1e999', '%', 2147483647, 4294967295, 9223372036854775807, 999999999999999.99999, 1.7e308, '9999-12-31', '9999-12-31 23:59:59.999999', '838:59:59', 'a'),
          ('-99999999999999999999999', '\\\\', -1, 1, -1, 0.00001, 5e-324, '2024-00-00', '2024-02-00', '-00:00:01', 'a'),
          ('%Y-%m-%d %z%', '_', 37, 2, 3, -0.5, 0.5, '2024-02-29', '1970-01-01', '24:00', 'a'),
          ('2024-13-45 99:99', NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
        """;
    private static final List<String> ALL = List.of("t", "l", "i", "u", "b", "n", "f", "d", "s", "h", "e", "p");
    private static final List<String> EXACT = List.of("i", "u", "n", "p");
    private static final List<String> SOME = List.of("t", "l", "b", "s");

    private static final List<String> UNARY = List.of(
            "- ?",
            "NOT ?",
            "ABS(?)",
            "FLOOR(?)",
            "CEIL(?)",
            "ROUND(?)",
            "ROUND(?, 2)",
            "TRUNCATE(?, 1)",
            "CAST(? AS SIGNED)",
            "CAST(? AS UNSIGNED)",
            "CAST(? AS DATE)",
            "CAST(? AS DATETIME)",
            "CAST(? AS CHAR(2))",
            "CAST(? AS DECIMAL(5, 2))",
            "CAST(? AS DECIMAL(0))",
            "EXTRACT(DAY_MICROSECOND FROM ?)",
            "EXTRACT(YEAR FROM ?)",
            "? DIV 1",
            "? % 1.5",
            "1.5 % ?",
            "? % -7",
            "? + 1",
            "? - 5",
            "FLOOR(? * 1.5)",
            "COALESCE(?, 0)",
            "0.1 / ? / 99999999999999999.0",
            "? > '2024-01-01'",
            "? = 'x'",
            "? = '😀'",
            "? LIKE '😀'",
            "REPLACE(?, '😀', '😀')",
            "LOCATE('😀', ?)",
            "TRIM('😀' FROM ?)",
            "CONCAT(?, '😀')",
            "UPPER(?) < b.t",
            "? IN (1, 'x')",
            "SUM(?)",
            "AVG(?)",
            "MAX(?)",
            "SUM(?) OVER ()");
    private static final List<String> BINARY = List.of(
            "? + ?",
            "? - ?",
            "? * ?",
            "? / ?",
            "? DIV ?",
            "? % ?",
            "? < ?",
            "? LIKE ?",
            "? XOR ?",
            "? BETWEEN ? AND a.i",
            "? + INTERVAL ? MONTH",
            "? - INTERVAL ? HOUR_SECOND",
            "TIMESTAMPDIFF(MICROSECOND, ?, ?)",
            "POSITION(? IN ?)",
            "TRIM(? FROM ?)",
            "COALESCE(?, ?)",
            "GREATEST(?, ?)",
            "NULLIF(?, ?)",
            "CASE ? WHEN ? THEN 1 END",
            "IF(a.i, ?, ?) - 1");

    /** If Ambit mistook a number's size or sign, it would take one of these for safe. */
    private static final List<String> STRAINS = List.of(
            "(?) - 99999999999",
            "(?) - a.p - a.p",
            "FLOOR(?) - 99999",
            "(?) * -1",
            "(?) * 99999999",
            "(?) DIV -1",
            "(?) DIV 0.000000000001",
            "999 DIV (?)");

    @Test
    void noSafeExpressionFails() throws IOException {
        List<String> failures = new ArrayList<>();
        int tried = 0;
        try (Ambit ambit = open()) {
            for (String expression : expressions(ambit)) {
                String sql =
                        "SELECT MAX(LENGTH(v)) FROM (SELECT " + expression + " AS v FROM edge a, edge b LIMIT 99) t";
                if (!ambit.explain("ann", sql).planAfter().contains("Barrier")) {
                    tried++;
                    // Bob sees no row, and an error that he gets too tells nothing of any.
                    errorOf(ambit, "ann", sql)
                            .filter(error -> errorOf(ambit, "bob", sql).isEmpty())
                            .ifPresent(error -> failures.add(expression + ": " + error));
                }
            }
        }

        assertThat(failures).isEmpty();
        assertThat(tried).isGreaterThan(2000);
    }

    @Test
    void norDoesAPatternThatWouldExhaustTheStack() {
        String sql = "SELECT COUNT(*) FROM edge WHERE t LIKE ";
        try (Ambit ambit = open()) {
            assertThat(ambit.explain("ann", sql + "CONCAT('%', LOWER('a'), '%')")
                            .planAfter())
                    .doesNotContain("Barrier");
            assertThat(List.of(
                            "'" + "%a".repeat(2000) + "'",
                            "CONCAT(" + "'%a', ".repeat(400) + "'')",
                            "REPLACE('aa', 'a', '%a')",
                            "l"))
                    .allMatch(pattern ->
                            ambit.explain("ann", sql + pattern).planAfter().contains("Barrier"));
        }
    }

    private static Ambit open() {
        return ModelDraft.onMysql(
                        Mysql.shared().create(EDGES),
                        "users: {ann: {id: 1, roles: {staff: 'SELF'}}, bob: {id: 2, roles: {staff: 'SELF'}}}, tables: {edge: {rows: {userColumn: 'owner'}}}")
                .open();
    }

    private static List<String> expressions(Ambit ambit) throws IOException {
        List<String> forms = new ArrayList<>(UNARY);
        forms.addAll(BINARY);
        for (String name : safeFunctions()) {
            IntStream.rangeClosed(1, 4)
                    .mapToObj(count -> name + "(" + String.join(", ", Collections.nCopies(count, "?")) + ")")
                    .filter(form -> errorOf(ambit, "bob", "SELECT " + form.replace("?", "t") + " FROM edge")
                            .isEmpty())
                    .limit(2)
                    .forEach(forms::add);
        }
        List<String> all = new ArrayList<>();
        for (String form : forms) {
            int count = CharMatcher.is('?').countIn(form);
            for (List<String> columns : Lists.cartesianProduct(Collections.nCopies(
                    count, count == 1 || BINARY.contains(form) ? ALL : count < 4 ? SOME : SOME.subList(0, 2)))) {
                String expression = form.replace("%", "%%")
                        .replace("?", "%s")
                        .formatted(IntStream.range(0, count)
                                .mapToObj(i -> (i % 2 == 0 ? "a." : "b.") + columns.get(i))
                                .toArray());
                all.add(expression);
                if (EXACT.containsAll(columns) || (count == 1 && columns.contains("s"))) {
                    STRAINS.forEach(strain -> all.add(strain.replace("?", expression)));
                }
            }
        }
        return all;
    }

    private static List<String> safeFunctions() throws IOException {
        return Resources.readLines(Resources.getResource("dev/ambit/mysql/bind/functions.txt"), UTF_8).stream()
                .filter(line -> line.startsWith("safe "))
                .flatMap(line -> Splitter.on(' ').splitToStream(line).skip(2))
                .toList();
    }

    private static Optional<String> errorOf(Ambit ambit, String user, String sql) {
        try {
            Answers.rows(ambit, user, sql);
            return Optional.empty();
        } catch (AmbitException e) {
            return Optional.of(e.reason());
        }
    }
}
