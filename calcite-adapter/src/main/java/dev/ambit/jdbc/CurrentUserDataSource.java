package dev.ambit.jdbc;

import dev.ambit.core.Engine;
import dev.ambit.core.Origin;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import java.io.PrintWriter;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.Optional;
import java.util.function.Supplier;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;

/** Gives each connection to the user whom the host names at that moment. Internal: it may change in any release. */
public final class CurrentUserDataSource implements DataSource {
    private static final Driver DRIVER = new Driver();
    private static final String NO_POOL = "Do not put a pool around Ambit's DataSource: its connections cost nothing.";

    private final Engine engine;
    private final Supplier<Optional<Origin>> currentUser;

    public CurrentUserDataSource(Engine engine, Supplier<Optional<Origin>> currentUser) {
        this.engine = engine;
        this.currentUser = currentUser;
    }

    @Override
    public Connection getConnection() throws SQLException {
        return SqlErrors.call(() -> {
            Origin owner = current();
            engine.queries().admit(owner);
            String key = owner.user().key();
            return DRIVER.connect(() -> engine, Driver.propertiesOf(owner.user().name()), () -> currentIfStill(key));
        });
    }

    @Override
    public Connection getConnection(String username, String password) throws SQLException {
        throw SqlErrors.unsupported("a connection for another than the current user");
    }

    @Override
    public @Nullable PrintWriter getLogWriter() {
        return null;
    }

    @Override
    public void setLogWriter(@Nullable PrintWriter writer) {
        // Ambit logs through SLF4J.
    }

    @Override
    public int getLoginTimeout() {
        return 0;
    }

    @Override
    public void setLoginTimeout(int seconds) {
        // The model's limits bound every wait.
    }

    @Override
    public java.util.logging.Logger getParentLogger() throws SQLFeatureNotSupportedException {
        throw new SQLFeatureNotSupportedException("Ambit logs through SLF4J", SqlState.UNSUPPORTED);
    }

    @Override
    public boolean isWrapperFor(Class<?> type) {
        return type.isInstance(this);
    }

    @Override
    public <T> T unwrap(Class<T> type) throws SQLException {
        if (!isWrapperFor(type)) {
            throw SqlErrors.unsupported("unwrapping to " + type.getName());
        }
        return type.cast(this);
    }

    /** A pool, or a field that outlives its request, would hand one user's connection to the next. */
    private Origin currentIfStill(String ownerKey) {
        Origin now = current();
        if (!now.user().key().equals(ownerKey)) {
            throw new AmbitException(SqlState.UNKNOWN_CALLER, "the connection was opened for another user")
                    .withHint(NO_POOL);
        }
        return now;
    }

    private Origin current() {
        Optional<Origin> now;
        try {
            now = currentUser.get();
        } catch (RuntimeException e) {
            throw new AmbitException(SqlState.UNKNOWN_CALLER, "the host could not name the current user", e);
        }
        return now.orElseThrow(() -> new AmbitException(SqlState.UNKNOWN_CALLER, "there is no current user")
                .withHint("Get and use a connection on a thread that serves a signed-in user. " + NO_POOL));
    }
}
