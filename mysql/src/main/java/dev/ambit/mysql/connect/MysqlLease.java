package dev.ambit.mysql.connect;

import static java.util.Objects.requireNonNullElse;

import dev.ambit.error.SqlState;
import dev.ambit.mysql.write.MysqlClauses;
import dev.ambit.source.run.ErrorReader;
import dev.ambit.source.run.Lease;
import dev.ambit.source.run.SourceCursor;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.mariadb.jdbc.client.result.Result;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One borrowed connection. The server sends a result without waiting to be asked, and the driver reads it from the socket a batch at a
 * time. Each statement is a read-only transaction of its own.
 */
final class MysqlLease implements Lease {
    private static final Logger LOG = LoggerFactory.getLogger(MysqlLease.class);

    /** What a value takes in memory beside its own bytes. */
    private static final int BYTES_PER_VALUE = 16;

    private final Connection pooled;
    private final org.mariadb.jdbc.Connection driver;
    private final Consumer<Connection> evict;
    private boolean mustBeWhole;
    private boolean isSpoiled;
    private @Nullable Result streaming;
    private long bytesPerRow;
    private Batch batch = new Batch(0, 0, false);

    MysqlLease(Connection pooled, Consumer<Connection> evict) throws SQLException {
        this.pooled = pooled;
        this.driver = pooled.unwrap(org.mariadb.jdbc.Connection.class);
        this.evict = evict;
    }

    Connection driver() {
        return driver;
    }

    @Override
    public <T> T run(Work<T> work) throws SQLException {
        try {
            return work.run();
        } catch (Error e) {
            isSpoiled = true;
            throw e;
        } catch (SQLException e) {
            // Callers know a timeout by one SQLSTATE, whichever server it is.
            Optional<ErrorReader.Complaint> complaint = MysqlErrors.INSTANCE.complaint(e);
            throw complaint
                            .filter(known -> known.sqlState().equals(SqlState.CANCELLED))
                            .isPresent()
                    ? new SQLException(e.getMessage(), SqlState.CANCELLED, e.getErrorCode(), e)
                    : e;
        }
    }

    @Override
    public PreparedStatement prepare(String sql) throws SQLException {
        return driver.prepareStatement(sql);
    }

    /** The driver keeps all the rows of a result that can scroll. */
    @Override
    public PreparedStatement prepareQuery(String sql, SourceCursor.Terms terms) throws SQLException {
        mustBeWhole = sql.startsWith(MysqlClauses.MUST_BE_WHOLE);
        return driver.prepareStatement(
                sql,
                mustBeWhole ? ResultSet.TYPE_SCROLL_INSENSITIVE : ResultSet.TYPE_FORWARD_ONLY,
                ResultSet.CONCUR_READ_ONLY);
    }

    @Override
    public @Nullable ResultSetMetaData describe(PreparedStatement statement) throws SQLException {
        return statement.getMetaData();
    }

    @Override
    public List<Optional<String>> parameterTypes(PreparedStatement statement) {
        return List.of();
    }

    @Override
    public void begin() {
        // A result streams without a transaction of ours.
    }

    /** Only the first row is read, since nothing is known yet of how large the rows are. */
    @Override
    public ResultSet execute(PreparedStatement statement) throws SQLException {
        statement.setFetchSize(1);
        Result rows = (Result) statement.executeQuery();
        streaming = rows;
        if (mustBeWhole) {
            readAll(rows);
            requireWhole();
        }
        ResultSetMetaData columns = rows.getMetaData();
        bytesPerRow = 0;
        for (int i = 1; i <= columns.getColumnCount(); i++) {
            bytesPerRow += BYTES_PER_VALUE
                    + 4L * (columns.getColumnDisplaySize(i) > 0 ? columns.getColumnDisplaySize(i) : Integer.MAX_VALUE);
        }
        batch = new Batch(1, bytesPerRow, !rows.loaded());
        return rows;
    }

    @Override
    public void prepareToStream(ResultSet rows) {
        // The rest is already on its way.
    }

    @Override
    public boolean fetch(ResultSet rows) throws SQLException {
        boolean found = rows.next();
        batch = new Batch(rows.getFetchSize(), rows.getFetchSize() * bytesPerRow, !((Result) rows).loaded());
        return found;
    }

    @Override
    public Batch lastBatch() {
        return batch;
    }

    @Override
    public void requireValuesFitted() throws SQLException {
        if (Warnings.of(driver).mayTellOfMisfit()) {
            throw new SQLDataException("a text was compared with a number, and is none", "22018");
        }
    }

    @Override
    public void cancel() throws SQLException {
        driver.cancelCurrentQuery();
    }

    @Override
    public void endTransaction() {
        // It has ended with its statement.
    }

    /** To close a result, the driver reads the rest of it, which may take as long as the query. To drop the connection is quicker. */
    @Override
    public void discard(PreparedStatement statement) throws SQLException {
        if (streaming == null || streaming.loaded()) {
            statement.close();
        }
    }

    @Override
    public void close() {
        try {
            if (isSpoiled || (streaming != null && !streaming.loaded()) || driver.isClosed()) {
                driver.abort(Runnable::run);
                evict.accept(pooled);
            } else {
                pooled.close();
            }
        } catch (SQLException e) {
            LOG.debug("A connection could not be given back", e);
            evict.accept(pooled);
        }
    }

    private static void readAll(ResultSet rows) throws SQLException {
        int columns = rows.getMetaData().getColumnCount();
        long bytes = 0;
        while (rows.next()) {
            for (int i = 1; i <= columns; i++) {
                bytes += BYTES_PER_VALUE
                        + requireNonNullElse(rows.getString(i), "").length();
            }
            if (bytes > MOST_BYTES / 2) {
                throw new MysqlErrors.TooLarge();
            }
        }
        rows.beforeFirst();
    }

    private void requireWhole() throws SQLException {
        Optional<String> cut = Warnings.of(driver).cut();
        if (cut.isPresent()) {
            throw new MysqlErrors.Cut(cut.get());
        }
    }
}
