package dev.ambit.pgwire;

import static dev.ambit.fixture.Answers.assertSqlState;
import static dev.ambit.fixture.Answers.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ambit.fixture.Office;
import dev.ambit.fixture.Web;
import java.io.IOException;
import java.sql.Connection;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ProtocolTest {
    private static final Short NONE = 0;
    private static final Short ONE = 1;
    private static final Office OFFICE = new Office();
    private static final GatewayFixture GATEWAY = GatewayFixture.start(
            OFFICE.model().with("source.poolSize", "4").with("server.limits.requestBytes", "40000"));

    @AfterAll
    static void stop() {
        GATEWAY.close();
    }

    private static RawClient parseAndBind(RawClient client, String portal, String sql) throws IOException {
        return client.send('P', "", sql, NONE).send('B', portal, "", NONE, NONE, NONE);
    }

    static Stream<Arguments> brokenMessages() {
        return Stream.of(
                Arguments.of("oversized", RawClient.bytes('Q', 40_001)),
                Arguments.of("of negative length", RawClient.bytes('Q', -5)),
                Arguments.of("without its end", RawClient.bytes('Q', 8, "SELE".getBytes(UTF_8))),
                Arguments.of("longer than its fields", RawClient.bytes('S', 8, 0)),
                Arguments.of(
                        "with a value past its end", RawClient.bytes('B', 14, "", "", NONE, ONE, Integer.MAX_VALUE)),
                Arguments.of("a second password", RawClient.bytes('p', 6, "x")),
                Arguments.of("a second start", RawClient.bytes(9, 3 << 16, "")),
                Arguments.of("of COPY", RawClient.bytes('d', 4)));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("brokenMessages")
    void aBrokenMessageClosesOnlyItsOwnConnection(String what, byte[] message) throws IOException {
        try (RawClient bystander = RawClient.signedIn(GATEWAY, "head");
                RawClient client = RawClient.signedIn(GATEWAY, "clerk")) {
            assertThat(client.write(message).untilReady()).as(what).isEqualTo("E:08P01 closed");
            assertThat(bystander.send('Q', Office.NOTES).untilReady()).isEqualTo("T D:2 D:3 C:SELECT 2 Z:I");
        }
    }

    @Test
    void aTruncatedMessageIsNeverRun() throws IOException {
        try (RawClient client = RawClient.signedIn(GATEWAY, "root")) {
            assertThat(client.write(RawClient.bytes('Q', 100, "SELECT 1"))
                            .finish()
                            .untilReady())
                    .isEqualTo("closed");
        }
    }

    @Test
    void nothingIsAnsweredBeforeThePassword() throws IOException {
        try (RawClient eager = new RawClient(GATEWAY);
                RawClient old = new RawClient(GATEWAY);
                RawClient sly = new RawClient(GATEWAY);
                RawClient web = new RawClient(GATEWAY)) {
            assertThat(eager.start(3 << 16, "user", "root", "")
                            .send('Q', Office.NOTES)
                            .untilReady())
                    .isEqualTo("R E:08P01 closed");
            assertThat(old.start(2 << 16).untilReady()).isEqualTo("E:0A000 closed");
            assertThat(sly.write(RawClient.bytes(8, 80_877_103, 9, 3 << 16, "")).untilReady())
                    .isEqualTo("E:08P01 closed");
            assertThat(web.write("GET / HTTP/1.1\r\n\r\n".getBytes(UTF_8)).untilReady())
                    .isEqualTo("E:08P01 closed");
        }
    }

    @Test
    void aLaterMinorVersionIsToldOfOurs() throws IOException {
        try (RawClient client = new RawClient(GATEWAY)) {
            assertThat(client.start((3 << 16) + 2, "user", "root", "_pq_.x", "1", "")
                            .send('p', Web.PASSWORD)
                            .untilReady())
                    .startsWith("v R R")
                    .endsWith("Z:I");
        }
    }

    @Test
    void portalsAreReadInTurnsAndEndWithTheirTransaction() throws IOException {
        try (RawClient client = RawClient.signedIn(GATEWAY, "root")) {
            client.send('Q', "BEGIN").untilReady();
            parseAndBind(parseAndBind(client, "a", Office.NOTES), "b", Office.NOTES + " DESC");
            assertThat(client.send('E', "a", 2).send('E', "b", 1).send('S').untilReady())
                    .isEqualTo("1 2 1 2 D:1 D:2 s D:4 s Z:T");
            assertThat(client.send('E', "a", 0).send('E', "a", 0).send('S').untilReady())
                    .isEqualTo("D:3 D:4 C:SELECT 2 C:SELECT 0 Z:T");
            client.send('Q', "COMMIT").untilReady();
            assertThat(client.send('E', "b", 0).send('S').untilReady()).isEqualTo("E:34000 Z:I");
        }
    }

    @Test
    void anErrorDropsAllUpToTheNextSync() throws IOException {
        try (RawClient client = RawClient.signedIn(GATEWAY, "root")) {
            assertThat(parseAndBind(client, "", "TABLE person")
                            .send('E', "", 0)
                            .send('Q', "SELECT 1")
                            .send('S')
                            .untilReady())
                    .isEqualTo("E:42P01 Z:I");
            assertThat(parseAndBind(client, "", "SELECT $1").send('S').untilReady())
                    .isEqualTo("1 E:08P01 Z:I");
            assertThat(parseAndBind(client, "", "SELECT 1; SELECT 2").send('S').untilReady())
                    .isEqualTo("E:42601 Z:I");
            assertThat(client.send('Q', new byte[] {(byte) 0xC3, 0}).untilReady())
                    .isEqualTo("E:22021 Z:I");
            assertThat(client.send('Q', "SELECT ';'; DELETE FROM note; SELECT 2")
                            .untilReady())
                    .isEqualTo("T D:; C:SELECT 1 E:25006 Z:I");
            assertThat(client.send('Q', " ; -- nothing").untilReady()).isEqualTo("I Z:I");
        }
    }

    @Test
    void aParameterOfNoTypeIsDescribedAndCanBeBinary() throws IOException {
        try (RawClient client = RawClient.signedIn(GATEWAY, "head")) {
            client.send('P', "s", "SELECT region FROM note WHERE id = $1", NONE).send('D', 'S', "s");
            assertThat(client.send('B', "", "s", ONE, ONE, ONE, 4, 3, NONE)
                            .send('E', "", 0)
                            .send('S')
                            .untilReady())
                    .isEqualTo("1 t:23 T 2 D:east C:SELECT 1 Z:I");
            assertThat(client.send('B', "", "s", ONE, ONE, ONE, 2, ONE, NONE)
                            .send('S')
                            .untilReady())
                    .isEqualTo("E:22P03 Z:I");
            assertThat(client.send('Q', "DEALLOCATE s; DEALLOCATE s").untilReady())
                    .isEqualTo("C:DEALLOCATE E:26000 Z:I");
        }
    }

    @Test
    void aClientThatDoesNotReadHoldsBackTheCursor() throws Exception {
        try (RawClient client = RawClient.signedIn(GATEWAY, "member")) {
            client.send('Q', "SELECT n, repeat('x', 1000) FROM generate_series(1, 90000) n");
            eventually(() -> assertThat(
                            OFFICE.sessions("state = 'idle in transaction' AND state_change < now() - interval '1 s'"))
                    .isOne());
            assertThat(client.untilReady()).endsWith("D:90000 C:SELECT 90000 Z:I");
        }
    }

    @Test
    void aClientThatLeavesStopsItsQuery() throws Exception {
        try (Connection lock = OFFICE.lockNotes()) {
            try (RawClient client = RawClient.signedIn(GATEWAY, "root")) {
                client.send('Q', Office.NOTES);
                eventually(() ->
                        assertThat(OFFICE.sessions("wait_event_type = 'Lock'")).isOne());
            }
            eventually(() -> assertThat(
                            new Web(GATEWAY.server().url()).get("/metrics").body())
                    .contains("ambit_queries_running 0"));
            lock.rollback();
        }
    }

    @Test
    void connectionsAndIdleTimeAreBounded() throws Exception {
        try (GatewayFixture small = GatewayFixture.start(
                        OFFICE.model().with("server.limits", "{pgConnections: 2, connectionsPerUser: 1}"));
                Connection first = small.connect("root")) {
            assertThatThrownBy(() -> small.connect("root")).hasMessageContaining("limit for one user");
            eventually(() -> assertThat(
                            new Web(small.server().url()).get("/metrics").body())
                    .contains("ambit_postgres_connections 1"));
            try (Connection second = small.connect("head")) {
                assertSqlState("53300", () -> small.connect("clerk"));
                assertThat(first.isValid(0) && second.isValid(0)).isTrue();
            }
        }
        try (GatewayFixture brief = GatewayFixture.start(OFFICE.model().with("server.limits.pgIdleSeconds", "2"));
                RawClient silent = new RawClient(brief);
                RawClient idle = RawClient.signedIn(brief, "root")) {
            assertThat(silent.untilReady()).isEqualTo("E:57P05 closed");
            assertThat(idle.untilReady()).isEqualTo("E:57P05 closed");
        }
    }
}
