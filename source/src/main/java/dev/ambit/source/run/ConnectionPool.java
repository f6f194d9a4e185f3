package dev.ambit.source.run;

import dev.ambit.source.value.ValueCodec;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Lends connections that are ready for read-only statements. */
public interface ConnectionPool extends AutoCloseable {
    SessionSettings session();

    ValueCodec values();

    ErrorReader errors();

    SourceSettings settings();

    /** {@code timeZone} is in the source's own spelling, or null for the usual one. */
    Lease lease(@Nullable String timeZone) throws SQLException;

    /** Whether to stream a result costs no more than to fetch it whole. */
    default boolean streamsFreely() {
        return false;
    }

    /** Whether the source itself stops a statement at the session's time limit. */
    default boolean enforcesTimeout() {
        return true;
    }

    default PoolUsage usage() {
        return PoolUsage.UNKNOWN;
    }

    /** Throws if the source does not answer. */
    default void ping() throws SQLException {
        try (Lease lease = lease(null);
                PreparedStatement nothing = lease.prepare("SELECT 1")) {
            lease.run(nothing::execute);
        }
    }

    @Override
    void close();
}
