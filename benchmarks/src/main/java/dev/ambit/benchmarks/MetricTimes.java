package dev.ambit.benchmarks;

import com.google.common.collect.LinkedListMultimap;
import com.google.common.collect.Multimap;
import dev.ambit.agent.Asker;
import dev.ambit.agent.json.Fields;
import dev.ambit.agent.tools.Tool;
import dev.ambit.core.Origin;
import dev.ambit.core.engine.Engines;
import dev.ambit.core.engine.SharedEngine;
import dev.ambit.core.model.ModelLoader;
import dev.ambit.demo.Question;
import dev.ambit.demo.Shop;
import dev.ambit.semantics.metric.MetricRequest;
import dev.ambit.semantics.metric.MetricWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** Metric requests, each with the writing of its SQL, beside SQL written by hand. */
final class MetricTimes {
    private static final String PAID = "status IN ('paid', 'shipped', 'completed')";

    /** With fewer, a figure varies between runs by more than its distance from the target. */
    private static final int ROUNDS = 21;

    /** The first request also loads and compiles Ambit's own code, on the cores that the source needs. */
    private static final int FIRST_WARM_UP = 20;

    private static final String ROLLUP = """
            "rollups": {"monthly": {"metrics": ["revenue", "order_count", "average_order_value"], "by": ["channel"], "grain": "month"}},
            """;

    /** Adds nine copies of each order, which is far quicker than to make a shop of that size. They have no items. */
    private static final String TEN_TIMES = """
            CREATE TABLE more_orders AS
              SELECT id + copy * 10000000 AS id, customer_id, buyer_id, dept_id, user_id, status, channel, amount, discount, order_date,
                     created_at, shipped_at, reference
              FROM orders, generate_series(1, 9) copy ORDER BY 1;
            SET session_replication_role = replica;
            INSERT INTO orders TABLE more_orders;
            DROP TABLE more_orders""";

    private MetricTimes() {}

    static List<Figure> measure(Arena arena) throws SQLException, IOException {
        return ratios(arena, "metrics.sql", ROUNDS).asMap().entrySet().stream()
                .map(each -> new Figure(
                        "Metrics: " + each.getKey().replace('-', ' '),
                        "SQL by hand",
                        Collections.max(each.getValue()),
                        1.2))
                .toList();
    }

    /** It leaves the shop with ten times its orders, so it must run last. */
    static List<Figure> fromRollups(Arena arena) throws SQLException, IOException {
        Path model = Files.writeString(
                arena.model().resolveSibling("rollups.json"),
                Files.readString(arena.model()).replace("\"limits\"", ROLLUP + "\"limits\""));
        Arena rolledUp = new Arena(arena.postgres(), model, arena.peers());
        List<Figure> figures = new ArrayList<>(dashboard(rolledUp, "500,000", ROUNDS));
        arena.postgres().execute(Shop.DATABASE, TEN_TIMES);
        arena.postgres().execute(Shop.DATABASE, "VACUUM ANALYZE orders");
        figures.addAll(dashboard(rolledUp, "5 million", 3));
        return figures;
    }

    /** The row security is only there for another benchmark's peer, and rules rollups out. */
    private static List<Figure> dashboard(Arena arena, String orders, int rounds) throws SQLException, IOException {
        arena.postgres().execute(Shop.DATABASE, "ALTER TABLE orders DISABLE ROW LEVEL SECURITY");
        arena.postgres()
                .execute(
                        Shop.DATABASE,
                        Engines.rollupScript(ModelLoader.load(arena.model(), Map.of()))
                                .sql());
        Collection<Double> ratios = ratios(arena, "dashboard.sql", rounds).values();
        String measure = ratios.size() + " dashboard requests from a rollup of " + orders + " orders, ";
        return List.of(
                new Figure(
                        measure + "geometric mean",
                        "SQL by hand",
                        Math.exp(
                                ratios.stream().mapToDouble(Math::log).average().orElseThrow()),
                        0.15),
                new Figure(measure + "the worst", "SQL by hand", Collections.max(ratios), 0.15));
    }

    /** For a user who sees all rows, and one who sees a region's. */
    private static Multimap<String, Double> ratios(Arena arena, String file, int rounds)
            throws SQLException, IOException {
        Multimap<String, Double> ratios = LinkedListMultimap.create();
        String text = Arena.resource(file)
                .replace(":paid", PAID)
                .replace(
                        ":year",
                        LocalDate.now(ZoneId.systemDefault())
                                .minusMonths(6)
                                .withDayOfYear(1)
                                .toString());
        try (SharedEngine engine = SharedEngine.open(arena.model())) {
            for (Question question : Question.parseAll(text)) {
                MetricRequest request = Tool.metricRequest(Fields.parse(question.words()));
                for (String user : List.of("admin", "manager")) {
                    Asker asker = new Asker(engine, new Origin(user, "benchmark"));
                    try (Connection ambit = arena.ambit(user);
                            Connection peer = user.equals("admin") ? arena.direct() : arena.byHand(user)) {
                        Race.Side asked = reader -> Race.query(
                                        ambit,
                                        MetricWriter.write(asker.model(), request)
                                                .sql())
                                .run(reader);
                        ratios.put(
                                question.id(),
                                Race.ratio(
                                        user + " " + question.id(),
                                        ratios.isEmpty() ? FIRST_WARM_UP : 1,
                                        rounds,
                                        asked,
                                        Race.query(peer, question.sql())));
                    }
                }
            }
        }
        return ratios;
    }
}
