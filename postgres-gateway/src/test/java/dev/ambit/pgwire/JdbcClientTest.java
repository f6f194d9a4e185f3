package dev.ambit.pgwire;

import static dev.ambit.fixture.Answers.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Iterables;
import dev.ambit.demo.Question;
import dev.ambit.demo.Shop;
import dev.ambit.fixture.ModelDraft;
import dev.ambit.fixture.Web;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JdbcClientTest {
    private static final String VALUES = """
        SELECT 1::int2, -2, 3::int8, 1.5::float4, 'NaN'::float8, 1.50, 'é😀'::varchar(9), 'a'::char(3), '\\x00ff'::bytea, true, NULL, date '0044-03-15 BC',
          timestamptz '2024-01-01 01:02:03.456789+05', interval '1 mon -2 days', ARRAY[['a b', NULL]], '{"a": 1}'::jsonb, ROW(1, 'x'), priority, ARRAY[priority]
        FROM tickets WHERE NOT confidential ORDER BY id LIMIT 1
        """;

    private static List<String> outcome(Connection connection, String sql) {
        try {
            return rows(connection, sql).stream().sorted().toList();
        } catch (SQLException e) {
            return List.of("error " + e.getSQLState());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"admin", "manager", "clerk"})
    void theShopsQuestionsHaveTheEmbeddedDriversAnswers(String user) throws SQLException {
        try (Connection remote = GatewayFixture.shop().connect(user);
                Connection embedded = ModelDraft.shop().connect(user)) {
            for (Question question : Shop.questions()) {
                List<String> expected = outcome(embedded, question.sql());
                assertThat(expected).as(question.sql()).noneMatch(row -> row.startsWith("error "));
                assertThat(outcome(remote, question.sql())).as(question.sql()).isEqualTo(expected);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"prepareThreshold=0", "prepareThreshold=-1", "preferQueryMode=simple"})
    void valuesAndTheirTypesAreThoseOfADirectConnection(String options) throws SQLException {
        try (Connection remote = GatewayFixture.shop().connect("admin", Web.PASSWORD, options);
                Connection direct = DriverManager.getConnection(
                        Shop.shared().postgres().url(Shop.DATABASE) + "?" + options, Shop.ROLE, "")) {
            assertThat(described(remote)).isEqualTo(described(direct));
        }
    }

    private static List<String> described(Connection connection) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(VALUES);
                ResultSet row = statement.executeQuery()) {
            row.next();
            ResultSetMetaData columns = row.getMetaData();
            List<String> cells = new ArrayList<>();
            for (int i = 1; i <= columns.getColumnCount(); i++) {
                cells.add(columns.getColumnTypeName(i) + " " + columns.getColumnType(i) + " " + columns.getPrecision(i)
                        + " " + Arrays.deepToString(new Object[] {row.getObject(i)}));
            }
            return cells;
        }
    }

    @Test
    void aRepeatedStatementTurnsBinaryAndACursorReadsOn() throws SQLException {
        String sql =
                "SELECT id, amount, order_date, created_at, discount FROM orders WHERE id > ? AND amount > ? AND id <> ALL (?) AND order_date > ? AND status <> ? ORDER BY id";
        try (Connection remote = GatewayFixture.shop().connect("manager");
                Connection embedded = ModelDraft.shop().connect("manager")) {
            remote.setAutoCommit(false);
            List<List<String>> answers = new ArrayList<>();
            for (Connection connection : Iterables.concat(List.of(embedded), Collections.nCopies(7, remote))) {
                try (PreparedStatement statement = connection.prepareStatement(sql)) {
                    statement.setFetchSize(50);
                    List<Object> values = List.of(
                            100L, new BigDecimal("10.5"), new int[] {101, 102}, LocalDate.of(2001, 1, 1), "it's");
                    for (int i = 0; i < values.size(); i++) {
                        statement.setObject(i + 1, values.get(i));
                    }
                    answers.add(rows(statement.executeQuery(), "id", "amount", "order_date", "created_at"));
                }
            }
            assertThat(answers.get(0)).hasSizeGreaterThan(50);
            assertThat(answers).containsOnly(answers.get(0));
        }
    }

    /** The gateway fetches the next page while the client reads one. */
    @Test
    void anErrorInALaterPageWaitsUntilThatPageIsAskedFor() throws SQLException {
        try (Connection remote = GatewayFixture.shop().connect("manager");
                PreparedStatement statement =
                        remote.prepareStatement("SELECT n, 1 / (25001 - n) FROM generate_series(1, 30000) n")) {
            remote.setAutoCommit(false);
            statement.setFetchSize(1000);
            ResultSet rows = statement.executeQuery();
            for (int n = 1; n <= 25_000; n++) {
                assertThat(rows.next()).isTrue();
                assertThat(rows.getInt(1)).isEqualTo(n);
            }

            assertThat(rows(remote, "SELECT 7")).containsExactly("7");
            assertThatThrownBy(rows::next).hasMessageContaining("division by zero");
        }
    }

    @Test
    void metadataShowsTablesColumnsKeysAndTypes() throws SQLException {
        try (Connection clerk = GatewayFixture.shop().connect("clerk")) {
            DatabaseMetaData about = clerk.getMetaData();
            assertThat(rows(
                            about.getTables(null, null, "p%", new String[] {"TABLE", "VIEW"}),
                            "TABLE_NAME",
                            "TABLE_TYPE",
                            "REMARKS"))
                    .containsExactly(
                            "products|TABLE|The catalogue, with today's price and stock",
                            "paid_orders|VIEW|The orders that count as revenue");
            assertThat(rows(about.getColumns(null, "public", "users", "%"), "COLUMN_NAME", "TYPE_NAME", "COLUMN_SIZE"))
                    .containsExactly("id|int4|10", "city|varchar|30");
            assertThat(rows(about.getPrimaryKeys(null, "public", "SalesTarget"), "COLUMN_NAME"))
                    .containsExactly("deptId", "year", "month");
            assertThat(rows(about.getImportedKeys(null, "public", "order_items"), "FKCOLUMN_NAME", "PKTABLE_NAME"))
                    .containsExactly("order_id|orders", "product_id|products");
            assertThat(rows(about.getIndexInfo(null, "public", "orders", false, true), "INDEX_NAME", "COLUMN_NAME"))
                    .containsExactly("orders_pkey|id");
            assertThat(rows(about.getSchemas(), "TABLE_SCHEM")).contains("public");
            assertThat(rows(about.getCatalogs())).containsExactly("shop");
            assertThat(rows(about.getTypeInfo(), "TYPE_NAME")).contains("numeric", "ticket_priority");
            assertThat(rows(about.getFunctions(null, null, "%"), "FUNCTION_SCHEM"))
                    .containsOnly("pg_catalog");
            assertThat(about.getSQLKeywords()).contains("ilike");
            assertThat(about.getMaxTableNameLength()).isEqualTo(63);
            assertThat(clerk.getTransactionIsolation()).isEqualTo(Connection.TRANSACTION_READ_COMMITTED);
        }
    }
}
