package dev.ambit.jdbc;

import dev.ambit.source.value.Description;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.util.List;
import org.apache.calcite.avatica.AvaticaResultSetMetaData;
import org.apache.calcite.avatica.Meta;
import org.jspecify.annotations.Nullable;

/** A prepared statement. Each run asks for the caller's plan anew, so a changed role binds it too. */
final class AmbitPreparedStatement extends ParameterizedStatement {
    private final Runner runner;
    private final String sql;

    /** Known once {@link #getMetaData} has asked the source. Frameworks ask about parameters too often for that to ask it too. */
    private List<String> parameterTypes = List.of();

    AmbitPreparedStatement(
            AmbitConnection connection, Meta.StatementHandle handle, int type, int concurrency, int holdability)
            throws SQLException {
        super(connection, handle, type, concurrency, holdability);
        this.runner = new Runner(connection, this);
        this.sql = handle.signature.sql;
    }

    Meta.Signature run() throws SQLException {
        return runner.run(sql, arguments());
    }

    @Override
    public boolean execute() throws SQLException {
        return SqlErrors.call(super::execute);
    }

    @Override
    public ResultSet executeQuery() throws SQLException {
        return SqlErrors.call(super::executeQuery);
    }

    /** A write was refused when it was prepared, so this is a query. */
    @Override
    public long executeLargeUpdate() throws SQLException {
        checkOpen();
        throw SqlErrors.notAnUpdate();
    }

    @Override
    public long[] executeLargeBatch() throws SQLException {
        return SqlErrors.call(super::executeLargeBatch);
    }

    @Override
    public ResultSetMetaData getMetaData() throws SQLException {
        checkOpen();
        if (openResultSet != null && !openResultSet.isClosed()) {
            return openResultSet.getMetaData();
        }
        Description description = SqlErrors.call(() -> runner.describe(sql, arguments()));
        parameterTypes = description.parameterTypes();
        return new AvaticaResultSetMetaData(this, null, AvaticaSignatures.described(sql, description.columns()));
    }

    @Override
    public String getParameterTypeName(int number) throws SQLException {
        return number >= 1 && number <= parameterTypes.size()
                ? parameterTypes.get(number - 1)
                : super.getParameterTypeName(number);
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
        // As JDBC says, this comes too late: the escapes were read when the statement was prepared.
    }
}
