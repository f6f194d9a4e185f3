package dev.ambit.benchmarks;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The driver's own cost, for each query and for each row, beside pgJDBC. */
final class Reads {
    private static final String LOOKUP = "SELECT id, status, amount, order_date FROM orders WHERE id = ?";
    static final String MILLION =
            "SELECT id, order_id, product_id, quantity, unit_price FROM order_items LIMIT 1000000";
    private static final int LOOKUPS_PER_ROUND = 1000;
    static final int FETCH_SIZE = 1000;

    private Reads() {}

    static List<Figure> lookup(Arena arena) throws SQLException {
        try (Connection ambit = arena.ambit("clerk");
                Connection direct = arena.direct();
                PreparedStatement governed = ambit.prepareStatement(LOOKUP);
                PreparedStatement plain = direct.prepareStatement(LOOKUP + " AND user_id = 4")) {
            List<Long> ids = visibleIds(ambit);
            Race.Side[] sides = {lookUp(governed, ids), lookUp(plain, ids)};
            Race.medians(30, sides);
            double[] millis = Race.medians(41, sides);
            Race.requireSameRows("lookup", sides);
            System.err.printf(
                    Locale.ROOT,
                    "lookup: Ambit %.1f µs, pgJDBC %.1f%n",
                    millis[0] * 1000 / LOOKUPS_PER_ROUND,
                    millis[1] * 1000 / LOOKUPS_PER_ROUND);
            return List.of(new Figure("A repeated lookup by key, audit on", "pgJDBC", millis[0] / millis[1], 1.5));
        }
    }

    static List<Figure> stream(Arena arena) throws SQLException {
        try (Connection ambit = arena.ambit("admin");
                Connection direct = arena.direct()) {
            direct.setAutoCommit(false);
            // Each run has a text of its own, so that Ambit learns nothing from the one before.
            Race.Side governed = reader ->
                    Race.query(ambit, MILLION + " -- " + System.nanoTime()).run(reader);
            Race.Side plain = reader -> {
                try (Statement statement = direct.createStatement()) {
                    statement.setFetchSize(FETCH_SIZE);
                    reader.read(statement.executeQuery(MILLION));
                }
            };
            double[] millis = Race.medians(11, governed, plain);
            Race.requireSameRows("stream", governed, plain);
            System.err.printf(Locale.ROOT, "stream: Ambit %.0f ms, pgJDBC %.0f%n", millis[0], millis[1]);
            return List.of(new Figure("Reading a million rows", "pgJDBC with a cursor", millis[0] / millis[1], 1.3));
        }
    }

    private static List<Long> visibleIds(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement();
                ResultSet rows =
                        statement.executeQuery("SELECT id FROM orders ORDER BY id LIMIT " + LOOKUPS_PER_ROUND)) {
            List<Long> ids = new ArrayList<>();
            while (rows.next()) {
                ids.add(rows.getLong(1));
            }
            return ids;
        }
    }

    private static Race.Side lookUp(PreparedStatement statement, List<Long> ids) {
        return reader -> {
            for (long id : ids) {
                statement.setLong(1, id);
                reader.read(statement.executeQuery());
            }
        };
    }
}
