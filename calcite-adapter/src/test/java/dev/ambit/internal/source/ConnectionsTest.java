package dev.ambit.internal.source;

import static dev.ambit.fixture.Answers.assertSqlState;
import static dev.ambit.fixture.Answers.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ambit.demo.Shop;
import dev.ambit.fixture.Office;
import dev.ambit.internal.model.SourceModel;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConnectionsTest {
    private static final Office OFFICE = new Office();
    private static final Session SESSION = new Session("pg_catalog", Duration.ofSeconds(30));

    private final Database database = Database.of(new SourceModel(
            Shop.shared().postgres().directUrl(OFFICE.database()), OFFICE.role(), "", "public", 1, false));

    @Test
    void anInspectionIsOneReadOnlyTransactionThatOutlivesAFailureAndKeepsNoLock() throws SQLException {
        database.inspect(connection -> {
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
        try (Connections connections = database.connections(SESSION, 1)) {
            int first;
            try (Lease lease = connections.lease(null)) {
                first = lease.driverConnection().getBackendPID();
                assertThatThrownBy(() -> lease.run(() -> {
                            throw new StackOverflowError();
                        }))
                        .isInstanceOf(StackOverflowError.class);
            }
            try (Lease lease = connections.lease(null)) {
                assertThat(rows(lease.connection(), "SELECT pg_backend_pid() <> " + first))
                        .containsExactly("t");
            }
        }
    }

    @Test
    void aLongErrorIsCutBetweenCharacters() throws SQLException {
        try (Connections connections = database.connections(SESSION, 1);
                Lease lease = connections.lease(null)) {
            assertThatThrownBy(() -> lease.execute("SELECT ('x' || repeat('多', 5000))::int"))
                    .message()
                    .endsWith("多多...")
                    .hasSizeLessThan(500);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 10, 32, 100, 1000})
    void aPoolsStatementCachesTogetherStayWithinAnEighthOfTheHeap(int connections) {
        assertThat(connections * OwnDatabase.cacheMibOfEach(connections, 256L << 20))
                .isLessThanOrEqualTo(32);
        assertThat(OwnDatabase.cacheMibOfEach(connections, 8L << 30)).isPositive();
    }
}
