package dev.ambit.source.run;

import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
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

    /** A snapshot by the source's name for it, which lasts until its lease is closed. */
    record Exported(String id, Lease lease) {}

    default Exported exportSnapshot() throws SQLException {
        throw new AmbitException(SqlState.UNSUPPORTED, "this source cannot share a snapshot between queries");
    }

    /** Like {@link #lease}, but in a transaction that sees the data of a snapshot that was exported. */
    default Lease leaseInSnapshot(String id, @Nullable String timeZone) throws SQLException {
        throw new IllegalStateException("no snapshot was exported");
    }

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
