package dev.ambit.mysql.connect;

import com.google.common.collect.ImmutableMap;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The warnings of a connection's last statement. None is passed on, since they quote values. Only their numbers are read.
 *
 * @param areAll false if there were more than the server keeps
 */
record Warnings(Set<Integer> codes, boolean areAll) {
    /** The most that a server counts. MariaDB can be told to keep them all; on MySQL that takes a privilege. */
    static final int MOST = 65_535;

    /** These say that a result is not whole. */
    private static final Map<Integer, String> CUTS = ImmutableMap.of(
            1260,
            "a concatenation is longer than the server allows",
            1301,
            "a value is longer than the server's max_allowed_packet",
            1931,
            "a recursive query did not end within the server's max_recursive_iterations");

    private static final int TRUNCATED_VALUE = 1292;

    static Warnings of(org.mariadb.jdbc.Connection connection) throws SQLException {
        int count = connection.getContext().getWarning();
        List<Integer> kept = new ArrayList<>();
        if (count > 0) {
            try (Statement statement = connection.createStatement();
                    ResultSet rows = statement.executeQuery("SHOW WARNINGS")) {
                while (rows.next()) {
                    kept.add(rows.getInt("Code"));
                }
            }
        }
        return new Warnings(Set.copyOf(kept), kept.size() >= count && count < MOST);
    }

    /** Why the result may not be whole. */
    Optional<String> cut() {
        return CUTS.entrySet().stream()
                .filter(cut -> codes.contains(cut.getKey()))
                .map(Map.Entry::getValue)
                .findFirst()
                .or(
                        () -> areAll
                                ? Optional.empty()
                                : Optional.of(
                                        "the query caused more warnings than the server's max_error_count, so it may have been cut short unnoticed; avoid them, as with x / NULLIF(y, 0)"));
    }

    boolean mayTellOfMisfit() {
        return codes.contains(TRUNCATED_VALUE) || !areAll;
    }
}
