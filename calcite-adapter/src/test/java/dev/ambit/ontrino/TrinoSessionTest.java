package dev.ambit.ontrino;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.ambit.Ambit;
import dev.ambit.demo.trino.Trino;
import dev.ambit.demo.trino.TrinoNode;
import dev.ambit.fixture.Answers;
import dev.ambit.fixture.ModelDraft;
import dev.ambit.fixture.NeedsTrino;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** How queries run on the cluster: for whom, for how long, and what becomes of them when something fails. */
@NeedsTrino
class TrinoSessionTest {
    private static final String ENDLESS = "SELECT count(*) FROM lineitem a, lineitem b WHERE a.l_comment < b.l_comment";

    @Test
    void theHistoryShowsWhomAQueryRanForAndANameStaysText() throws SQLException {
        try (Ambit ambit = onTpch("张 */ O'Neil?\n", "").open()) {
            assertThat(Answers.rows(ambit, "张 */ O'Neil?\n", "SELECT count(*) FROM lineitem WHERE l_orderkey = 1"))
                    .containsExactly("1");
            assertThat(history("张 <2A><2F> O<27>Neil<3F><A>"))
                    .singleElement(STRING)
                    .startsWith("FINISHED")
                    .contains("\"lineitem\"");
        }
    }

    @Test
    void aResultStreamsAndClosingItEndsTheQuery() throws Exception {
        try (Connection connection =
                        onTpch("reads", ", limits: {maxRows: 1000000000000}").connect("reads");
                Statement statement = connection.createStatement()) {
            try (ResultSet rows =
                    statement.executeQuery("SELECT a.l_orderkey FROM lineitem a, UNNEST(sequence(1, 9000))")) {
                for (int i = 0; i < 100_000; i++) {
                    assertThat(rows.next()).isTrue();
                }
                assertThat(history("reads")).singleElement(STRING).startsWith("RUNNING");
            }
            awaitState("reads", "FAILED");
            assertThat(Answers.rows(connection, "SELECT l_orderkey FROM lineitem WHERE l_orderkey < 3 ORDER BY 1"))
                    .containsExactly("1", "2");
        }
    }

    @Test
    void theTimeLimitEndsTheQueryOnTheCluster() throws Exception {
        try (Ambit ambit = onTpch("waits", ", limits: {timeoutSeconds: 2}").open()) {
            assertThatThrownBy(() -> Answers.rows(ambit, "waits", ENDLESS)).hasMessageContaining("time limit of 2 s");
            awaitState("waits", "FAILED");
        }
    }

    @Test
    void cancellingEndsTheQueryOnTheCluster() throws Exception {
        try (Connection connection = onTpch("stops", "").connect("stops");
                Statement statement = connection.createStatement()) {
            CompletableFuture<Throwable> failure = CompletableFuture.supplyAsync(
                    () -> catchThrowable(() -> statement.executeQuery(ENDLESS).next()));
            awaitState("stops", "RUNNING");
            statement.cancel();
            assertThat(failure.join()).hasMessageContaining("cancelled");
            awaitState("stops", "FAILED");
        }
    }

    @Test
    void aWorkerThatDiesGivesAnErrorAndNoShortAnswer() throws Exception {
        assumeTrue(Trino.shared().isOwn());
        TrinoNode worker = Trino.shared().addWorker();
        try (Connection connection = onTpch("loses", ", limits: {maxRows: 1000000000, timeoutSeconds: 300}")
                        .connect("loses");
                Statement statement = connection.createStatement();
                ResultSet rows =
                        statement.executeQuery("SELECT l_comment, n FROM lineitem, UNNEST(sequence(1, 20)) t(n)")) {
            assertThat(rows.next()).isTrue();
            worker.kill();
            assertThatThrownBy(() -> {
                        while (rows.next()) {
                            assertThat(rows.getString(1)).isNotNull();
                        }
                    })
                    .hasMessageContaining("a node of Trino's cluster failed");
        } finally {
            worker.kill();
            Trino.shared().awaitNodes(1);
        }
    }

    @Test
    void aPasswordGoesOverTlsAndAWrongOneIsNamed() {
        assumeTrue(Trino.shared().isOwn());
        ModelDraft model = Depot.model().withText("source.url", Trino.shared().secureUrl(Depot.schema()));
        try (Ambit ambit = model.withText("source.password", Trino.PASSWORD).open()) {
            assertThat(Answers.rows(ambit, Depot.USER, "SELECT count(*) FROM kit"))
                    .containsExactly("4");
        }
        assertThatThrownBy(() -> model.withText("source.password", "wrong").open())
                .hasMessageContaining("it refused the model's account or password");
        assertThatThrownBy(
                        () -> Depot.model().withText("source.password", "hush").open())
                .hasMessageContaining("TLS")
                .hasMessageNotContaining("hush");
    }

    @Test
    void theDirectoryCannotWrite() {
        String schema = Trino.shared().create("lake", "CREATE TABLE note AS SELECT 1 AS id");
        assertThatThrownBy(() -> ModelDraft.onTrino(
                                schema,
                                "directory: {account: 'DELETE FROM note', roles: 'SELECT 1, 2', departments: 'SELECT 1'}, tables: {note: {rows: 'all'}}")
                        .open())
                .hasMessageContaining("directory.account");
    }

    @Test
    void parametersAndResultsKeepTheirTypes() throws SQLException {
        OffsetDateTime noon = OffsetDateTime.parse("2024-02-29T12:00:00.123456+08:00");
        List<Object> values = List.of(
                "it's ? \\ \n 中",
                7,
                7L,
                true,
                1.5,
                new BigDecimal("-0.00000001"),
                noon.toLocalDate(),
                noon.toLocalTime(),
                noon.toLocalDateTime(),
                noon,
                UUID.randomUUID());
        try (Connection connection = Depot.model().connect(Depot.USER);
                PreparedStatement statement = connection.prepareStatement("SELECT " + "?, ".repeat(values.size())
                        + "?, tags FROM kit WHERE contains(?, id) OFFSET ? LIMIT ?")) {
            assertThat(connection
                            .prepareStatement("SELECT made FROM kit WHERE id > ? + 1 LIMIT ?")
                            .getMetaData()
                            .getColumnType(1))
                    .isEqualTo(Types.DATE);
            for (int i = 0; i < values.size(); i++) {
                statement.setObject(i + 1, values.get(i));
            }
            statement.setBytes(values.size() + 1, new byte[] {0, -1});
            statement.setArray(values.size() + 2, connection.createArrayOf("integer", new Object[] {1, 5}));
            statement.setLong(values.size() + 3, 0);
            statement.setInt(values.size() + 4, 9);
            ResultSet row = statement.executeQuery();
            assertThat(row.next()).isTrue();
            for (int i = 0; i < values.size(); i++) {
                assertThat(row.getObject(i + 1, values.get(i).getClass())).isEqualTo(values.get(i));
            }
            assertThat(row.getBytes(values.size() + 1)).containsExactly(0, -1);
            assertThat((Object[]) row.getArray("tags").getArray()).containsExactly("a", "b");
            assertThat(row.next()).isFalse();
        }
    }

    @Test
    void theSessionsZoneIsUtcUnlessTheUrlNamesOne() {
        String sql = "SELECT current_timezone(), count(*) FROM kit WHERE seen < TIMESTAMP '2024-01-31 09:30:00 UTC'";
        try (Ambit utc = Depot.model().open();
                Ambit oslo = Depot.model()
                        .withText("source.url", Trino.shared().url(Depot.schema()) + "?timezone=Europe/Oslo")
                        .open()) {
            assertThat(Answers.rows(utc, Depot.USER, sql)).containsExactly("UTC|1");
            assertThat(Answers.rows(oslo, Depot.USER, sql)).containsExactly("Europe/Oslo|2");
        }
    }

    private static ModelDraft onTpch(String user, String keys) {
        return ModelDraft.onTrino(
                "tpch.sf1",
                "users: {\"" + user.replace("\n", "\\n")
                        + "\": {id: 1, roles: {staff: 'SELF'}}}, tables: {lineitem: {rows: {userColumn: 'l_linenumber'}}}"
                        + keys);
    }

    private static void awaitState(String user, String state) throws Exception {
        Answers.eventually(() -> assertThat(history(user)).first(STRING).startsWith(state));
    }

    private static List<String> history(String user) throws SQLException {
        return Trino.shared().history("state || ' ' || query", user);
    }
}
