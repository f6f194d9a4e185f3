package dev.ambit.internal.source;

import java.sql.SQLException;

/** Lends connections that are ready for one read-only transaction. */
public interface Connections extends AutoCloseable {
    Session session();

    Lease lease() throws SQLException;

    @Override
    void close();
}
