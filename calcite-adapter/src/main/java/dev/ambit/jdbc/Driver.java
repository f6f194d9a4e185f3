package dev.ambit.jdbc;

import dev.ambit.core.EngineSource;
import dev.ambit.core.Origin;
import dev.ambit.error.SqlState;
import java.sql.Connection;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.sql.SQLInvalidAuthorizationSpecException;
import java.util.Properties;
import java.util.function.Supplier;
import org.apache.calcite.avatica.AvaticaConnection;
import org.apache.calcite.avatica.AvaticaFactory;
import org.apache.calcite.avatica.DriverVersion;
import org.apache.calcite.avatica.Meta;
import org.apache.calcite.avatica.UnregisteredDriver;
import org.jspecify.annotations.Nullable;

/**
 * The driver for {@code jdbc:ambit:<path to model.json>}.
 *
 * <p>The {@code user} property names the caller, whom the host has already authenticated; a password is ignored.
 * Connections to the same model share one pool, so they are cheap.
 */
public final class Driver extends UnregisteredDriver {
    static final String PREFIX = "jdbc:ambit:";
    private static final String USER = "user";

    static {
        new Driver().register();
    }

    public Driver() {}

    @Override
    public @Nullable Connection connect(String url, @Nullable Properties info) throws SQLException {
        if (!acceptsURL(url)) {
            return null;
        }
        // All that follows the prefix is a path, and no property but the user's name has any effect.
        String user = info == null ? "" : info.getProperty(USER, "");
        if (user.isEmpty()) {
            throw new SQLInvalidAuthorizationSpecException(
                    "the \"user\" property must name the caller", SqlState.UNKNOWN_CALLER);
        }
        return factory.newConnection(this, factory, url, propertiesOf(user));
    }

    /** A connection for a user whom one of Ambit's servers has signed in, and signs in again at each request. Internal: it may change in any release. */
    public Connection connect(EngineSource engines, Supplier<Origin> origin) {
        return connect(engines, new Properties(), origin);
    }

    Connection connect(EngineSource engines, Properties properties, Supplier<Origin> origin) {
        return new AmbitConnection(this, factory, PREFIX, properties, engines, origin);
    }

    static Properties propertiesOf(String user) {
        Properties properties = new Properties();
        properties.setProperty(USER, user);
        return properties;
    }

    @Override
    public DriverPropertyInfo[] getPropertyInfo(String url, @Nullable Properties info) {
        DriverPropertyInfo user = new DriverPropertyInfo(USER, info == null ? null : info.getProperty(USER));
        user.required = true;
        user.description = "The caller, whom the host has already authenticated";
        return new DriverPropertyInfo[] {user};
    }

    @Override
    public Meta createMeta(AvaticaConnection connection) {
        return new AmbitMeta(connection);
    }

    @Override
    protected AvaticaFactory createFactory() {
        return new AmbitFactory();
    }

    @Override
    protected DriverVersion createDriverVersion() {
        return DriverVersion.load(
                Driver.class, "dev/ambit/jdbc/driver.properties", "Ambit", "unknown", "Ambit", "unknown");
    }

    @Override
    protected String getConnectStringPrefix() {
        return PREFIX;
    }
}
