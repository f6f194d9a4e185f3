package dev.ambit.benchmarks;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import com.google.common.primitives.Ints;
import dev.ambit.demo.Question;
import dev.ambit.demo.Shop;
import dev.ambit.demo.mysql.Mysql;
import dev.ambit.demo.mysql.MysqlShop;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Whole queries through the driver, beside filters written by hand and PostgreSQL's row security. */
final class Questions {
    private enum Peer {
        BY_HAND("Filters and masks by hand"),
        ROW_SECURITY("Row security");

        private final String label;

        Peer(String label) {
            this.label = label;
        }
    }

    /** A side's way into the database, for each user. */
    private interface Way {
        Connection open(String user) throws SQLException;
    }

    /** Ambit's time for one question over each peer's. */
    private record Timing(Map<Peer, Double> ratios) {
        double beside(Peer peer) {
            return requireNonNull(ratios.get(peer));
        }
    }

    private static final double SHORTEST_MILLIS = 5;
    private static final int LONGEST_SECONDS = 5;

    /** A short query gets more rounds, which also takes it past the point where its statement is kept prepared. */
    private static final double MILLIS_PER_SIDE = 400;

    private static final int FEWEST_ROUNDS = 3;
    private static final int MOST_ROUNDS = 300;

    private Questions() {}

    static List<Figure> ofTheShop(Arena arena) throws SQLException {
        return ofTheShop(arena, Shop.questions());
    }

    static List<Figure> ofTheShop(Arena arena, List<Question> questions) throws SQLException {
        return besideBothPeers(arena, "the shop's questions", questions, 1.05);
    }

    /** Questions that nothing was tuned on. */
    static List<Figure> keptAside(Arena arena) throws SQLException, IOException {
        return besideBothPeers(arena, "the questions kept aside", Question.parseAll(Arena.resource("aside.sql")), 1.02);
    }

    /** Any questions on the shop, in the form of {@code shapes.sql}. */
    static List<Figure> inFile(Arena arena, Path file) throws SQLException, IOException {
        return besideBothPeers(arena, file.toString(), Question.parseAll(Files.readString(file)), 1.02);
    }

    private static List<Figure> besideBothPeers(Arena arena, String name, List<Question> questions, double target)
            throws SQLException {
        List<Timing> timings = time(arena, questions, SHORTEST_MILLIS, List.of(Peer.values()));
        String measure = timings.size() + " runs of " + name + ", ";
        return List.of(
                geometricMean(measure, timings, Peer.BY_HAND, target),
                worst(measure + "the worst", timings, 2),
                geometricMean(measure, timings, Peer.ROW_SECURITY, 1));
    }

    static List<Figure> ofACompany(Arena company) throws SQLException {
        List<Timing> timings = time(company, Shop.questions(), SHORTEST_MILLIS, List.of(Peer.BY_HAND));
        return List.of(
                geometricMean(timings.size() + " runs under `always` with `also`, ", timings, Peer.BY_HAND, 1.1));
    }

    /** On the server that {@link Mysql} chooses, which has no row security. */
    static List<Figure> onMysql(int scale) throws SQLException, IOException {
        MysqlShop shop = new MysqlShop(scale);
        Path model = Arena.audited(Files.readString(shop.model()), Files.createTempDirectory("ambit-audit"));
        List<Timing> timings = time(
                user -> DriverManager.getConnection("jdbc:ambit:" + model, user, ""),
                Map.of(Peer.BY_HAND, shop::byHand),
                MysqlShop.questions(),
                SHORTEST_MILLIS);
        String measure = timings.size() + " runs on " + (Mysql.shared().isMariaDb() ? "MariaDB" : "MySQL") + ", ";
        return List.of(geometricMean(measure, timings, Peer.BY_HAND, 1.15), worst(measure + "the worst", timings, 3));
    }

    static List<Figure> slowShapes(Arena arena) throws SQLException, IOException {
        List<Figure> figures = new ArrayList<>();
        for (Question shape : Question.parseAll(Arena.resource("shapes.sql"))) {
            figures.add(worst(shape.words(), time(arena, List.of(shape), 0, List.of(Peer.BY_HAND)), 3));
        }
        return figures;
    }

    private static List<Timing> time(Arena arena, List<Question> questions, double shortest, List<Peer> peers)
            throws SQLException {
        return time(
                arena::ambit,
                Maps.toMap(peers, peer -> peer == Peer.BY_HAND ? arena::byHand : arena::rowSecurity),
                questions,
                shortest);
    }

    /** The first peer's time decides whether a question is long enough to count. */
    private static List<Timing> time(Way throughAmbit, Map<Peer, Way> peers, List<Question> questions, double shortest)
            throws SQLException {
        List<Timing> timings = new ArrayList<>();
        for (String user : Arena.USERS) {
            Map<Peer, Connection> connections = new EnumMap<>(Peer.class);
            try (Connection ambit = throughAmbit.open(user)) {
                for (Map.Entry<Peer, Way> peer : peers.entrySet()) {
                    connections.put(peer.getKey(), peer.getValue().open(user));
                }
                for (Question question : questions) {
                    // The peers find their views by the search path.
                    String sql = question.sql().replaceAll("\"?public\"?\\.", "");
                    time(user + " " + question.id(), sql, shortest, ambit, connections)
                            .ifPresent(timings::add);
                }
            } finally {
                for (Connection connection : connections.values()) {
                    connection.close();
                }
            }
        }
        return timings;
    }

    private static Optional<Timing> time(
            String name, String sql, double shortest, Connection ambit, Map<Peer, Connection> peers)
            throws SQLException {
        double first;
        try {
            first = tryOut(sql, peers.values())[0];
        } catch (SQLException e) {
            System.err.println(name + ": left out, since a peer failed: " + e.getSQLState());
            return Optional.empty();
        }
        if (first < shortest) {
            return Optional.empty();
        }
        Race.Side[] sides = Stream.concat(Stream.of(ambit), peers.values().stream())
                .map(connection -> Race.query(connection, sql))
                .toArray(Race.Side[]::new);
        Race.requireSameRows(name, sides);
        int rounds = Ints.constrainToRange((int) (MILLIS_PER_SIDE / first), FEWEST_ROUNDS, MOST_ROUNDS);
        double[] millis = Race.medians(rounds, sides);
        System.err.printf(
                Locale.ROOT,
                "%s: %.2f times; Ambit %.1f ms, by hand %.1f%n",
                name,
                millis[0] / millis[1],
                millis[0],
                millis[1]);
        Map<Peer, Double> ratios = new EnumMap<>(Peer.class);
        int side = 1;
        for (Peer peer : peers.keySet()) {
            ratios.put(peer, millis[0] / millis[side++]);
        }
        return millis[1] < shortest ? Optional.empty() : Optional.of(new Timing(ratios));
    }

    /** Only this first run has a time limit, so that a question that just meets it does not fail in a later round. */
    private static double[] tryOut(String sql, Collection<Connection> peers) throws SQLException {
        return Race.medians(
                1,
                peers.stream()
                        .map(peer -> Race.query(peer, sql, LONGEST_SECONDS))
                        .toArray(Race.Side[]::new));
    }

    private static Figure geometricMean(String measure, List<Timing> timings, Peer peer, double target) {
        double mean = Math.exp(timings.stream()
                .mapToDouble(timing -> Math.log(timing.beside(peer)))
                .average()
                .orElseThrow());
        return new Figure(measure + "geometric mean", peer.label, mean, target);
    }

    private static Figure worst(String measure, List<Timing> timings, double target) {
        double worst = timings.stream()
                .mapToDouble(timing -> timing.beside(Peer.BY_HAND))
                .max()
                .orElseThrow();
        return new Figure(measure, Peer.BY_HAND.label, worst, target);
    }
}
