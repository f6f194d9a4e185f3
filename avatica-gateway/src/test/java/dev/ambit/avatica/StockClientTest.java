package dev.ambit.avatica;

import static dev.ambit.fixture.Answers.assertSqlState;
import static dev.ambit.fixture.Answers.rows;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ambit.demo.Question;
import dev.ambit.demo.Shop;
import dev.ambit.fixture.ModelDraft;
import dev.ambit.fixture.Web;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.sql.Types;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import sqlline.SqlLine;

class StockClientTest {
    private static final AvaticaFixture GATEWAY = AvaticaFixture.start(ModelDraft.shop());

    @AfterAll
    static void stop() {
        GATEWAY.close();
    }

    @ParameterizedTest
    @CsvSource({"manager, json", "clerk, protobuf", "admin, protobuf"})
    void theShopsQuestionsGetTheEmbeddedDriversAnswers(String user, String encoding) throws SQLException {
        try (Connection remote = GATEWAY.connect(user, encoding);
                Connection embedded = ModelDraft.shop().connect(user)) {
            for (Question question : Shop.questions()) {
                assertThat(Cells.of(remote, question.sql()))
                        .as(question.id())
                        .containsExactlyInAnyOrderElementsOf(Cells.of(embedded, question.sql()));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"manager", "clerk"})
    void sqllineRunsTheShopsQuestions(String user, @TempDir Path folder) throws Exception {
        // Each answer as one digest, since sqlline prints values in its own way.
        List<String> queries = Shop.questions().stream()
                .map(question -> "SELECT md5(coalesce(string_agg(q::text, '' ORDER BY q::text), '')) FROM (\n"
                        + question.sql().replaceFirst(";$", "") + "\n) q")
                .filter(sql -> !sql.matches("(?is).*(now\\(|current_time|random).*"))
                .toList();
        Path script =
                Files.writeString(folder.resolve("script.sql"), "!tables\n" + String.join(";\n", queries) + ";\n");
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        SqlLine sqlline = new SqlLine();
        sqlline.setOutputStream(out);
        sqlline.setErrorStream(out);

        SqlLine.Status status = sqlline.begin(
                new String[] {
                    "-u",
                    GATEWAY.url("json") + ";avatica_user=" + user + ";avatica_password=" + Web.PASSWORD,
                    "-n",
                    "ignored",
                    "-p",
                    "ignored",
                    "--outputformat=csv",
                    "--silent=true",
                    "--historyfile=" + folder.resolve("history"),
                    "--run=" + script
                },
                InputStream.nullInputStream(),
                false);

        String printed = out.toString(UTF_8);
        assertThat(status).as(printed).isEqualTo(SqlLine.Status.OK);
        assertThat(printed).contains("'order_items'").doesNotContain("'payments'");
        try (Connection embedded = ModelDraft.shop().connect(user)) {
            for (String sql : queries) {
                assertThat(printed).as(sql).contains(rows(embedded, sql).get(0));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"json", "protobuf"})
    void everyTypeArrivesUsable(String encoding) throws SQLException {
        Map<String, String> expected = new LinkedHashMap<>();
        expected.put(
                "true, 1::int2, 2, 9007199254740993, 1.5::float4, 0.1::float8",
                "Boolean true|Short 1|Integer 2|Long 9007199254740993|Float 1.5|Double 0.1");
        expected.put(
                "12345678901234567890.1234567890, 100.00, 7::numeric",
                "BigDecimal 12345678901234567890.1234567890|BigDecimal 100.00|BigDecimal 7");
        expected.put("'中😀', 'a'::char(3), '\\x00ff'::bytea, NULL::int", "String 中😀|String a  |byte[] [0, -1]|null");
        expected.put(
                "date '2026-01-31', date '1500-03-01', time '12:34:56'",
                "Date 2026-01-31|Date 1500-03-01|Time 12:34:56");
        expected.put("timestamp '1969-12-31 23:59:58.123456'", "Timestamp 1969-12-31 23:59:58.123");
        expected.put("timestamp '2026-01-31 08:00'::timestamptz", "Timestamp 2026-01-31 08:00:00.0");
        expected.put(
                "interval '3 months', '{\"a\":1}'::jsonb, timetz '12:00+08'",
                "String 3 mons|String {\"a\": 1}|String 12:00:00+08");
        expected.put(
                "'a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11'::uuid, ROW(1, 'a')",
                "String a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11|String (1,a)");
        expected.put(
                "ARRAY[1, NULL]::int8[], ARRAY[1.50], ARRAY['a,b'], ARRAY[true], '{}'::int[]",
                "Array [1, null]|Array [1.50]|Array [a,b]|Array [true]|Array []");
        expected.put("ARRAY[[1], [2]], ARRAY[date '2026-01-31']", "String {{1},{2}}|String {2026-01-31}");
        expected.put(
                "'NaN'::numeric, '-Infinity'::float8, date 'infinity', date '0044-03-15 BC'",
                "String NaN|String -Infinity|String infinity|String 0044-03-15 BC");
        try (AvaticaFixture rowByRow = AvaticaFixture.start(ModelDraft.shop().with("server.limits.frameRows", "1"));
                Connection connection = rowByRow.connect("clerk", encoding)) {
            for (Map.Entry<String, String> each : expected.entrySet()) {
                assertThat(Cells.withClasses(connection, "SELECT " + each.getKey() + " FROM generate_series(1, 2)"))
                        .containsExactly(each.getValue(), each.getValue());
            }
        }
        try (Connection connection = GATEWAY.connect("clerk", encoding)) {
            assertThat(rows(connection, "VALUES (1.5), ('NaN'::numeric), (2)")).containsExactly("1.5", "NaN", "2");
            assertThatThrownBy(() -> rows(
                            connection,
                            "SELECT CASE WHEN n > 6000 THEN 'NaN' ELSE 1.0 END FROM generate_series(1, 7000) n"))
                    .hasMessageContaining("Cast the column to text");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"json", "protobuf"})
    void aPreparedStatementTakesEachKindOfValue(String encoding) throws SQLException {
        try (Connection connection = GATEWAY.connect("clerk", encoding);
                PreparedStatement statement = connection.prepareStatement(
                        "SELECT concat_ws('|', ?, ?, ?, ?, ?, ?, ?, ?::int, ?::uuid, 2 = ANY (?::int[]))")) {
            for (long n = 1; n <= 2; n++) {
                statement.setLong(1, n);
                statement.setString(2, "it's");
                statement.setBigDecimal(3, new BigDecimal("1.50"));
                statement.setDate(4, java.sql.Date.valueOf("2026-01-31"));
                statement.setTimestamp(5, Timestamp.valueOf("2026-01-31 08:00:00.5"));
                statement.setBytes(6, new byte[] {1});
                statement.setDouble(7, 0.5);
                statement.setNull(8, Types.INTEGER);
                statement.setString(9, "a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11");
                statement.setArray(10, connection.createArrayOf("INTEGER", new Integer[] {1, 2}));

                assertThat(rows(statement.executeQuery()))
                        .containsExactly(
                                n
                                        + "|it's|1.50|2026-01-31|2026-01-31 08:00:00.5|\\x01|0.5|a0eebc99-9c0b-4ef8-bb6d-6bb9bd380a11|t");
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"json", "protobuf"})
    void metadataShowsOnlyWhatTheUserMaySee(String encoding) throws SQLException {
        try (Connection connection = GATEWAY.connect("clerk", encoding);
                PreparedStatement statement = connection.prepareStatement("SELECT city FROM users WHERE id = ?")) {
            DatabaseMetaData metaData = connection.getMetaData();

            assertThat(rows(metaData.getTables(null, null, "%", null), "TABLE_NAME"))
                    .contains("orders")
                    .doesNotContain("payments");
            assertThat(rows(metaData.getColumns(null, null, "users", null), "COLUMN_NAME", "DATA_TYPE"))
                    .containsExactly("id|4", "city|12");

            assertThat(rows(metaData.getSchemas(), "TABLE_SCHEM")).containsExactly("public");

            assertThat(statement.getMetaData().getColumnLabel(1)).isEqualTo("city");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"json", "protobuf"})
    void anErrorKeepsItsStateAndHasNoStackTrace(String encoding) throws SQLException {
        try (Connection connection = GATEWAY.connect("clerk", encoding)) {
            assertSqlState("42P01", () -> rows(connection, "TABLE payments"));
            assertSqlState("25006", () -> rows(connection, "DELETE FROM orders"));
            assertSqlState("22012", () -> rows(connection, "SELECT 1 / 0"));
            assertThatThrownBy(() -> rows(connection, "SELECT amont FROM orders"))
                    .hasMessageContaining("amount")
                    .isInstanceOfSatisfying(
                            org.apache.calcite.avatica.AvaticaSqlException.class,
                            e -> assertThat(e.getStackTraces()).isEmpty());
            assertThat(rows(connection, "SELECT n FROM generate_series(1, 30000) n"))
                    .hasSize(30_000)
                    .doesNotHaveDuplicates();
            assertThatThrownBy(() -> rows(connection, "SELECT 1 / (n - 29000) FROM generate_series(1, 30000) n"))
                    .asString()
                    .contains("22012");
        }
    }
}
