package dev.ambit.benchmarks;

import dev.ambit.demo.PgBouncer;
import dev.ambit.demo.Shop;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.Callable;

/** pgJDBC through the gateway, beside pgJDBC straight to PostgreSQL with the filter written by hand. */
final class PostgresReads {
    private static final String PEER = "pgJDBC, filtered by hand";

    /** As many as Ambit's pool has by default. */
    private static final int SESSIONS = 10;

    private PostgresReads() {}

    static List<Figure> measure(Arena arena) throws Exception {
        int port = ServerProcess.freePort();
        try (ServerProcess server = ServerProcess.ambit(arena, "--pg-port", Integer.toString(port));
                Connection manager = connect(server, port, "manager");
                Connection admin = connect(server, port, "admin");
                Connection direct = arena.direct()) {
            String byHand = AvaticaReads.SMALL.replace("WHERE", "WHERE dept_id" + Arena.EAST + " AND");
            double small = Race.ratio(
                    "small", 30_000, 5000, Race.query(manager, AvaticaReads.SMALL), Race.query(direct, byHand));
            double prepared = Race.ratio(
                    "prepared", 30_000, 5000, prepared(manager, AvaticaReads.SMALL), prepared(direct, byHand));
            double million = Race.ratio("million", 2, 9, streamed(admin), streamed(direct));
            return List.of(
                    new Figure("A small query over PostgreSQL's protocol", PEER, small, 2.5),
                    new Figure("The same as a prepared statement", PEER, prepared, 2),
                    new Figure("A million rows over PostgreSQL's protocol", "pgJDBC with a cursor", million, 1.4),
                    new Figure(
                            "Small queries from " + Throughput.CLIENTS + " clients at once",
                            "PgBouncer, filtered by hand",
                            together(arena, () -> connect(server, port, "manager"), byHand),
                            2));
        }
    }

    private static double together(Arena arena, Callable<Connection> gateway, String byHand) throws Exception {
        try (PgBouncer pooler = PgBouncer.start(arena.postgres(), SESSIONS);
                Throughput ambit = new Throughput(gateway);
                Throughput peer =
                        new Throughput(() -> DriverManager.getConnection(pooler.url(Shop.DATABASE), Shop.ROLE, ""))) {
            return Race.ratio("together", 3, 9, ambit.asking(AvaticaReads.SMALL), peer.asking(byHand));
        }
    }

    private static Race.Side prepared(Connection connection, String sql) {
        return reader -> {
            try (PreparedStatement statement = connection.prepareStatement(sql)) {
                reader.read(statement.executeQuery());
            }
        };
    }

    private static Race.Side streamed(Connection connection) throws SQLException {
        connection.setAutoCommit(false);
        return reader -> {
            try (Statement statement = connection.createStatement()) {
                statement.setFetchSize(Reads.FETCH_SIZE);
                reader.read(statement.executeQuery(Reads.MILLION));
            } finally {
                connection.rollback();
            }
        };
    }

    private static Connection connect(ServerProcess server, int port, String user) throws SQLException {
        return DriverManager.getConnection(
                "jdbc:postgresql://" + server.url().getHost() + ":" + port + "/shop", user, Arena.PASSWORD);
    }
}
