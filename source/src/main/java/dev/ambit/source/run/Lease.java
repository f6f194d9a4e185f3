package dev.ambit.source.run;

import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * A borrowed connection on which every transaction is read-only. A transaction that is still open ends when it is given
 * back.
 */
public interface Lease extends AutoCloseable {
    /** The most that the rows of one reply may take of the heap. */
    long MOST_BYTES = Math.min(Runtime.getRuntime().maxMemory() / 16, 256L << 20);

    /** An exchange with the source. */
    interface Work<T> {
        T run() throws SQLException;
    }

    /**
     * The rows of one reply.
     *
     * @param hasMore whether its cursor has rows left
     */
    record Batch(int rows, long bytes, boolean hasMore) {}

    /**
     * Runs an exchange with the source. If it throws an {@link Error}, the connection is never lent again: a reply may
     * be left unread, which the next user would take for theirs.
     */
    <T> T run(Work<T> work) throws SQLException;

    PreparedStatement prepare(String sql) throws SQLException;

    /**
     * A caller's query.
     *
     * @param timeZone the one that this lease was asked for
     * @param reusable whether the source may keep the statement prepared for a later query
     */
    PreparedStatement prepareQuery(String sql, @Nullable String timeZone, boolean reusable) throws SQLException;

    /** The statement's columns, without running it; null if it is no query. */
    @Nullable
    ResultSetMetaData describe(PreparedStatement statement) throws SQLException;

    /** Begins a transaction, inside which a statement with a fetch size is streamed. */
    void begin() throws SQLException;

    /** Runs a query up to its first batch. */
    ResultSet execute(PreparedStatement statement) throws SQLException;

    /** Comes before the first row is read, if there will be further batches. */
    void prepareToStream(ResultSet rows) throws SQLException;

    /** Fetches the next batch, and moves to its first row if it has one. */
    boolean fetch(ResultSet rows) throws SQLException;

    Batch lastBatch();

    /** Asks the source to stop whatever this connection is running. Any thread may ask. */
    void cancel() throws SQLException;

    void endTransaction() throws SQLException;

    @Override
    void close();
}
