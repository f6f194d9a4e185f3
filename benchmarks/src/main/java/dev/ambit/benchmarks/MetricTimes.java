package dev.ambit.benchmarks;

import dev.ambit.agent.Asker;
import dev.ambit.agent.json.Fields;
import dev.ambit.agent.tools.Tool;
import dev.ambit.core.Origin;
import dev.ambit.core.engine.SharedEngine;
import dev.ambit.demo.Question;
import dev.ambit.semantics.metric.MetricRequest;
import dev.ambit.semantics.metric.MetricWriter;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;

/** Metric requests, each with the writing of its SQL, beside SQL written by hand. */
final class MetricTimes {
    private static final String PAID = "status IN ('paid', 'shipped', 'completed')";
    private static final int ROUNDS = 7;

    private MetricTimes() {}

    static List<Figure> measure(Arena arena) throws SQLException, IOException {
        List<Figure> figures = new ArrayList<>();
        try (SharedEngine engine = SharedEngine.open(arena.model())) {
            for (Question question : Question.parseAll(Arena.resource("metrics.sql"))) {
                MetricRequest request = Tool.metricRequest(Fields.parse(question.words()));
                double worst = 0;
                for (String user : List.of("admin", "manager")) {
                    Asker asker = new Asker(engine, new Origin(user, "benchmark"));
                    try (Connection ambit = arena.ambit(user);
                            Connection peer = user.equals("admin") ? arena.direct() : arena.byHand(user)) {
                        Race.Side asked = reader -> Race.query(
                                        ambit,
                                        MetricWriter.write(asker.model(), request)
                                                .sql())
                                .run(reader);
                        Race.Side byHand = Race.query(peer, question.sql().replace(":paid", PAID));
                        worst = Math.max(worst, Race.ratio(user + " " + question.id(), 1, ROUNDS, asked, byHand));
                    }
                }
                figures.add(new Figure("Metrics: " + question.id().replace('-', ' '), "SQL by hand", worst, 1.2));
            }
        }
        return figures;
    }
}
