package dev.ambit.source.run;

import dev.ambit.source.value.ValueCodec;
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

    default PoolUsage usage() {
        return PoolUsage.UNKNOWN;
    }

    /** Throws if the source does not answer. */
    void ping() throws SQLException;

    @Override
    void close();
}
