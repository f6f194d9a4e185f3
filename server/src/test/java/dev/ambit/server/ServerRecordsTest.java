package dev.ambit.server;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.collect.Iterables;
import dev.ambit.fixture.Answers;
import dev.ambit.fixture.ModelDraft;
import dev.ambit.fixture.Office;
import dev.ambit.fixture.Web;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a server tells its auditors and its monitors. */
class ServerRecordsTest {
    private final Office office = new Office();

    @TempDir
    Path folder;

    @Test
    void failedSignInsAreRecordedUpToABoundAndThenCounted() throws IOException {
        try (Server server = start(model())) {
            Web web = new Web(server.url());
            web.as("head", "a wrong password").with("X-Request-Id", "first").get("/who");
            IntStream.range(0, 99).forEach(i -> web.bearing("a-wrong-token").get("/who"));
        }
        List<JsonNode> failures = records("signIn");

        assertThat(Stream.of("user", "entrance", "address", "requestId", "outcome", "sqlState")
                        .map(field -> failures.get(0).get(field).asText()))
                .containsExactly("head", "probe", "127.0.0.1", "first", "refused", "28P01");
        assertThat(failures).hasSizeLessThan(30);
        assertThat(failures.stream()
                        .mapToInt(record -> record.path("omitted").asInt(1))
                        .sum())
                .isEqualTo(100);
        assertThat(Files.readString(audit())).doesNotContain("wrong");
    }

    @Test
    void eachChangeOfTheModelIsRecordedWhetherItHoldsOrNot() throws Exception {
        try (Server server = start(model())) {
            model().with("tables.note.rows", "'all'").writeTo(folder.resolve("model.json"));
            Answers.eventually(() -> assertThat(
                            new Web(server.url()).as("head").get("/ids").body())
                    .isEqualTo("1,2,3,4"));
            model().with("tables.nothing.rows", "'all'").writeTo(folder.resolve("model.json"));
            Answers.eventually(() -> assertThat(records("model"))
                    .anyMatch(record -> record.path("sqlState").asText().equals("F0000")));
        }
        List<JsonNode> loaded = records("model").stream()
                .filter(record -> record.has("previous"))
                .toList();

        assertThat(loaded).hasSize(1);
        assertThat(loaded.get(0).get("previous")).isNotEqualTo(loaded.get(0).get("model"));
        assertThat(Iterables.getLast(records("start")).get("model"))
                .isEqualTo(loaded.get(0).get("model"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            []                          | 127.0.0.1 http://
            ['127.0.0.1']               | 10.1.1.1 https://
            ['127.0.0.1', '10.0.0.0/8'] | 203.0.113.7 https://
            """)
    void onlyATrustedProxySaysWhereARequestCameFrom(String proxies, String expected) throws IOException {
        try (Server server = start(model().with("server.trustedProxies", proxies))) {
            assertThat(new Web(server.url())
                            .with("X-Forwarded-For", "192.0.2.1, 203.0.113.7, 10.1.1.1")
                            .with("X-Forwarded-Proto", "https")
                            .get("/remote")
                            .body())
                    .startsWith(expected);
        }
    }

    @Test
    void theMetricsCountQueriesRowsAndPlans() throws IOException {
        try (Server server = start(model())) {
            Web web = new Web(server.url());
            IntStream.range(0, 3).forEach(i -> web.as("head").post("/notes", "{}"));

            assertThat(web.get("/metrics").body())
                    .contains(
                            "ambit_queries_total{entrance=\"probe\",outcome=\"ok\"} 3",
                            "ambit_query_rows_total{entrance=\"probe\"} 6",
                            "ambit_plan_cache_requests_total{result=\"hit\"} 2",
                            "ambit_plan_cache_requests_total{result=\"miss\"} 1",
                            "ambit_plan_cache_size 1",
                            "ambit_query_planning_seconds_count 3",
                            "ambit_query_source_seconds_count 3",
                            "ambit_pool_idle 1",
                            "ambit_pool_size 1",
                            "ambit_queries_running 0");
        }
    }

    @Test
    void aHashAsSpringStoresItSignsIn() throws IOException {
        try (Server server = start(model().withText(
                        "directory.password", "SELECT '{bcrypt}" + Web.PASSWORD_HASH + "' WHERE :username <> ''"))) {
            assertThat(new Web(server.url()).as("head").get("/ids").body()).isEqualTo("2,3");
        }
    }

    private ModelDraft model() {
        return office.model().withPasswords().withText("audit.file", audit());
    }

    private Server start(ModelDraft model) throws IOException {
        return Server.start(model.writeTo(folder.resolve("model.json")), Address.loopback(0), new Probe());
    }

    private Path audit() {
        return folder.resolve("audit.jsonl");
    }

    private List<JsonNode> records(String event) throws IOException {
        return Answers.audit(audit()).stream()
                .filter(record -> record.get("event").asText().equals(event))
                .toList();
    }
}
