package dev.ambit.benchmarks;

import static com.google.common.base.Preconditions.checkState;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ambit.demo.trino.Trino;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** TPC-H in Iceberg on a coordinator with two workers, beside the same filters and masks in views. */
final class TpcTimes {
    private static final String SCALE = System.getenv().getOrDefault("TPC_SCALE", "1");
    private static final int WORKERS = 2;
    private static final int ROUNDS = 3;

    private TpcTimes() {}

    static List<Figure> measure() throws IOException, SQLException {
        Map<String, String> queries = TpcSet.H.queries();
        List<Double> ratios = new ArrayList<>();
        try (Trino trino = Trino.withWorkers(WORKERS)) {
            String schema = load(trino);
            try (Connection ambit = TpcSet.H.governed(trino, schema);
                    Connection byHand = trino.connect(TpcSet.H.byHand(trino, schema, false))) {
                for (Map.Entry<String, String> query : queries.entrySet()) {
                    Race.Side[] sides = {Race.query(ambit, query.getValue()), Race.query(byHand, query.getValue())};
                    Race.requireSameRows(query.getKey(), sides);
                    double[] millis = Race.medians(ROUNDS, sides);
                    ratios.add(millis[0] / millis[1]);
                    System.err.printf(
                            Locale.ROOT,
                            "%s: %.2f times; Ambit %.0f ms, by hand %.0f; %s%n",
                            query.getKey(),
                            millis[0] / millis[1],
                            millis[0],
                            millis[1],
                            spread(trino));
                }
            }
        }
        String measure = ratios.size() + " TPC-H queries at scale " + SCALE + " on two workers, ";
        String peer = "Filters and masks by hand";
        return List.of(
                new Figure(
                        measure + "geometric mean",
                        peer,
                        Math.exp(
                                ratios.stream().mapToDouble(Math::log).average().orElseThrow()),
                        1.15),
                new Figure(measure + "the worst", peer, Collections.max(ratios), 2));
    }

    /** In small files, so that each large table has work for both workers. */
    private static String load(Trino trino) throws SQLException {
        System.err.println("Loading TPC-H at scale " + SCALE + "...");
        return trino.create(
                "lake",
                TpcSet.H.tables(trino).stream()
                        .map(table -> "CREATE TABLE %s AS SELECT * FROM tpch.\"sf%s\".%1$s;%n".formatted(table, SCALE))
                        .collect(joining("", "SET SESSION lake.target_max_file_size = '2MB';\n", "")));
    }

    /** The rows that each worker scanned and joined for Ambit's latest query, by Trino's own statistics. Throws unless each did some of both. */
    private static String spread(Trino trino) throws SQLException {
        JsonNode record = trino.recordOfLatest(TpcSet.USER);
        List<String> shares = new ArrayList<>();
        for (String work : List.of("Scan", "LookupJoin")) {
            Map<String, Long> rows = new TreeMap<>();
            for (JsonNode task : record.findParents("taskStatus")) {
                for (JsonNode operator : task.findParents("operatorType")) {
                    if (operator.path("operatorType").asText().contains(work)) {
                        rows.merge(
                                task.at("/taskStatus/nodeId").asText(),
                                operator.path("inputPositions").asLong(),
                                Long::sum);
                    }
                }
            }
            rows.values().removeIf(count -> count == 0);
            checkState(rows.size() == WORKERS, "not every worker took part in each %s: %s", work, rows);
            shares.add(work + " rows " + rows.values());
        }
        return String.join(", ", shares);
    }
}
