package dev.ambit.internal.source;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableMap;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.postgres.Quoting;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** What a client of PostgreSQL's protocol must be told of the source's sessions. Thread-safe. */
public final class SourceSettings {
    private static final String REPORTED = """
            SELECT name, current_setting(name)
            FROM unnest(ARRAY['server_version', 'DateStyle', 'IntervalStyle', 'TimeZone']) name""";
    private static final Pattern ZONE = Pattern.compile("[A-Za-z0-9_/+:<>.-]{1,64}");
    private static final Set<String> REGIONS = ZoneId.getAvailableZoneIds();
    private static final int MOST_ZONES = 1000;

    private final Connections connections;
    private final Supplier<Map<String, String>> usual = Suppliers.memoize(this::readUsual);
    private final Map<String, String> zones = Caffeine.newBuilder()
            .maximumSize(MOST_ZONES)
            .executor(Runnable::run)
            .<String, String>build()
            .asMap();

    public SourceSettings(Connections connections) {
        this.connections = connections;
    }

    /** Its version, and how it writes dates and times unless a query asks for another zone. */
    public Map<String, String> usual() {
        return usual.get();
    }

    /** The source's own spelling of a time zone, if it knows that zone. */
    public Optional<String> timeZone(String name) {
        if (!ZONE.matcher(name).matches() || zones.containsKey(name)) {
            return Optional.ofNullable(zones.get(name));
        }
        try (Lease lease = connections.lease(null);
                PreparedStatement statement = lease.prepare("SELECT pg_catalog.set_config('TimeZone', ?, true)")) {
            statement.setString(1, name);
            try (ResultSet row = statement.executeQuery()) {
                row.next();
                zones.put(name, row.getString(1));
                return Optional.of(row.getString(1));
            }
        } catch (SQLException e) {
            if (SqlState.BAD_ARGUMENT.equals(e.getSQLState())) {
                return Optional.empty();
            }
            throw SourceErrors.unavailable("the source", e);
        }
    }

    /** For a query whose policy reads the zone. Another name for the same zone will do. */
    public void requireUsualZone(String zone) {
        String own = requireNonNull(usual().get("TimeZone"));
        boolean isSame = zone.equals(own)
                || (REGIONS.containsAll(List.of(zone, own))
                        && ZoneId.of(zone).getRules().equals(ZoneId.of(own).getRules()));
        if (!isSame) {
            throw new AmbitException(
                            SqlState.FORBIDDEN,
                            "a policy on this query's tables works with times, so it runs only in the server's time zone")
                    .withHint("Run SET TIME ZONE " + Quoting.string(own) + " first.");
        }
    }

    private Map<String, String> readUsual() {
        // The driver's own record of them is not enough: through a pooler, it may be of another session.
        try (Lease lease = connections.lease(null);
                PreparedStatement statement = lease.prepare(REPORTED);
                ResultSet rows = statement.executeQuery()) {
            ImmutableMap.Builder<String, String> settings = ImmutableMap.builder();
            while (rows.next()) {
                settings.put(rows.getString(1), rows.getString(2));
            }
            return settings.buildOrThrow();
        } catch (SQLException e) {
            throw SourceErrors.unavailable("the source", e);
        }
    }
}
