package dev.ambit.trino.connect;

import io.trino.jdbc.TrinoConnection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Turns off the planner's rules that can give a wrong answer. Trino chooses them by its statistics, which count hidden rows too, so the
 * mistake would tell of those rows.
 */
final class PlannerSettings {
    private static final Map<String, String> WANTED = Map.of(
            // Over a cross join with no rows on one side, it makes groups whose count is 0.
            "push_partial_aggregation_through_join",
            "false",
            // One of the other strategies loses the group of NULL.
            "distinct_aggregations_strategy",
            "mark_distinct");

    /** Those that this server has. An older one has neither the rule nor its setting, and refuses a name that it does not know. */
    private volatile @Nullable Map<String, String> known;

    void applyTo(TrinoConnection connection) throws SQLException {
        Map<String, String> settings = known;
        if (settings == null) {
            settings = read(connection);
            known = settings;
        }
        settings.forEach(connection::setSessionProperty);
    }

    private static Map<String, String> read(TrinoConnection connection) throws SQLException {
        Map<String, String> settings = new HashMap<>();
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery("SHOW SESSION")) {
            while (rows.next()) {
                String name = rows.getString(1);
                if (WANTED.containsKey(name)) {
                    settings.put(name, WANTED.get(name));
                }
            }
        }
        return settings;
    }
}
