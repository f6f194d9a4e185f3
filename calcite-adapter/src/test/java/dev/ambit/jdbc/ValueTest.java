package dev.ambit.jdbc;

import static dev.ambit.fixture.Answers.assertSqlState;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.ambit.fixture.ModelDraft;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ValueTest {
    @AutoClose
    private static Connection connection;

    @BeforeAll
    static void connect() throws SQLException {
        connection = ModelDraft.shop().connect("admin");
    }

    static Stream<Arguments> values() {
        return Stream.of(
                arguments("timestamp '2024-02-29 01:02:03.123456'", Timestamp.valueOf("2024-02-29 01:02:03.123456")),
                arguments("1 / 3::numeric", new BigDecimal("0.33333333333333333333")),
                arguments("12345678901234567890123456789.10", new BigDecimal("12345678901234567890123456789.10")),
                arguments("'NaN'::numeric", Double.NaN),
                arguments("9223372036854775807", Long.MAX_VALUE),
                arguments("0.1::real", 0.1f),
                arguments("'\\x00ff'::bytea", new byte[] {0, -1}),
                arguments("NULL::int", null),
                arguments("interval '1 mon 2 days 00:00:00.000003'", "1 mon 2 days 00:00:00.000003"),
                arguments("'{\"b\":1,\"a\":[]}'::jsonb", "{\"a\": [], \"b\": 1}"),
                arguments("md5('')::uuid", "d41d8cd9-8f00-b204-e980-0998ecf8427e"),
                arguments("(SELECT max(priority) FROM tickets)", "urgent"));
    }

    @ParameterizedTest
    @MethodSource("values")
    void aValueIsExact(String expression, Object expected) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement("SELECT " + expression + " AS v")) {
            // pgJDBC changes how it transfers values once a statement has run five times.
            for (int run = 0; run < 7; run++) {
                ResultSet row = first(statement);
                assertThat(row.getObject("v")).isEqualTo(expected);
                assertThat(row.wasNull()).isEqualTo(expected == null);
            }
        }
    }

    static Stream<Object> parameters() {
        return Stream.of(
                "it's 上海 ? \\",
                true,
                Long.MIN_VALUE,
                new BigDecimal("1.000000000000000000000000010"),
                UUID.fromString("d41d8cd9-8f00-b204-e980-0998ecf8427e"),
                LocalDate.of(1500, 2, 28),
                LocalTime.parse("23:59:59.999999"),
                LocalDateTime.parse("2024-02-29T01:02:03.123456"),
                Instant.parse("2024-02-29T01:02:03.123456Z"));
    }

    @ParameterizedTest
    @MethodSource("parameters")
    void aParameterComesBackUnchanged(Object value) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement("SELECT ?")) {
            statement.setObject(1, value);

            assertThat(first(statement).getObject(1, value.getClass())).isEqualTo(value);
        }
    }

    @Test
    void aTimestampParameterKeepsItsMicroseconds() throws SQLException {
        Timestamp time = Timestamp.valueOf("2024-02-29 01:02:03.123456");
        try (PreparedStatement statement = connection.prepareStatement("SELECT ?::timestamp")) {
            statement.setTimestamp(1, time);

            assertThat(first(statement).getTimestamp(1)).isEqualTo(time);
        }
    }

    @Test
    void arraysGoBothWays() throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(
                "SELECT ?, ARRAY[[1, 2], [3, NULL]], ARRAY[interval '1 day'], ARRAY[md5('')::uuid], ARRAY['{}'::jsonb]")) {
            statement.setArray(1, connection.createArrayOf("text", new String[] {"a,b", null}));
            ResultSet row = first(statement);

            assertThat(row.getArray(1).getArray()).isEqualTo(new String[] {"a,b", null});
            assertThat(row.getArray(2).getArray()).isEqualTo(new Integer[][] {{1, 2}, {3, null}});
            assertThat(row.getString(2)).isEqualTo("{{1,2},{3,NULL}}");
            assertThat(row.getArray(3).getArray()).isEqualTo(new String[] {"1 day"});
            assertThat(row.getArray(4).getArray()).isEqualTo(new String[] {"d41d8cd9-8f00-b204-e980-0998ecf8427e"});
            assertThat(row.getArray(5).getArray()).isEqualTo(new String[] {"{}"});
        }
    }

    @Test
    void noValueLeadsToTheSource() throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement("SELECT 1, ARRAY[1]")) {
            ResultSet row = first(statement);

            assertSqlState("0A000", () -> row.getBlob(1));
            assertSqlState("0A000", () -> row.getArray(2).getResultSet());
            assertThat(row.getStatement()).isSameAs(statement);
        }
    }

    private static ResultSet first(PreparedStatement statement) throws SQLException {
        ResultSet row = statement.executeQuery();
        assertThat(row.next()).isTrue();
        return row;
    }
}
