package dev.ambit.metrics;

import static dev.ambit.fixture.Answers.assertRefused;
import static dev.ambit.fixture.Answers.rows;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Ascii;
import com.google.common.base.Splitter;
import com.google.common.collect.Lists;
import com.google.common.io.Resources;
import dev.ambit.Ambit;
import dev.ambit.MetricQuery;
import dev.ambit.Result;
import dev.ambit.core.engine.Engines;
import dev.ambit.core.model.ModelLoader;
import dev.ambit.fixture.ModelDraft;
import dev.ambit.testkit.database.GovernedDatabase;
import dev.ambit.testkit.database.TestServer;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A rollup must change nothing in an answer but its notice, for any kind of user. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public abstract class RollupSuite {
    private static final List<String> USERS =
            List.of("root", "member", "head", "owner", "listed", "both", "newcomer", "blind");
    private static final List<String> METRICS = List.of(
            "revenue",
            "sales",
            "largest",
            "mean",
            "odd_units",
            "revenue_year",
            "growth",
            "buyers",
            "mean_units",
            "talk");

    private static final String ADDITIONS = """
            {users: {head: {id: 4, roles: {staff: 'DEPT_AND_SUB'}, departments: [2]},
                     owner: {id: 3, roles: {staff: 'SELF'}},
                     listed: {id: 5, roles: {audit: 'CUSTOM'}},
                     both: {id: 2, roles: {audit: 'CUSTOM', staff: 'SELF'}},
                     blind: {id: 6, roles: {temp: 'ALL'}}},
             roles: {audit: {departments: [2]}},
             combineRoles: 'union',
             rollups: {monthly: {metrics: ['growth', 'sales', 'largest', 'mean', 'odd_units', 'buyers', 'mean_units'], by: ['channel', 'is_large'], grain: 'month'},
                       weekly: {metrics: ['revenue', 'sales'], grain: 'week'},
                       daily: {metrics: ['revenue', 'sales', 'mean'], grain: 'day'},
                       visits: {metrics: ['talk'], by: ['client_id'], grain: 'month'}}}""";

    private final TestServer server;
    private final int requests;
    private GovernedDatabase database;
    private Ambit with;
    private Ambit without;

    protected RollupSuite(TestServer server, int requests) {
        this.server = server;
        this.requests = requests;
    }

    /** Runs what {@code ambit rollups} prints, as an administrator would. */
    public static void refresh(Path model, Connection administrator) throws SQLException {
        String script =
                Engines.rollupScript(ModelLoader.load(model, Map.of())).sql().replaceAll("(?m)^--.*", "");
        try (administrator;
                Statement statement = administrator.createStatement()) {
            for (String sql :
                    Splitter.on(";\n").trimResults().omitEmptyStrings().split(script)) {
                statement.execute(sql);
            }
        }
    }

    @BeforeAll
    void open() throws IOException, SQLException {
        ObjectNode model = GovernedDatabase.parseModel(
                Resources.toString(Resources.getResource(MetricSuite.class, "market.json"), UTF_8));
        PlainMetric.ALL.forEach(
                (name, metric) -> model.withObject("/metrics").set(name, ModelDraft.parse(metric.json())));
        new ObjectMapper().readerForUpdating(model).readValue(ModelDraft.parse(ADDITIONS));
        database = new GovernedDatabase(
                server,
                new Market(7).script() + "INSERT INTO sale VALUES (900, 1, 3, 'C1', 5, 4, DATE '2024-02-29');\n",
                model);
        ModelDraft.of(database.model())
                .with(
                        "metrics.mean",
                        "{table: 'sale', time: 'sold_on', expression: 'round(avg(amount), 2)', filter: 'units > 1'}")
                .with("metrics.talk", "{table: 'visit', time: 'seen_at', expression: 'sum(minutes)'}")
                .with("tables.visit.relationships", "[{column: 'client_id', table: 'client', key: 'id'}]")
                .with("tables.sale.columns", "{amount: {mask: 'null', clearFor: ['admin', 'staff', 'audit']}}")
                .with("tables.sale.rows.userColumn", "'client_id'")
                .withText("tables.sale.rows.where", "coalesce(channel, '') <> 'c9'")
                .writeTo(database.model());
        refresh(database.model(), server.connect(database.name()));
        with = Ambit.open(database.model());
        without = ModelDraft.of(database.model()).with("rollups", null).open();
    }

    @AfterAll
    void close() {
        with.close();
        without.close();
        database.close();
    }

    @Test
    void aRandomRequestHasTheSameRowsWithAndWithoutRollups() {
        Random random = new Random(Long.getLong("rollups.seed", 1));
        int fromRollups = 0;
        for (int i = 0; i < requests; i++) {
            String user = USERS.get(i % USERS.size());
            MetricQuery query = request(random);
            Result result = with.queryMetrics(user, query);
            fromRollups += isFromRollup(result) ? 1 : 0;
            assertThat(folded(rows(result)))
                    .as(user + ": " + result.sql())
                    .isEqualTo(folded(rows(without.queryMetrics(user, query))));
        }
        assertThat(fromRollups).as("answers from rollups").isBetween(requests / 6, requests * 9 / 10);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        true  | SELECT MEASURE(revenue), MEASURE(sales), MEASURE(mean), MEASURE(largest), MEASURE(odd_units) FROM sale
        true  | SELECT MEASURE(sales), MEASURE(mean) FROM sale WHERE channel = 'none'
        true  | SELECT EXTRACT(YEAR FROM sold_on), MEASURE(revenue) FILTER (WHERE client_id > 2) FROM sale s GROUP BY 1 ORDER BY 1
        true  | SELECT MEASURE(largest) FROM sale WHERE sold_on BETWEEN DATE '2024-02-01' AND DATE '2024-04-30'
        true  | SELECT c.initial, MEASURE(mean) FROM client c JOIN sale s ON s.client_id = c.id GROUP BY 1 ORDER BY 1
        true  | SELECT MEASURE(sales) FROM sale WHERE ASCII_OF_CHANNEL = 67
        true  | SELECT MEASURE(sales) FROM sale WHERE 10 / (dept_id - 2) < 0
        true  | SELECT MEASURE(talk) FROM visit WHERE seen_at >= DATE '2024-03-01'
        false | SELECT MEASURE(talk) FROM visit WHERE seen_at <= DATE '2024-03-31'
        false | SELECT MEASURE(largest) FROM sale WHERE sold_on >= DATE '2024-02-15'
        false | SELECT MEASURE(largest) FROM sale WHERE sold_on <= DATE '2024-02-01'
        false | SELECT MEASURE(sales) FROM sale WHERE units > 1
        false | SELECT MEASURE(sales), sum(client_id) FROM sale
        false | SELECT MEASURE(buyers) FROM sale
        false | SELECT count(*) FROM sale
        false | SELECT MEASURE(sales) FROM client c LEFT JOIN sale s ON s.client_id = c.id
        false | SELECT MEASURE(sales) FROM sale s JOIN balance b ON b.client_id = s.client_id
        """)
    void aRollupAnswersJustWhatItCanAnswerExactly(boolean expected, String written) {
        String sql = written.replace("ASCII_OF_CHANNEL", codeOfFirstLetter("channel"));

        Result result = with.query("member", sql);

        assertThat(isFromRollup(result))
                .as(with.explain("member", sql).rollups().toString())
                .isEqualTo(expected);
        assertThat(rows(result)).isEqualTo(rows(without, "member", sql));
    }

    @Test
    void thePolicyHoldsOnARollupAndAMaskSendsTheQueryToTheBaseTable() {
        String revenue = "SELECT MEASURE(revenue) FROM sale";

        assertThat(with.explain("member", revenue).sentSql()).contains("ambit_rollup_");
        assertThat(rows(with, "member", revenue)).isNotEqualTo(rows(with, "root", revenue));
        assertThat(rows(with, "blind", revenue)).containsExactly("null");
        assertThat(with.explain("blind", revenue).rollups())
                .contains("monthly is not used: a column that its metrics read is masked or hidden for the caller");
        assertRefused("42P01", "does not exist", () -> with.query("root", "SELECT * FROM ambit_rollup_monthly"));
    }

    protected String codeOfFirstLetter(String text) {
        return "ascii(" + text + ")";
    }

    private static boolean isFromRollup(Result result) {
        return result.notices().stream().anyMatch(notice -> notice.contains("from the rollup"));
    }

    /** Where 'C1' equals 'c1', either may stand for their group. */
    private static List<String> folded(List<String> rows) {
        return Lists.transform(rows, Ascii::toLowerCase);
    }

    private static MetricQuery request(Random random) {
        String[] metrics = Stream.generate(() -> pick(random, METRICS))
                .limit(1 + random.nextInt(2))
                .toArray(String[]::new);
        boolean onlySales = !List.of(metrics).contains("talk");
        boolean needsGrain = Stream.of(metrics).anyMatch(name -> name.matches("growth|revenue_year"));
        List<String> dimensions =
                List.of("client.tier", "region.name", "client.initial", "sale.channel", "sale.is_large", "item.kind");
        List<String> filters =
                List.of("client.tier = 'g1'", "region.name IS NULL", "sale.channel <> 'c1'", "sale.units > 2");
        MetricQuery query = MetricQuery.of(metrics)
                .timeGrain(pick(
                        random,
                        Arrays.asList(
                                needsGrain ? "month" : null, "day", "week", "month", "month", "quarter", "year")));
        query = random.nextBoolean()
                ? query
                : query.dimensions(pick(random, dimensions.subList(0, onlySales ? dimensions.size() : 3)));
        query = random.nextInt(3) > 0
                ? query
                : query.filters(pick(random, filters.subList(0, onlySales ? filters.size() : 2)));
        LocalDate from = LocalDate.of(2024, 1 + random.nextInt(12), random.nextInt(4) > 0 ? 1 : 1 + random.nextInt(28));
        return random.nextBoolean() ? query : query.timeRange(from, from.plusMonths(1 + random.nextInt(9)));
    }

    private static <T> T pick(Random random, List<T> all) {
        return all.get(random.nextInt(all.size()));
    }
}
