package dev.ambit.postgres.connect;

import static java.util.Objects.requireNonNullElse;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.jspecify.annotations.Nullable;
import org.postgresql.core.BaseConnection;

/**
 * What is at the other end of one connection: PostgreSQL itself, or a pooler, which may give each transaction another
 * session and share that session with other clients.
 *
 * @param timeZone the connection's, before any query could change it
 */
record OtherEnd(boolean isDirect, String timeZone, String applicationName) {
    private static final Cache<BaseConnection, OtherEnd> KNOWN =
            Caffeine.newBuilder().weakKeys().executor(Runnable::run).build();

    /** Null for a connection that has not been asked yet. */
    static @Nullable OtherEnd known(BaseConnection connection) {
        return KNOWN.getIfPresent(connection);
    }

    /**
     * A connection is told a process id when it opens, to cancel by. A pooler must make one up, since it has no one
     * session to name. So the connection is direct only if the session that answers has that id.
     */
    static OtherEnd of(BaseConnection connection) throws SQLException {
        OtherEnd end = known(connection);
        if (end == null) {
            String timeZone = requireNonNullElse(connection.getParameterStatus("TimeZone"), "UTC");
            String applicationName = requireNonNullElse(connection.getParameterStatus("application_name"), "");
            try (Statement statement = connection.createStatement();
                    ResultSet row = statement.executeQuery("SELECT pg_catalog.pg_backend_pid()")) {
                end = new OtherEnd(
                        row.next() && row.getInt(1) == connection.getBackendPID(), timeZone, applicationName);
            }
            KNOWN.put(connection, end);
        }
        return end;
    }
}
