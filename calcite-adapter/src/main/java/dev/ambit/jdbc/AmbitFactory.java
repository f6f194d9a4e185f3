package dev.ambit.jdbc;

import dev.ambit.core.Origin;
import dev.ambit.core.engine.SharedEngine;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.Properties;
import java.util.TimeZone;
import org.apache.calcite.avatica.AvaticaConnection;
import org.apache.calcite.avatica.AvaticaFactory;
import org.apache.calcite.avatica.AvaticaPreparedStatement;
import org.apache.calcite.avatica.AvaticaResultSet;
import org.apache.calcite.avatica.AvaticaResultSetMetaData;
import org.apache.calcite.avatica.AvaticaSpecificDatabaseMetaData;
import org.apache.calcite.avatica.AvaticaStatement;
import org.apache.calcite.avatica.Meta;
import org.apache.calcite.avatica.QueryState;
import org.apache.calcite.avatica.UnregisteredDriver;
import org.jspecify.annotations.Nullable;

/** Gives Avatica our classes in place of its own. */
final class AmbitFactory implements AvaticaFactory {
    @Override
    public int getJdbcMajorVersion() {
        return 4;
    }

    @Override
    public int getJdbcMinorVersion() {
        return 2;
    }

    @Override
    public AvaticaConnection newConnection(
            UnregisteredDriver driver, AvaticaFactory factory, String url, Properties info) throws SQLException {
        Origin origin = new Origin(info.getProperty("user"), "jdbc");
        SharedEngine shared = SqlErrors.call(() -> SharedEngine.open(modelPath(url)));
        try {
            shared.engine().queries().admit(origin);
        } catch (AmbitException e) {
            shared.close();
            throw SqlErrors.of(e);
        }
        return new AmbitConnection(driver, factory, url, info, shared, () -> origin);
    }

    @Override
    public AvaticaStatement newStatement(
            AvaticaConnection connection,
            Meta.@Nullable StatementHandle handle,
            int type,
            int concurrency,
            int holdability)
            throws SQLException {
        AvaticaStatement statement =
                new AmbitStatement((AmbitConnection) connection, handle, type, concurrency, holdability);
        statement.setFetchSize(0);
        return statement;
    }

    @Override
    public AvaticaPreparedStatement newPreparedStatement(
            AvaticaConnection connection,
            Meta.StatementHandle handle,
            Meta.Signature signature,
            int type,
            int concurrency,
            int holdability)
            throws SQLException {
        AvaticaPreparedStatement statement =
                new AmbitPreparedStatement((AmbitConnection) connection, handle, type, concurrency, holdability);
        statement.setFetchSize(0);
        return statement;
    }

    @Override
    public AvaticaResultSet newResultSet(
            AvaticaStatement statement,
            QueryState state,
            Meta.Signature signature,
            TimeZone timeZone,
            Meta.Frame firstFrame)
            throws SQLException {
        ResultSetMetaData metaData = newResultSetMetaData(statement, signature);
        return signature instanceof AvaticaSignatures.OfAnswer answered
                ? new AmbitResultSet(statement, state, answered, metaData, timeZone)
                : new AvaticaResultSet(statement, state, signature, metaData, timeZone, firstFrame);
    }

    @Override
    public ResultSetMetaData newResultSetMetaData(AvaticaStatement statement, Meta.Signature signature) {
        return new AvaticaResultSetMetaData(statement, null, signature);
    }

    @Override
    public AvaticaSpecificDatabaseMetaData newDatabaseMetaData(AvaticaConnection connection) {
        return new AmbitDatabaseMetaData((AmbitConnection) connection);
    }

    private static Path modelPath(String url) {
        String path = url.substring(Driver.PREFIX.length());
        if (path.isBlank()) {
            throw new AmbitException(SqlState.BAD_MODEL, "the URL names no model")
                    .withHint("Write jdbc:ambit:/path/to/model.json.");
        }
        try {
            return Path.of(path);
        } catch (InvalidPathException e) {
            throw new AmbitException(SqlState.BAD_MODEL, "the URL's model is not a path: " + e.getReason());
        }
    }
}
