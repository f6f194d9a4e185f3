package dev.ambit.benchmarks;

import com.google.common.math.Quantiles;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;

/** Times sides in turns, so that a change in the machine's load falls on all alike. */
final class Race {
    /** Does the work once, and gives the number of rows that it read. */
    interface Side {
        long run() throws SQLException;
    }

    private Race() {}

    /** Each side's median time in milliseconds. Throws if the sides read different numbers of rows. */
    static double[] medians(int rounds, Side... sides) throws SQLException {
        double[][] millis = new double[sides.length][rounds];
        for (int round = 0; round < rounds; round++) {
            Set<Long> rows = new HashSet<>();
            for (int turn = 0; turn < sides.length; turn++) {
                int side = (round + turn) % sides.length;
                long start = System.nanoTime();
                rows.add(sides[side].run());
                millis[side][round] = (System.nanoTime() - start) / 1e6;
            }
            if (rows.size() > 1) {
                throw new IllegalStateException("the sides disagree on the number of rows: " + rows);
            }
        }
        return Arrays.stream(millis)
                .mapToDouble(times -> Quantiles.median().compute(times))
                .toArray();
    }

    /** Ambit's median time over the peer's, after rounds that only warm both up. */
    static double ratio(String name, int warmUp, int rounds, Side ambit, Side peer) throws SQLException {
        medians(warmUp, ambit, peer);
        double[] millis = medians(rounds, ambit, peer);
        System.err.printf(Locale.ROOT, "%s: Ambit %.3f ms, the peer %.3f%n", name, millis[0], millis[1]);
        return millis[0] / millis[1];
    }

    /** Reads every cell as text. */
    static long drain(ResultSet rows) throws SQLException {
        try (rows) {
            int width = rows.getMetaData().getColumnCount();
            long count = 0;
            while (rows.next()) {
                for (int column = 1; column <= width; column++) {
                    rows.getString(column);
                }
                count++;
            }
            return count;
        }
    }

    static Side query(Connection connection, String sql) {
        return () -> {
            try (Statement statement = connection.createStatement()) {
                return drain(statement.executeQuery(sql));
            }
        };
    }
}
