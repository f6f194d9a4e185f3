package dev.ambit.benchmarks;

import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;

/** Many clients at once. An error, or a row that is not the client's own, ends the run. */
final class Crowd {
    private static final int CLIENTS = 64;
    private static final List<String> USERS = List.of("manager", "analyst", "clerk", "dual");
    private static final String SQL = "SELECT id, user_id FROM orders WHERE id < 3000 ORDER BY id";

    private Crowd() {}

    static List<Figure> measure(Arena arena) throws Exception {
        Map<String, String> expected = new HashMap<>();
        for (String user : USERS) {
            try (Connection embedded = arena.ambit(user)) {
                expected.put(user, rows(embedded));
            }
        }
        try (ServerProcess server = ServerProcess.ambit(arena)) {
            run(server, expected, Duration.ofSeconds(15));
            double before = server.liveMegabytes();
            long queries = run(server, expected, Duration.ofMinutes(1));
            double after = server.liveMegabytes();
            System.err.printf(
                    Locale.ROOT,
                    "crowd: %d queries, no error, no foreign row; %.1f MB live, then %.1f%n",
                    queries,
                    before,
                    after);
            return List.of(new Figure(
                    "Live heap after 64 Avatica clients for a minute", "The same before", after / before, 1.1));
        }
    }

    private static long run(ServerProcess server, Map<String, String> expected, Duration time)
            throws InterruptedException, ExecutionException {
        Instant end = Instant.now().plus(time);
        List<Callable<Long>> clients = IntStream.range(0, CLIENTS)
                .<Callable<Long>>mapToObj(n -> () -> {
                    String user = USERS.get(n % USERS.size());
                    long queries = 0;
                    try (Connection connection =
                            AvaticaReads.connect(server, user, n < CLIENTS / 2 ? "json" : "protobuf")) {
                        for (; Instant.now().isBefore(end); queries++) {
                            if (!rows(connection).equals(expected.get(user))) {
                                throw new IllegalStateException(user + " got other rows than their own");
                            }
                        }
                    }
                    return queries;
                })
                .toList();
        ExecutorService threads = Executors.newFixedThreadPool(CLIENTS);
        try {
            long queries = 0;
            for (Future<Long> client : threads.invokeAll(clients)) {
                queries += client.get();
            }
            return queries;
        } finally {
            threads.shutdown();
        }
    }

    private static String rows(Connection connection) throws SQLException {
        RowDigest digest = new RowDigest();
        Race.query(connection, SQL).run(digest);
        return digest.summary();
    }
}
