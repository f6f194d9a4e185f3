package dev.ambit.internal.source;

import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Lends connections that are ready for read-only statements. */
public interface Connections extends AutoCloseable {
    Session session();

    /** {@code timeZone} is in the source's own spelling, or null for the usual one. */
    Lease lease(@Nullable String timeZone) throws SQLException;

    @Override
    void close();
}
