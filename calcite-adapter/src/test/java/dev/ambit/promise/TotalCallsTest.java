package dev.ambit.promise;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.google.common.collect.Maps;
import com.google.common.collect.Streams;
import com.google.common.io.Resources;
import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.Defences;
import dev.ambit.algebra.Family;
import dev.ambit.algebra.SourceType;
import dev.ambit.policy.Access;
import dev.ambit.policy.Scope;
import dev.ambit.policy.hazard.Hazards;
import dev.ambit.postgres.allow.Allowlist;
import dev.ambit.postgres.allow.BuiltInTypes;
import dev.ambit.testkit.database.QueryOutcome;
import dev.ambit.testkit.database.Stages;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Whatever Ambit takes to be unable to fail may run on hidden rows. So each such call is run here on the extreme values of
 * every type.
 */
class TotalCallsTest {
    private static final Path MODEL =
            ScratchDatabases.model(Shops.resource("extremes.sql"), "'extremes': {'rows': 'all'}");
    private static final Stages STAGES = new Stages(MODEL);
    private static final Access ACCESS = STAGES.access(Scope.SELF);
    private static final List<String> COLUMNS =
            ACCESS.exposed(ACCESS.policies().table("extremes")).getRowType().getFieldNames();
    private static final List<String> LITERALS =
            List.of("1", "2147483647", "9223372036854775807", "0", "-1", "0.000001", "''", "'%_'", "'1e400'");
    private static final Set<String> FIELDS =
            Set.of("year", "quarter", "month", "week", "day", "dow", "isodow", "doy", "isoyear", "hour", "minute");

    /** The calls that {@code signatures.txt} marks with this word. Each has {@code {}} for an operand. */
    private static Stream<String> listed(String word) throws IOException {
        return Resources.readLines(Resources.getResource(Allowlist.class, "signatures.txt"), UTF_8).stream()
                .map(Pattern.compile(word + " +(\\S+) +\\((.*)\\).*")::matcher)
                .filter(Matcher::matches)
                .flatMap(line -> Splitter.on(',')
                        .splitToStream(line.group(1))
                        .flatMap(name -> templates(
                                name,
                                Splitter.on(' ')
                                        .omitEmptyStrings()
                                        .splitToList(line.group(2))
                                        .size())));
    }

    static Stream<String> calls() throws IOException {
        Stream<String> builtIn = Stream.of(
                "{} < {}",
                "{} IS DISTINCT FROM {}",
                "{} IN ({}, NULL)",
                "{} LIKE {}",
                "{} ILIKE {}",
                "coalesce({}, {})",
                "greatest({}, {})",
                "nullif({}, {})",
                "CASE {} WHEN {} THEN 1 END",
                "count(DISTINCT {})",
                "sum({}) OVER (ORDER BY {} ROWS BETWEEN 999999999 PRECEDING AND 1 FOLLOWING)",
                "avg({}) OVER (ORDER BY {} ROWS 1 PRECEDING)",
                "max({}) OVER (PARTITION BY {})",
                "{} IN (SELECT {})",
                "EXISTS (SELECT {} UNION SELECT {})",
                // A result that is known to fit a float must really do so.
                "{} * {} < 1::float8",
                "coalesce({}, {}) < 1::float8",
                "{}" + " / 9000000000000000000".repeat(2) + " < {}",
                "{}" + " / 9000000000000000000".repeat(20) + " < {}");
        return Stream.concat(listed("total"), builtIn).distinct();
    }

    @ParameterizedTest
    @MethodSource("calls")
    void neverFails(String template) throws SQLException {
        List<String> safe = filled(template, 0)
                .map(call -> "SELECT " + call + " FROM extremes a, extremes b")
                .filter(TotalCallsTest::isTakenForSafe)
                .toList();
        try (Connection connection = Shops.connect(MODEL, "ann")) {
            Map<String, QueryOutcome> outcomes = Maps.toMap(safe, sql -> Shops.ask(connection, sql));

            // With no row at all, an error comes from the text alone, as when a literal is no date.
            assertThat(Maps.filterValues(outcomes, QueryOutcome::failed).keySet())
                    .allSatisfy(sql -> assertThat(
                                    Shops.ask(connection, sql + " WHERE false").failed())
                            .as("%s: %s", sql, outcomes.get(sql))
                            .isTrue());
            assertThat(template.contains("9000") || outcomes.values().stream().anyMatch(outcome -> !outcome.failed()))
                    .as("some call ran")
                    .isTrue();
        }
    }

    static Stream<String> typedCalls() throws IOException {
        return Streams.concat(
                        listed("total"),
                        listed("typed"),
                        Stream.of("coalesce({}, {})", "nullif({}, {})", "floor(abs({}))"))
                .distinct();
    }

    /** A comparison counts as safe by its operands' types, even where those come from a call that can fail. */
    @ParameterizedTest
    @MethodSource("typedCalls")
    void hasTheTypeThatItIsTakenFor(String template) throws SQLException {
        SoftAssertions all = new SoftAssertions();
        try (Connection connection = Shops.connect(MODEL, "ann")) {
            filled(template, 0).forEach(call -> {
                String sql = "SELECT " + call + " AS x FROM extremes a, extremes b WHERE false";
                SourceType taken = Algebra.columnType(STAGES.bind(sql, ACCESS), 0);
                if (!taken.isOrdered() || taken.family() == Family.ENUM) {
                    return;
                }
                for (String column : Shops.ask(connection, sql).columns()) {
                    SourceType real = BuiltInTypes.named(column.substring("x ".length()));
                    all.assertThat(asNumeric(real.family())).as(call).isEqualTo(asNumeric(taken.family()));
                    if (!taken.name().isEmpty() && taken.family() != Family.TEXT) {
                        all.assertThat(real.name()).as(call).isEqualTo(taken.name());
                    }
                }
            });
        }
        all.assertAll();
    }

    /** A type's name does not tell its size. */
    private static Family asNumeric(Family family) {
        return family == Family.EXACT ? Family.NUMERIC : family;
    }

    /** Of patterns that are put together at random, most are malformed. */
    @Test
    void noRegularExpressionThatCountsAsSafeFails() throws SQLException {
        List<String> pieces = Splitter.on(' ')
                .splitToList(
                        "a Z 7 茶 . - , : ^ $ | * + ? ( ) (a|b) (? [ ] [^ [a-z] [z-a] [9-0] [.a.] [:a:] [.] [:,] [a-c-e]"
                                + " { } {2} {19} {3,1} {1,3} {2,} {300} \\ \\d \\W \\. \\1 \\q \\( ***");
        Random random = new Random(1);
        List<String> safe = Stream.generate(() -> random.ints(1 + random.nextInt(5), 0, pieces.size())
                        .mapToObj(pieces::get)
                        .collect(Collectors.joining()))
                .limit(5000)
                .map(pattern -> "SELECT 'aZ7 茶.'::text ~* '" + pattern + "'")
                .filter(TotalCallsTest::isTakenForSafe)
                .toList();

        assertThat(safe).hasSizeBetween(300, 2000);
        try (Connection connection = Shops.connect(MODEL, "ann")) {
            assertThat(safe).noneMatch(sql -> Shops.ask(connection, sql).failed());
        }
    }

    /** An anchor in a group doubles the automaton each time, until the source calls it too complex. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "(^|$)",
                "(^|$)*",
                "(a|$)",
                "^|",
                "(|)",
                "(|)*",
                "(a*|.?)*",
                "\\W{0,9}",
                ".{19}",
                "[^a]?",
                "\\w*\\S?"
            })
    void norDoesOneThatRepeatsAHardPart(String part) throws SQLException {
        try (Connection connection = Shops.connect(MODEL, "ann")) {
            for (int times = 1; times <= 25; times++) {
                String sql = "SELECT 'aZ7 茶.'::text ~* '" + part.repeat(times) + "'";
                assertThat(isTakenForSafe(sql) && Shops.ask(connection, sql).failed())
                        .as(sql)
                        .isFalse();
            }
        }
    }

    private static Stream<String> templates(String name, int arity) {
        if (name.equals("extract")) {
            return FIELDS.stream().map(field -> "extract(" + field + " FROM {})");
        }
        return Stream.of(
                switch (name) {
                    case "ntile" -> "ntile(2147483647) OVER (ORDER BY {})";
                    case "row_number", "rank", "dense_rank", "percent_rank", "cume_dist" ->
                        name + "() OVER (PARTITION BY {} ORDER BY {})";
                    case "lag", "lead", "first_value", "last_value" -> name + "({}) OVER (ORDER BY {})";
                    case "position" -> "position({} IN {})";
                    case "current_date", "current_timestamp", "localtimestamp" -> name;
                    default ->
                        name.startsWith("::")
                                ? "({})" + name
                                : !Character.isLetter(name.charAt(0))
                                        ? "{} " + name + " {}"
                                        : name + "("
                                                + (name.equals("count") && arity == 0
                                                        ? "*"
                                                        : String.join(", ", Collections.nCopies(arity, "{}")))
                                                + ")";
                });
    }

    /** The first operand is a column, the second a column of another row or a literal, and a third a literal. */
    private static Stream<String> filled(String template, int operand) {
        if (!template.contains("{}")) {
            return Stream.of(template);
        }
        Stream<String> columns =
                operand > 1 ? Stream.empty() : COLUMNS.stream().map(column -> "ab".charAt(operand) + "." + column);
        return Stream.concat(columns, operand == 0 ? Stream.empty() : LITERALS.stream())
                .flatMap(value -> filled(template.replaceFirst("\\{}", value), operand + 1));
    }

    private static boolean isTakenForSafe(String sql) {
        RelNode plan = STAGES.bind(sql, ACCESS);
        return !new Hazards(plan, Defences.ALL).canFail(plan);
    }
}
