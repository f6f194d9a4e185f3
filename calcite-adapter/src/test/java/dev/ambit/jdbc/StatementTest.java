package dev.ambit.jdbc;

import static dev.ambit.fixture.Answers.assertSqlState;
import static dev.ambit.fixture.Answers.rows;
import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import dev.ambit.demo.Shop;
import dev.ambit.fixture.ModelDraft;
import dev.ambit.fixture.Office;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.sql.Types;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StatementTest {
    @AutoClose
    private static Connection clerk;

    @BeforeAll
    static void connect() throws SQLException {
        clerk = ModelDraft.shop().with("source.poolSize", "1").connect("clerk");
    }

    @Test
    void aParameterCannotReachAHiddenRow() throws SQLException {
        try (PreparedStatement statement = clerk.prepareStatement("SELECT username FROM sys_user WHERE id = ?")) {
            statement.setLong(1, 4);
            assertThat(rows(statement.executeQuery())).containsExactly("clerk");
            statement.setLong(1, 1);
            assertThat(rows(statement.executeQuery())).isEmpty();
            statement.setNull(1, Types.BIGINT);
            assertThat(rows(statement.executeQuery())).isEmpty();
            statement.setArray(1, clerk.createArrayOf("int8", new Long[] {4L}));
            assertSqlState("42883", statement::executeQuery);
            statement.clearParameters();
            assertSqlState("42P02", statement::executeQuery);
            assertSqlState("42P02", () -> statement.setInt(2, 1));
        }
    }

    @Test
    void aStatementIsDescribedBeforeItRuns() throws SQLException {
        try (PreparedStatement statement =
                clerk.prepareStatement("SELECT amount AS \"Sum\" FROM orders WHERE id = ?")) {
            ResultSetMetaData columns = statement.getMetaData();

            assertThat(statement.getParameterMetaData().getParameterCount()).isOne();
            assertThat(columns.getColumnLabel(1)).isEqualTo("Sum");
            assertThat(List.of(columns.getColumnType(1), columns.getPrecision(1), columns.getScale(1)))
                    .containsExactly(Types.NUMERIC, 12, 2);
        }
    }

    @Test
    void runningAgainClosesTheEarlierResult() throws SQLException {
        try (PreparedStatement statement = clerk.prepareStatement(Office.LONG)) {
            ResultSet first = statement.executeQuery();

            assertThat(statement.execute()).isTrue();

            assertThat(first.isClosed()).isTrue();
            assertThat(rows(statement.getResultSet())).hasSize(25_000);
            assertThat(statement.getMoreResults()).isFalse();
            assertThat(statement.getUpdateCount()).isEqualTo(-1);
        }
    }

    @Test
    void theCallersOwnRowLimitIsNoError() throws SQLException {
        try (Statement statement = clerk.createStatement()) {
            statement.setMaxRows(2);

            assertThat(rows(statement.executeQuery(Office.LONG))).containsExactly("1", "2");
        }
    }

    @Test
    void noticesAreWarnings() throws SQLException {
        try (Statement statement = clerk.createStatement()) {
            SQLWarning first =
                    statement.executeQuery("SELECT email FROM customers").getWarnings();

            assertThat(first.getMessage()).contains("customers", "SELF");
            assertThat(first.getNextWarning().getMessage()).contains("masked", "customers.email");
            assertThat(statement.getWarnings().getMessage()).isEqualTo(first.getMessage());

            statement.execute("SELECT id FROM products");
            assertThat((Throwable) statement.getWarnings()).isNull();
        }
    }

    @ParameterizedTest
    @CsvSource({
        "SELECT FROM WHERE, 42601",
        "TABLE payments, 42P01",
        "SELECT password FROM users, 42703",
        "SELECT pg_sleep(1), 42883",
        "DELETE FROM orders, 25006",
        "SELECT 1; SELECT 2, 25006",
        "SELECT 1 / 0, 22012"
    })
    void anErrorKeepsItsSqlState(String sql, String sqlState) throws SQLException {
        try (Statement statement = clerk.createStatement()) {
            assertSqlState(sqlState, () -> rows(statement.executeQuery(sql)));
            assertSqlState(sqlState, () -> statement.executeUpdate(sql));
        }
        assertSqlState(sqlState, () -> {
            try (PreparedStatement statement = clerk.prepareStatement(sql)) {
                rows(statement.executeQuery());
            }
        });
    }

    @Test
    void anErrorInALaterFetchKeepsItsSqlState() throws SQLException {
        try (Statement statement = clerk.createStatement()) {
            ResultSet result = statement.executeQuery("SELECT 1 / (n - 23000) FROM generate_series(1, 25000) n");

            assertSqlState("22012", () -> rows(result));
        }
    }

    @Test
    void aConnectionNeedsAModelAndAKnownCaller() {
        assertSqlState("28000", () -> ModelDraft.shop().connect(""));
        assertSqlState("28000", () -> ModelDraft.shop().connect("retired"));
        assertSqlState("F0000", () -> DriverManager.getConnection("jdbc:ambit:", "clerk", ""));
    }

    @Test
    void aHostCanPoolTheDriver() throws SQLException {
        try (HikariDataSource pool = new HikariDataSource()) {
            pool.setJdbcUrl("jdbc:ambit:" + Shop.shared().model());
            pool.setUsername("clerk");
            pool.setMaximumPoolSize(1);
            try (Connection connection = pool.getConnection()) {
                connection.setAutoCommit(false);
                assertThat(rows(connection, "SELECT username FROM sys_user")).containsExactly("clerk");
                connection.commit();
            }
        }
    }
}
