package dev.ambit.benchmarks;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** Many clients that ask at once. A round of it is one side of a {@link Race}. */
final class Throughput implements AutoCloseable {
    static final int CLIENTS = 32;
    private static final int QUERIES_EACH = 100;

    private final List<Connection> connections = new ArrayList<>();
    private final ExecutorService threads = Executors.newFixedThreadPool(CLIENTS);

    Throughput(Callable<Connection> connect) throws Exception {
        while (connections.size() < CLIENTS) {
            connections.add(connect.call());
        }
    }

    /** A reader is for one thread, so it gets one more answer from each client when the round is over. */
    Race.Side asking(String sql) {
        List<Callable<Integer>> clients = connections.stream()
                .<Callable<Integer>>map(connection -> () -> {
                    for (int i = 0; i < QUERIES_EACH; i++) {
                        Race.query(connection, sql).run(Race::drain);
                    }
                    return QUERIES_EACH;
                })
                .toList();
        return reader -> {
            try {
                for (Future<Integer> client : threads.invokeAll(clients)) {
                    client.get();
                }
            } catch (ExecutionException | InterruptedException e) {
                throw new SQLException("a client failed", e);
            }
            for (Connection connection : connections) {
                Race.query(connection, sql).run(reader);
            }
        };
    }

    @Override
    public void close() throws SQLException {
        threads.shutdown();
        for (Connection connection : connections) {
            connection.close();
        }
    }
}
