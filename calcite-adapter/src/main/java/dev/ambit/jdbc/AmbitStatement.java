package dev.ambit.jdbc;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.List;
import org.apache.calcite.avatica.AvaticaStatement;
import org.apache.calcite.avatica.Meta;
import org.jspecify.annotations.Nullable;

/** A plain statement, in which {@code ?} is PostgreSQL's operator and no parameter. */
final class AmbitStatement extends AvaticaStatement {
    private final Runner runner;

    AmbitStatement(
            AmbitConnection connection,
            Meta.@Nullable StatementHandle handle,
            int type,
            int concurrency,
            int holdability) {
        super(connection, handle, type, concurrency, holdability);
        this.runner = new Runner(connection, this);
    }

    Meta.Signature run(String sql) throws SQLException {
        return runner.run(sql, List.of());
    }

    @Override
    public boolean execute(String sql) throws SQLException {
        return SqlErrors.call(() -> super.execute(sql));
    }

    @Override
    public ResultSet executeQuery(String sql) throws SQLException {
        return SqlErrors.call(() -> super.executeQuery(sql));
    }

    /** A write is refused, and audited, like any other statement. */
    @Override
    public long executeLargeUpdate(String sql) throws SQLException {
        executeQuery(sql).close();
        throw SqlErrors.notAnUpdate();
    }

    @Override
    public long[] executeLargeBatch() throws SQLException {
        return SqlErrors.call(super::executeLargeBatch);
    }

    @Override
    @SuppressWarnings("UnsynchronizedOverridesSynchronized") // It must not wait for the query that it stops.
    public void cancel() throws SQLException {
        checkOpen();
        runner.cancel();
    }

    @Override
    @SuppressWarnings("UnsynchronizedOverridesSynchronized") // As for cancel.
    public void close() throws SQLException {
        runner.cancel();
        super.close();
    }

    @Override
    public @Nullable SQLWarning getWarnings() throws SQLException {
        checkOpen();
        return runner.warnings();
    }

    @Override
    public void clearWarnings() {
        runner.clearWarnings();
    }

    @Override
    public void setEscapeProcessing(boolean enable) {
        runner.readEscapes(enable);
    }
}
