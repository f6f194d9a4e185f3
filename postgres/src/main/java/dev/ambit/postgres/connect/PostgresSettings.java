package dev.ambit.postgres.connect;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.base.Suppliers;
import com.google.common.collect.ImmutableMap;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.postgres.grammar.Quoting;
import dev.ambit.postgres.system.BuiltInRows;
import dev.ambit.source.run.ConnectionPool;
import dev.ambit.source.run.Lease;
import dev.ambit.source.run.SourceErrors;
import dev.ambit.source.run.SourceSettings;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Asks PostgreSQL about its sessions, and keeps the answers. */
public final class PostgresSettings implements SourceSettings {
    private static final String REPORTED = """
            SELECT name, current_setting(name)
            FROM unnest(ARRAY['server_version', 'DateStyle', 'IntervalStyle', 'TimeZone', 'bytea_output', 'default_text_search_config',
                              'lc_monetary', 'lc_numeric', 'lc_time', 'xmlbinary', 'xmloption']) name
            UNION ALL
            SELECT unnest(ARRAY['lc_collate', 'lc_ctype']), unnest(ARRAY[datcollate::text, datctype::text])
            FROM pg_database WHERE datname = current_database()""";
    private static final Pattern ZONE = Pattern.compile("[A-Za-z0-9_/+:<>.-]{1,64}");
    private static final Set<String> REGIONS = ZoneId.getAvailableZoneIds();
    private static final int MOST_ZONES = 1000;

    private final ConnectionPool connections;
    private final Supplier<Map<String, String>> usual = Suppliers.memoize(this::readUsual);
    private final Map<String, String> zones = Caffeine.newBuilder()
            .maximumSize(MOST_ZONES)
            .executor(Runnable::run)
            .<String, String>build()
            .asMap();

    private final BuiltInRows builtIn = new BuiltInRows(this::ask);

    PostgresSettings(ConnectionPool connections) {
        this.connections = connections;
    }

    public BuiltInRows builtInRows() {
        return builtIn;
    }

    @Override
    public Map<String, String> usual() {
        return usual.get();
    }

    @Override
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

    @Override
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
        return ask(REPORTED).stream()
                .collect(ImmutableMap.toImmutableMap(
                        row -> requireNonNull(row.get(0)), row -> requireNonNull(row.get(1))));
    }

    private List<List<@Nullable String>> ask(String sql) {
        try (Lease lease = connections.lease(null);
                PreparedStatement statement = lease.prepare(sql);
                ResultSet rows = statement.executeQuery()) {
            Map<String, String> seen = new HashMap<>();
            List<List<@Nullable String>> all = new ArrayList<>();
            int width = rows.getMetaData().getColumnCount();
            while (rows.next()) {
                List<@Nullable String> row = new ArrayList<>(width);
                while (row.size() < width) {
                    String value = rows.getString(row.size() + 1);
                    // Most values repeat.
                    row.add(value == null ? null : seen.computeIfAbsent(value, same -> same));
                }
                all.add(row);
            }
            return all;
        } catch (SQLException e) {
            throw SourceErrors.unavailable("the source", e);
        }
    }
}
