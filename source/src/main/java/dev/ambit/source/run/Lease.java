package dev.ambit.source.run;

import java.sql.ParameterMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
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

    /** A caller's query, in the time zone that this lease was asked for. */
    PreparedStatement prepareQuery(String sql, SourceCursor.Terms terms) throws SQLException;

    /** The statement's columns, without running it; null if it is no query. */
    @Nullable
    ResultSetMetaData describe(PreparedStatement statement) throws SQLException;

    /** The name of each parameter's type, where the source has one. None at all if it works none out. */
    default List<Optional<String>> parameterTypes(PreparedStatement statement) throws SQLException {
        ParameterMetaData parameters = statement.getParameterMetaData();
        List<Optional<String>> types = new ArrayList<>();
        for (int i = 1; i <= parameters.getParameterCount(); i++) {
            types.add(Optional.ofNullable(parameters.getParameterTypeName(i)));
        }
        return types;
    }

    /** Begins a transaction, inside which a statement with a fetch size is streamed. */
    void begin() throws SQLException;

    /** Runs a query up to its first batch. */
    ResultSet execute(PreparedStatement statement) throws SQLException;

    /** Comes before the first row is read, if there will be further batches. */
    void prepareToStream(ResultSet rows) throws SQLException;

    /** Fetches the next batch, and moves to its first row if it has one. */
    boolean fetch(ResultSet rows) throws SQLException;

    Batch lastBatch();

    /** Throws if the last query, all of whose rows were read, took a text for a number that it only begins with. Most sources fail by themselves. */
    default void requireValuesFitted() throws SQLException {}

    /** Asks the source to stop whatever this connection is running. Any thread may ask. */
    void cancel() throws SQLException;

    void endTransaction() throws SQLException;

    /** Closes a query whose rows may not all have been read, just before this lease ends. */
    default void discard(PreparedStatement statement) throws SQLException {
        statement.close();
    }

    @Override
    void close();
}
