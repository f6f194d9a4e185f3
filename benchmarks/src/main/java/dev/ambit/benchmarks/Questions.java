package dev.ambit.benchmarks;

import com.google.common.primitives.Ints;
import dev.ambit.demo.Question;
import dev.ambit.demo.Shop;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** Whole queries through the driver, beside filters written by hand and PostgreSQL's row security. */
final class Questions {
    private record Timing(String name, double ambit, double byHand, double rowSecurity) {}

    private static final double SHORTEST_MILLIS = 5;
    private static final int LONGEST_SECONDS = 5;

    /** A short query gets more rounds, which also takes it past the point where its statement is kept prepared. */
    private static final double MILLIS_PER_SIDE = 400;

    private static final int FEWEST_ROUNDS = 3;
    private static final int MOST_ROUNDS = 300;
    private static final String BY_HAND = "Filters and masks by hand";

    private Questions() {}

    static List<Figure> ofTheShop(Arena arena) throws SQLException {
        return ofTheShop(arena, Shop.questions());
    }

    static List<Figure> ofTheShop(Arena arena, List<Question> questions) throws SQLException {
        List<Timing> timings = time(arena, questions, SHORTEST_MILLIS);
        String measure = timings.size() + " runs of the shop's questions, ";
        return List.of(
                new Figure(measure + "geometric mean", BY_HAND, geometricMean(timings, Timing::byHand), 1.05),
                new Figure(measure + "the worst", BY_HAND, worst(timings.stream()), 2),
                new Figure(measure + "geometric mean", "Row security", geometricMean(timings, Timing::rowSecurity), 1));
    }

    static List<Figure> ofACompany(Arena company) throws SQLException {
        List<Timing> timings = time(company, Shop.questions(), SHORTEST_MILLIS);
        return List.of(new Figure(
                timings.size() + " runs under `always` with `also`, geometric mean",
                BY_HAND,
                geometricMean(timings, Timing::byHand),
                1.1));
    }

    static List<Figure> slowShapes(Arena arena) throws SQLException, IOException {
        List<Figure> figures = new ArrayList<>();
        for (Question shape : Question.parseAll(Arena.resource("shapes.sql"))) {
            figures.add(new Figure(shape.words(), BY_HAND, worst(time(arena, List.of(shape), 0).stream()), 3));
        }
        return figures;
    }

    private static List<Timing> time(Arena arena, List<Question> questions, double shortest) throws SQLException {
        List<Timing> timings = new ArrayList<>();
        for (String user : Arena.USERS) {
            try (Connection ambit = arena.ambit(user);
                    Connection byHand = limited(arena.byHand(user));
                    Connection rowSecurity = limited(arena.rowSecurity(user))) {
                for (Question question : questions) {
                    // The peers find their views by the search path.
                    String sql = question.sql().replaceAll("\"?public\"?\\.", "");
                    time(
                                    user + " " + question.id(),
                                    shortest,
                                    Race.query(ambit, sql),
                                    Race.query(byHand, sql),
                                    Race.query(rowSecurity, sql))
                            .ifPresent(timings::add);
                }
            }
        }
        return timings;
    }

    private static Optional<Timing> time(
            String name, double shortest, Race.Side ambit, Race.Side byHand, Race.Side rowSecurity)
            throws SQLException {
        double[] first;
        try {
            first = Race.medians(1, byHand, rowSecurity);
        } catch (SQLException e) {
            System.err.println(name + ": left out, since a peer failed: " + e.getSQLState());
            return Optional.empty();
        }
        if (first[0] < shortest) {
            return Optional.empty();
        }
        Race.requireSameRows(name, ambit, byHand, rowSecurity);
        int rounds = Ints.constrainToRange((int) (MILLIS_PER_SIDE / first[0]), FEWEST_ROUNDS, MOST_ROUNDS);
        double[] millis = Race.medians(rounds, ambit, byHand, rowSecurity);
        System.err.printf(
                Locale.ROOT,
                "%s: %.2f times; Ambit %.1f ms, by hand %.1f, row security %.1f%n",
                name,
                millis[0] / millis[1],
                millis[0],
                millis[1],
                millis[2]);
        return Optional.of(new Timing(name, millis[0], millis[1], millis[2]))
                .filter(timing -> timing.byHand() >= shortest);
    }

    private static Connection limited(Connection peer) throws SQLException {
        try (Statement statement = peer.createStatement()) {
            statement.execute("SET statement_timeout = '" + LONGEST_SECONDS + "s'");
        }
        return peer;
    }

    private static double geometricMean(List<Timing> timings, ToDoubleFunction<Timing> peer) {
        return Math.exp(timings.stream()
                .mapToDouble(timing -> Math.log(timing.ambit() / peer.applyAsDouble(timing)))
                .average()
                .orElseThrow());
    }

    private static double worst(Stream<Timing> timings) {
        return timings.mapToDouble(timing -> timing.ambit() / timing.byHand())
                .max()
                .orElseThrow();
    }
}
