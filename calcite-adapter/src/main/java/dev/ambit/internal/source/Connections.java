package dev.ambit.internal.source;

import java.sql.SQLException;

/** Lends connections that are ready for read-only statements. */
public interface Connections extends AutoCloseable {
    Session session();

    /** Whether a fetch of too many bytes fails, and does not exhaust the heap. */
    boolean boundsFetches();

    Lease lease() throws SQLException;

    @Override
    void close();
}
