package dev.ambit.postgres.connect;

import java.lang.reflect.Field;
import java.sql.SQLException;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.PGStream;
import org.postgresql.core.QueryExecutorBase;
import org.postgresql.core.VisibleBufferedInputStream;

/**
 * Puts a {@link ReplyFilter} between an idle connection and its driver, and takes it out again.
 *
 * <p>It takes reflection. pgJDBC's one hook, the socket factory, lies below TLS, and a host's connections are already
 * open.
 */
final class DriverInput {
    private static final int BUFFER_BYTES = 1024;
    private static final Field STREAM = field(QueryExecutorBase.class, "pgStream");
    private static final Field INPUT = field(PGStream.class, "pgInput");

    private final Object stream;
    private final VisibleBufferedInputStream original;

    DriverInput(BaseConnection connection) throws SQLException {
        try {
            this.stream = STREAM.get(connection.getQueryExecutor());
            this.original = (VisibleBufferedInputStream) INPUT.get(stream);
        } catch (IllegalAccessException e) {
            throw new SQLException("pgJDBC's input cannot be read", e);
        }
    }

    ReplyFilter filter() throws SQLException {
        ReplyFilter filter = new ReplyFilter(original);
        VisibleBufferedInputStream filtered = new VisibleBufferedInputStream(filter, BUFFER_BYTES);
        filtered.setTimeoutRequested(true);
        replace(filtered);
        return filter;
    }

    void restore() throws SQLException {
        replace(original);
    }

    private void replace(VisibleBufferedInputStream input) throws SQLException {
        try {
            INPUT.set(stream, input);
        } catch (IllegalAccessException e) {
            throw new SQLException("pgJDBC's input cannot be replaced", e);
        }
    }

    private static Field field(Class<?> owner, String name) {
        try {
            Field field = owner.getDeclaredField(name);
            field.setAccessible(true);
            return field;
        } catch (NoSuchFieldException e) {
            throw new IllegalStateException("Ambit does not work with this version of pgJDBC", e);
        }
    }
}
