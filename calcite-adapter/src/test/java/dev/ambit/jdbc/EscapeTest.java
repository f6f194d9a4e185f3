package dev.ambit.jdbc;

import static dev.ambit.fixture.Answers.assertSqlState;
import static dev.ambit.fixture.Answers.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Splitter;
import dev.ambit.error.Position;
import dev.ambit.fixture.Office;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EscapeTest {
    private static final Office OFFICE = new Office();

    @AutoClose
    private static Connection head;

    @AutoClose
    private static Connection direct;

    @BeforeAll
    static void connect() throws SQLException {
        head = OFFICE.model().connect("head");
        direct = DriverManager.getConnection(OFFICE.url(), OFFICE.role(), "");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT {d '2026-01-31'} + 1, {t '12:34:56'}, {TS '2026-01-31 08:00:00.5'}",
                "SELECT {fn ceiling(1.5)}, {fn log(10)}, {fn log10(100)}, {fn truncate(1.55, 1)}, {fn power(2, 3)}, {fn pi()}",
                "SELECT {fn char(65)}, {fn concat('a', NULL)}, {fn insert('abcd', 2, 1, 'xy')}, {fn length('ab  ')}",
                "SELECT {fn ucase({fn lcase('Ab')})}, {fn locate('b', 'abc')}, {fn space(2)}, {fn substring('abc', 2, 1)}",
                "SELECT {fn left('abc', 2)}, {fn right('abc', 2)}, {fn ltrim(' a')}, {fn ifnull(NULL, 2)}",
                "SELECT {fn dayname(t)}, {fn monthname(t)}, {fn dayofmonth(t)}, {fn dayofweek(t)}, {fn dayofyear(t)}, {fn second(t)},"
                        + " {fn minute(t)}, {fn hour(t)}, {fn week(t)}, {fn month(t)}, {fn quarter(t)}, {fn year(t)}"
                        + " FROM (VALUES ({ts '2026-02-03 04:05:06'})) v (t)",
                "SELECT {fn timestampadd(SQL_TSI_MONTH, 1, a)}, {fn timestampadd(SQL_TSI_HOUR, -2, a)},"
                        + " {fn timestampdiff(SQL_TSI_DAY, a, b)} FROM (VALUES ({ts '2026-01-31 04:00:00'}, {ts '2026-02-03 06:30:00'})) v (a, b)",
                "SELECT {fn curdate()} = current_date, {fn curtime()} = current_time, {fn now()} = now()",
                "SELECT 'a%' LIKE 'a!%' {escape '!'}, '{fn x}', $${d}$$, 1 AS \"{t}\" /* {ts */ -- {oj",
                "SELECT a.id, b.id FROM {oj dept a LEFT OUTER JOIN dept b ON b.id = a.parent} ORDER BY 1"
            })
    void anEscapeMeansWhatItDoesToPgJdbc(String sql) throws SQLException {
        List<String> expected = rows(direct, sql);

        assertThat(rows(head, sql)).isNotEmpty().isEqualTo(expected);
        try (PreparedStatement prepared = head.prepareStatement(sql)) {
            assertThat(rows(prepared.executeQuery())).isEqualTo(expected);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            SELECT id FROM note ORDER BY id {limit 1 offset 1}             | 3
            SELECT {fn ifnull(NULL, ARRAY[1, 2])}                          | {1,2}
            SELECT {fn timestampdiff(SQL_TSI_HOUR, now(), now() + '50h')}  | 50
            SELECT {fn convert('7', SQL_INTEGER)} + 1                      | 8
            SELECT {fn timestampadd(SQL_TSI_QUARTER, 1, {d '2026-01-31'})} | 2026-04-30 00:00:00
            SELECT {fn dayofweek({d '2026-02-03'})} * 2                    | 6
            SELECT{fn rand()}<1 AND{fn current_date()}={fn current_date}   | t
            SELECT {fn ucase(sql_date)} FROM (VALUES ('a')) v (sql_date)   | A
            """)
    void whatPgJdbcLacksIsAnsweredToo(String sql, String answer) throws SQLException {
        assertThat(rows(head, sql)).containsExactly(answer);
    }

    @Test
    void parametersKeepTheirOrder() throws SQLException {
        try (PreparedStatement statement =
                head.prepareStatement("SELECT {fn locate(?, ?)}, {fn insert(?, 2, 1, ?)} {limit 1}")) {
            List<String> values = List.of("c", "abc", "abc", "x");
            for (int i = 0; i < values.size(); i++) {
                statement.setString(i + 1, values.get(i));
            }
            assertThat(statement.getMetaData().getColumnCount()).isEqualTo(2);
            assertThat(rows(statement.executeQuery())).containsExactly("3|axc");
        }
        assertSqlState("42601", () -> head.prepareStatement("SELECT {fn insert('abc', ?, 1, ?)}"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            SELECT {fn ucase('😀')}, {fn lcase(^nope)} FROM note | 42703
            SELECT {fn dayofweek(now())},~  {d '2026-01-31'}, ^nope  | 42703
            SELECT {fn ucase('a')}, ^{fn lcase(id)} FROM note        | 42883
            SELECT {d ^'soon'}                                       | 22007
            SELECT {fn ^pg_sleep(1)}                                 | 42883
            SELECT {fn ucase('a')}, ^{fn ucase('a', 'b')}            | 42601
            SELECT {fn ucase('a')}, ^{fn ucase('a'}                  | 42601
            SELECT {fn ucase('a')}, ^'open                           | 42601
            SELECT {fn ucase('a')} FROM^                             | 42601
            SELECT ^{fn}                                             | 42601
            ^{call wipe()}                                           | 42601
            """)
    void anErrorPointsIntoTheCallersOwnText(String marked, String sqlState) {
        List<String> before = Splitter.on('~').splitToList(marked.substring(0, marked.indexOf('^')));
        Position place = new Position(
                before.size(), (int) before.get(before.size() - 1).codePoints().count() + 1);
        String sql = marked.replace("^", "").replace('~', '\n');

        assertSqlState(sqlState, () -> rows(head, sql));
        assertThatThrownBy(() -> rows(head, sql)).hasMessageContaining("(" + place + ")");
        assertThatThrownBy(() -> rows(head.prepareStatement(sql).executeQuery()))
                .hasMessageContaining("(" + place + ")");
    }

    @Test
    void deepNestingIsRefused() {
        assertSqlState("54001", () -> rows(head, "SELECT " + "{fn abs(".repeat(20_000) + "1" + ")}".repeat(20_000)));
    }

    @Test
    void escapesCanBeShownAndTurnedOff() throws SQLException {
        assertThat(head.nativeSQL("SELECT {fn ucase(?)} WHERE x > {d '2026-01-31'} -- {d}"))
                .isEqualTo("SELECT upper(?) WHERE x > DATE '2026-01-31' -- {d}");
        try (Statement statement = head.createStatement()) {
            statement.setEscapeProcessing(false);
            assertSqlState("42601", () -> statement.executeQuery("SELECT {fn ucase('a')}"));
        }
    }
}
