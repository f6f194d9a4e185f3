package dev.ambit.trino.connect;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Splitter;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.source.run.ConnectionPool;
import dev.ambit.source.run.HikariPools;
import dev.ambit.source.run.SessionSettings;
import dev.ambit.trino.grammar.Catalogs;
import io.trino.jdbc.TrinoDriver;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How to reach a coordinator as the model's account. The URL's options are the driver's, and so are its ways to sign in. */
public record TrinoAccount(
        String url, @Nullable String username, @Nullable String password) {
    /** The groups are the catalog, the schema and the options. */
    private static final Pattern URL = Pattern.compile("jdbc:trino://[^/?]+/([^/?]+)(?:/([^/?]+))?/?(?:\\?(.*))?");

    /** The driver would take the JVM's time zone, and would send each statement twice. */
    private static final Map<String, String> DEFAULTS =
            Map.of("timezone", "UTC", "source", "ambit", "explicitPrepare", "false");

    public static boolean isUrl(String url) {
        return URL.matcher(url).matches();
    }

    public static Catalogs catalogsOf(String url) {
        return new Catalogs(requireNonNull(part(url, 1)).toLowerCase(Locale.ROOT));
    }

    public static Optional<String> schemaOf(String url) {
        return Optional.ofNullable(part(url, 2))
                .map(schema -> catalogsOf(url).schemaNamed(catalogsOf(url).own() + "." + schema));
    }

    /** A connection of its own, for reading the catalog. */
    public Connection connect() throws SQLException {
        try {
            return requireNonNull(DriverHolder.DRIVER.connect(url, properties()));
        } catch (SQLException | RuntimeException e) {
            // No server has been asked yet. The driver's words name the option, and may quote the URL.
            String cause = String.valueOf(e.getMessage())
                    .replace(url, "source.url")
                    .replaceAll("(?s)(jdbc:)?trino://.*", "source.url");
            throw new AmbitException(
                    SqlState.BAD_MODEL, "source: Trino's driver refuses the URL or the account: " + cause);
        }
    }

    public ConnectionPool pool(SessionSettings session, int size) {
        return new TrinoPool(
                session, HikariPools.open(TrinoDriver.class, url, properties(), session, size), new PlannerSettings());
    }

    /** The driver refuses a property that the URL has too. */
    private Properties properties() {
        Properties properties = new Properties();
        properties.putAll(DEFAULTS);
        Optional.ofNullable(username).ifPresent(name -> properties.setProperty("user", name));
        Optional.ofNullable(password)
                .filter(secret -> !secret.isEmpty())
                .ifPresent(secret -> properties.setProperty("password", secret));
        Splitter.on('&')
                .splitToStream(requireNonNullElse(part(url, 3), ""))
                .map(option -> option.replaceFirst("=.*", ""))
                .filter(DEFAULTS::containsKey)
                .forEach(properties::remove);
        return properties;
    }

    private static @Nullable String part(String url, int group) {
        Matcher parts = URL.matcher(url);
        checkArgument(parts.matches());
        return parts.group(group);
    }

    /** Leaves out the secrets. */
    @Override
    public String toString() {
        return "TrinoAccount " + username;
    }

    /** One driver has one pool of threads and sockets, and is made only if a model names Trino. */
    private static final class DriverHolder {
        static final TrinoDriver DRIVER = new TrinoDriver();
    }
}
