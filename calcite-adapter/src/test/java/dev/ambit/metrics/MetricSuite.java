package dev.ambit.metrics;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Sets;
import com.google.common.io.Resources;
import dev.ambit.Ambit;
import dev.ambit.Result;
import dev.ambit.error.AmbitException;
import dev.ambit.fixture.ModelDraft;
import dev.ambit.testkit.database.GovernedDatabase;
import dev.ambit.testkit.database.TestServer;
import java.io.IOException;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Compares random metric requests with a plain computation on the user's copy. {@code -Dmetrics.seeds=N} tries more databases.
 */
public abstract class MetricSuite {
    private final TestServer server;
    private final int requests;

    protected MetricSuite(TestServer server, int requests) {
        this.server = server;
        this.requests = requests;
    }

    static LongStream seeds() {
        return LongStream.rangeClosed(1, Long.getLong("metrics.seeds", 1));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aRequestGivesWhatAPlainComputationDoes(long seed) throws IOException {
        Market market = new Market(seed);
        ObjectNode model = GovernedDatabase.parseModel(
                Resources.toString(Resources.getResource(MetricSuite.class, "market.json"), UTF_8));
        PlainMetric.ALL.forEach(
                (name, metric) -> model.withObject("/metrics").set(name, ModelDraft.parse(metric.json())));
        Random random = new Random(seed);
        int withFigures = 0;
        int tooLarge = 0;
        try (GovernedDatabase database = new GovernedDatabase(server, market.script(), model);
                Ambit ambit = Ambit.open(database.model())) {
            for (int i = 0; i < requests; i++) {
                RandomRequest request = RandomRequest.of(random);
                Map<List<Object>, List<Double>> expected = new PlainAnswer(market, request).rows();
                try (Result result = ambit.queryMetrics(request.user(), request.query())) {
                    assertSame(
                            request,
                            read(result, request),
                            expected,
                            "seed " + seed + ": " + request + "\n" + result.sql());
                } catch (AmbitException e) {
                    // Trino works a WITH table out anew for each use, and has a limit on that.
                    if (!e.reason().contains("more stages") || ++tooLarge > requests / 10) {
                        throw new AssertionError("seed " + seed + ": " + request, e);
                    }
                }
                withFigures += expected.values().stream().flatMap(List::stream).anyMatch(Objects::nonNull) ? 1 : 0;
            }
        }
        assertThat(withFigures).as("requests whose answer has a figure").isGreaterThan(requests / 2);
    }

    private static void assertSame(
            RandomRequest request,
            Map<List<Object>, List<Double>> actual,
            Map<List<Object>, List<Double>> expected,
            String about) {
        if (request.top() == null) {
            assertThat(Sets.symmetricDifference(actual.keySet(), expected.keySet()))
                    .as(about)
                    .isEmpty();
        } else {
            int column = request.metrics().indexOf(request.top());
            assertClose(
                    actual.values().stream().map(row -> row.get(column)).toList(),
                    expected.values().stream()
                            .map(row -> row.get(column))
                            .sorted(Comparator.nullsLast(Comparator.reverseOrder()))
                            .limit(5)
                            .toList(),
                    about);
        }
        actual.forEach((key, figures) -> assertClose(figures, expected.get(key), key + " of " + about));
    }

    /** MySQL gives an average with four more digits. */
    private static void assertClose(List<Double> actual, List<Double> expected, String about) {
        assertThat(actual)
                .as(about)
                .usingElementComparator(
                        Comparator.nullsFirst((one, other) -> Math.abs(one - other) < 1e-4 ? 0 : one.compareTo(other)))
                .isEqualTo(expected);
    }

    private static Map<List<Object>, List<Double>> read(Result result, RandomRequest request) {
        int keys = result.columns().size() - request.metrics().size();
        Map<List<Object>, List<Double>> rows = new LinkedHashMap<>();
        while (result.next()) {
            List<Object> key =
                    IntStream.range(0, keys).<Object>mapToObj(result::text).toList();
            List<Double> figures = IntStream.range(keys, result.columns().size())
                    .mapToObj(result::text)
                    .map(text -> text == null ? null : Double.valueOf(text))
                    .toList();
            assertThat(rows.put(key, figures))
                    .as("an earlier row of %s in %s", key, request)
                    .isNull();
        }
        return rows;
    }
}
