package dev.ambit.benchmarks;

import com.google.common.math.Quantiles;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Times sides in turns, so that a change in the machine's load falls on all alike. */
final class Race {
    /** Does the work once, and hands each result to the reader. */
    interface Side {
        void run(Reader reader) throws SQLException;
    }

    /** Reads a result to its end, and closes it. */
    interface Reader {
        void read(ResultSet rows) throws SQLException;
    }

    private Race() {}

    /** Runs each side once, untimed, and throws unless all read the same rows. */
    static void requireSameRows(String name, Side... sides) throws SQLException {
        List<String> digests = new ArrayList<>();
        for (Side side : sides) {
            RowDigest digest = new RowDigest();
            side.run(digest);
            digests.add(digest.summary());
        }
        if (Set.copyOf(digests).size() > 1) {
            throw new IllegalStateException(name + ": the sides read different rows: " + digests);
        }
    }

    /** Each side's median time in milliseconds. */
    static double[] medians(int rounds, Side... sides) throws SQLException {
        double[][] millis = new double[sides.length][rounds];
        for (int round = 0; round < rounds; round++) {
            for (int turn = 0; turn < sides.length; turn++) {
                int side = (round + turn) % sides.length;
                long start = System.nanoTime();
                sides[side].run(Race::drain);
                millis[side][round] = (System.nanoTime() - start) / 1e6;
            }
        }
        return Arrays.stream(millis)
                .mapToDouble(times -> Quantiles.median().compute(times))
                .toArray();
    }

    /** Ambit's median time over the peer's, after rounds that only warm both up. Their rows must agree. */
    static double ratio(String name, int warmUp, int rounds, Side ambit, Side peer) throws SQLException {
        medians(warmUp, ambit, peer);
        double[] millis = medians(rounds, ambit, peer);
        requireSameRows(name, ambit, peer);
        System.err.printf(Locale.ROOT, "%s: Ambit %.3f ms, the peer %.3f%n", name, millis[0], millis[1]);
        return millis[0] / millis[1];
    }

    /** Reads every cell as text. */
    static void drain(ResultSet rows) throws SQLException {
        try (rows) {
            int width = rows.getMetaData().getColumnCount();
            while (rows.next()) {
                for (int column = 1; column <= width; column++) {
                    rows.getString(column);
                }
            }
        }
    }

    static Side query(Connection connection, String sql) {
        return query(connection, sql, 0);
    }

    /** Fails after so many seconds, or never if that is 0. */
    static Side query(Connection connection, String sql, int seconds) {
        return reader -> {
            try (Statement statement = connection.createStatement()) {
                statement.setQueryTimeout(seconds);
                reader.read(statement.executeQuery(sql));
            }
        };
    }
}
