package dev.ambit.postgres.connect;

import static dev.ambit.fixture.Answers.assertSqlState;
import static dev.ambit.fixture.Answers.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ambit.demo.Shop;
import dev.ambit.fixture.Office;
import dev.ambit.source.run.ConnectionPool;
import dev.ambit.source.run.SessionSettings;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConnectionsTest {
    private static final Office OFFICE = new Office();
    private static final SessionSettings SESSION = new SessionSettings(List.of(), Duration.ofSeconds(30));

    private final Connector connector =
            Connector.of(Shop.shared().postgres().directUrl(OFFICE.database()), OFFICE.role(), "");

    @Test
    void anInspectionIsOneReadOnlyTransactionThatOutlivesAFailureAndKeepsNoLock() throws SQLException {
        connector.inspect(connection -> {
            List<String> began = rows(connection, "SELECT now()");
            assertSqlState("25006", () -> rows(connection, " CREATE TEMP TABLE t ()"));
            assertThat(rows(connection, "TABLE public.dept")).hasSize(4);
            try (PreparedStatement notes = connection.prepareStatement("TABLE public.note")) {
                assertThat(notes.getMetaData().getColumnCount()).isEqualTo(5);
            }
            assertThat(
                            rows(
                                    connection,
                                    "SELECT FROM pg_locks WHERE pid = pg_backend_pid() AND relation::regclass::text LIKE 'public.%'"))
                    .isEmpty();
            assertThat(rows(connection, "SELECT name FROM pg_prepared_statements"))
                    .isEmpty();
            return assertThat(rows(connection, "SELECT now()")).isEqualTo(began);
        });
    }

    @Test
    void aConnectionOnWhichTheJvmFailedIsNotLentAgain() throws SQLException {
        try (ConnectionPool connections = connector.pool(SESSION, 1)) {
            int first;
            try (PostgresLease lease = (PostgresLease) connections.lease(null)) {
                first = lease.driverConnection().getBackendPID();
                assertThatThrownBy(() -> lease.run(() -> {
                            throw new StackOverflowError();
                        }))
                        .isInstanceOf(StackOverflowError.class);
            }
            try (PostgresLease lease = (PostgresLease) connections.lease(null)) {
                assertThat(rows(lease.connection(), "SELECT pg_backend_pid() <> " + first))
                        .containsExactly("t");
            }
        }
    }

    @Test
    void aLongErrorIsCutBetweenCharacters() throws SQLException {
        try (ConnectionPool connections = connector.pool(SESSION, 1);
                PostgresLease lease = (PostgresLease) connections.lease(null)) {
            assertThatThrownBy(() -> lease.execute("SELECT ('x' || repeat('多', 5000))::int"))
                    .message()
                    .endsWith("多多...")
                    .hasSizeLessThan(500);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 10, 32, 100, 1000})
    void aPoolsStatementCachesTogetherStayWithinAnEighthOfTheHeap(int connections) {
        assertThat(connections * OwnConnector.cacheMibOfEach(connections, 256L << 20))
                .isLessThanOrEqualTo(32);
        assertThat(OwnConnector.cacheMibOfEach(connections, 8L << 30)).isPositive();
    }
}
