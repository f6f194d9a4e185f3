package dev.ambit.ontrino;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import com.google.common.io.Resources;
import dev.ambit.Ambit;
import dev.ambit.demo.trino.Trino;
import dev.ambit.error.AmbitException;
import dev.ambit.fixture.Answers;
import dev.ambit.fixture.ModelDraft;
import dev.ambit.fixture.NeedsTrino;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What Ambit takes for safe, and so leaves without a fence, fails on no value of any type. */
@NeedsTrino
class TrinoTotalCallsTest {
    private static final String EDGES = """
            CREATE TABLE edge AS SELECT 1 AS owner, t, CAST(t AS char(3)) AS c, CAST(y AS tinyint) AS y, CAST(i AS integer) AS i, CAST(b AS bigint) AS b,
                CAST(n AS decimal(12, 2)) AS n, CAST(CAST(n AS double) / 1.00001e10 AS decimal(14, 14)) AS u, CAST(w AS decimal(38, 0)) AS w, CAST(f AS double) AS f, CAST(f AS real) AS r, CAST(d AS date) AS d,
                CAST(s AS timestamp(6)) AS s, CAST(z AS timestamp(3) with time zone) AS z, CAST(h AS time(6)) AS h, to_utf8(t) AS x FROM (VALUES
            ('', '0', '0', '0', '0', '0', '0', '1970-01-01', '1970-01-01 00:00:00', '1970-01-01 00:00:00 UTC', '00:00:00'),
            ('😀中İ\\', '-128', '-2147483648', '-9223372036854775808', '-9999999999.99', '-%1$s', '-1.7e308', '-5877641-06-23', '-290308-12-22 00:00:00', '-69387-12-31 00:00:00 -14:00', '00:00:00.000001'),
            (from_utf8(X'FFC3'), '127', '2147483647', '9223372036854775807', '9999999999.99', '%1$s', 'Infinity', '5881580-07-11', '294247-01-09 00:00:00', '73326-09-10 00:00:00 Europe/Oslo', '23:59:59.999999'),
            (lpad('', 600000, 'é'), '-1', '-1', '-1', '0.01', '-1', 'NaN', '2024-02-29', '2024-03-31 02:30:00', '2024-03-31 03:30:00 Europe/Oslo', '12:00:00'),
            ('a@b', '2', '2', '2', '-0.5', '2', '5e-324', '0000-01-01', '0000-01-01 00:00:00', '0000-01-01 00:00:00 UTC', '12:00:00')
            ) v(t, y, i, b, n, w, f, d, s, z, h)""".formatted("9".repeat(38));

    private static final List<String> NUMBERS = List.of("y", "i", "b", "n", "u", "w", "f", "r");
    private static final List<String> TIMES = List.of("d", "s", "z");
    private static final List<String> TEXTS = List.of("t", "c");

    /** The columns that fit a function's parameter, by the start of its type's name. */
    private static final Map<String, List<String>> FITTING = Map.of(
            "varchar",
            List.of("t"),
            "char",
            List.of("c"),
            "bigint",
            List.of("b"),
            "double",
            List.of("f", "w"),
            "date",
            List.of("d"),
            "timestamp(p) with",
            List.of("z"),
            "timestamp",
            List.of("s"),
            "time",
            List.of("h"),
            "varbinary",
            List.of("x"));

    private static final int AT_ONCE = 40;

    @Test
    void noSafeExpressionAndNoMaskFails() throws IOException, SQLException {
        String schema = Trino.shared().create("memory", EDGES);
        String users = "users: {ann: {id: 1, roles: {staff: 'SELF'}}}, ";
        try (Ambit ambit = ModelDraft.onTrino(schema, users + "tables: {edge: {rows: {userColumn: 'owner'}}}")
                .open()) {
            List<String> safe = new ArrayList<>(safeAmong(ambit, expressions(schema).stream()));
            safe.addAll(safeAmong(
                    ambit, safeAmong(ambit, numbers().stream()).stream().flatMap(TrinoTotalCallsTest::narrowed)));
            assertThat(safe).hasSizeGreaterThan(500);
            assertThat(Lists.partition(safe, AT_ONCE).stream().flatMap(some -> failures(ambit, some)))
                    .isEmpty();
        }
        for (String mask : List.of("phone", "email", "redact", "null", "year")) {
            List<String> columns = mask.equals("year")
                    ? TIMES
                    : Stream.of(NUMBERS, TIMES, TEXTS, List.of("h", "x"))
                            .flatMap(List::stream)
                            .toList();
            String masks = columns.stream()
                    .map(column -> column + ": {mask: '" + mask + "'}")
                    .collect(joining(", "));
            try (Ambit ambit = ModelDraft.onTrino(
                            schema, users + "tables: {edge: {rows: 'all', columns: {" + masks + "}}}")
                    .open()) {
                assertThat(failures(
                                ambit,
                                columns.stream().map(column -> "a." + column).toList()))
                        .as(mask)
                        .isEmpty();
            }
        }
    }

    /** A literal counts as safe, which holds only since the server reads each before any row. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "UUID 'x'",
                "IPADDRESS 'x'",
                "TINYINT '999'",
                "JSON '{'",
                "DATE '2024-02-30'",
                "BOOLEAN 'x'",
                "DOUBLE 'x'",
                "TIME '25:00'",
                "INTERVAL 'x' DAY",
                "INTERVAL '999999999999' YEAR"
            })
    void aMalformedLiteralFailsThoughNoRowReachesIt(String literal) throws SQLException {
        try (Connection connection = Trino.shared().connect("information_schema")) {
            assertThatExceptionOfType(SQLException.class)
                    .isThrownBy(() -> Answers.rows(
                            connection
                                    .createStatement()
                                    .executeQuery("SELECT CASE WHEN rand() > 2 THEN " + literal + " END IS NULL AS x"),
                            "x"))
                    .withMessageContaining("line 1:");
        }
    }

    private static List<String> safeAmong(Ambit ambit, Stream<String> expressions) {
        return expressions
                .filter(each ->
                        !ambit.explain("ann", asking(List.of(each))).sentSql().contains("rand()"))
                .toList();
    }

    /** If Ambit took a result for smaller than it can be, it would take one of these casts for safe. */
    private static Stream<String> narrowed(String number) {
        return Stream.of("decimal(14, 14)", "decimal(1, 0)", "tinyint", "decimal(4, 0)", "decimal(12, 2)", "integer")
                .map(type -> "CAST(" + number + " AS " + type + ")");
    }

    private static List<String> numbers() {
        List<String> exact = List.of("y", "i", "n", "u");
        List<String> all = new ArrayList<>();
        Stream.of(
                        "? + ?",
                        "? * ?",
                        "? / 1",
                        "? % 7",
                        "abs(?)",
                        "sign(?)",
                        "avg(?)",
                        "sum(?)",
                        "coalesce(?, ?)",
                        "nullif(?, ?)",
                        "greatest(?, ?)")
                .forEach(form -> all.addAll(filled(form, List.of(exact, exact))));
        Stream.of("year(?)", "day_of_year(?)", "extract(year FROM ?)")
                .forEach(form -> all.addAll(filled(form, List.of(TIMES))));
        all.addAll(List.of("length(a.t)", "if(a.i > 0, 2147483648, 0)", "if(a.i > 0, -2147483648, 0) - 1"));
        return all;
    }

    private static Stream<String> failures(Ambit ambit, List<String> expressions) {
        try {
            Answers.rows(ambit, "ann", asking(expressions));
            return Stream.empty();
        } catch (AmbitException e) {
            return expressions.size() == 1
                    ? Stream.of(expressions.get(0) + ": " + e.reason())
                    : Lists.partition(expressions, (expressions.size() + 1) / 2).stream()
                            .flatMap(half -> failures(ambit, half));
        }
    }

    private static String asking(List<String> expressions) {
        return expressions.stream()
                .map(each -> each.matches("(CAST\\()?(sum|avg|min|max|stddev|kurtosis)\\(.*")
                        ? each + " IS NULL"
                        : "count(" + each + ")")
                .collect(joining(", ", "SELECT ", " FROM edge a, edge b"));
    }

    private static List<String> expressions(String schema) throws IOException, SQLException {
        List<String> all = new ArrayList<>();
        for (List<String> kind : List.of(NUMBERS, TIMES, TEXTS)) {
            Stream.of("? < ?", "coalesce(?, ?)", "greatest(?, ?)", "nullif(?, ?)", "min(?)", "TRY_CAST(? AS varchar)")
                    .forEach(form -> all.addAll(filled(form, List.of(kind, kind))));
        }
        Stream.of(
                        "? + ?",
                        "? - ?",
                        "? * ?",
                        "? / ?",
                        "? % ?",
                        "? / 1",
                        "? % 7",
                        "- ?",
                        "abs(?)",
                        "sign(?)",
                        "round(?)",
                        "floor(?)",
                        "ceil(?)",
                        "truncate(?)",
                        "sum(?)",
                        "avg(?)",
                        "stddev(?)",
                        "kurtosis(?)",
                        "? > 0.5",
                        "? * 1.5",
                        "CAST(? AS varchar)",
                        "CAST(? AS double)",
                        "CAST(? AS bigint)",
                        "CAST(? AS decimal(20, 0))",
                        "CAST(? AS decimal(11, 1))",
                        "TRY_CAST(? AS tinyint)")
                .forEach(form -> all.addAll(filled(form, List.of(NUMBERS, NUMBERS))));
        Stream.of(
                        "date(?)",
                        "year(?) + 1",
                        "extract(week FROM ?) * 1000",
                        "TRY_CAST(? AS timestamp(6) with time zone)",
                        "hour(?)",
                        "minute(?)",
                        "second(?)",
                        "millisecond(?)")
                .forEach(form -> all.addAll(filled(form, List.of(TIMES))));
        Stream.of(
                        "? LIKE '%_é%'",
                        "trim(?)",
                        "ltrim(?)",
                        "rtrim(?)",
                        "CAST(? AS varchar(2))",
                        "CAST(? AS char(2))",
                        "TRY_CAST(CAST(? AS varchar) AS bigint)",
                        "substr(?, -999999, 999999)",
                        "substring(?, b.y, a.y)")
                .forEach(form -> all.addAll(filled(form, List.of(TEXTS))));
        Set<String> safeFunctions =
                Resources.readLines(Resources.getResource("dev/ambit/trino/bind/functions.txt"), UTF_8).stream()
                        .filter(line -> line.startsWith("safe "))
                        .flatMap(line -> Splitter.on(' ').splitToStream(line).skip(2))
                        .collect(toSet());
        try (Connection connection = Trino.shared().connect(schema)) {
            for (String signature : Answers.rows(
                    connection.createStatement().executeQuery("SHOW FUNCTIONS"), "Function", "Argument Types")) {
                List<String> parts = Splitter.on('|').splitToList(signature);
                List<List<String>> choices = Splitter.on(", ")
                        .omitEmptyStrings()
                        .splitToStream(parts.get(1))
                        .map(TrinoTotalCallsTest::fitting)
                        .toList();
                if (safeFunctions.contains(parts.get(0))) {
                    all.addAll(filled(
                            parts.get(0) + "(" + String.join(", ", Collections.nCopies(choices.size(), "?")) + ")",
                            choices));
                }
            }
        }
        return all;
    }

    private static List<String> fitting(String type) {
        return FITTING.keySet().stream()
                .filter(type::startsWith)
                .filter(start -> !type.startsWith("time(p) with"))
                .max(Comparator.comparingInt(String::length))
                .map(FITTING::get)
                .orElse(List.of());
    }

    /** The form with each choice of columns for its question marks, which come from two rows in turn. */
    private static List<String> filled(String form, List<List<String>> choices) {
        int count = CharMatcher.is('?').countIn(form);
        return Lists.cartesianProduct(choices.subList(0, count)).stream()
                .map(columns -> form.replace("%", "%%")
                        .replace("?", "%s")
                        .formatted(IntStream.range(0, count)
                                .mapToObj(i -> (i % 2 == 0 ? "a." : "b.") + columns.get(i))
                                .toArray()))
                .toList();
    }
}
