package dev.ambit.jdbc;

import dev.ambit.core.Query;
import dev.ambit.core.VisibleTable;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import java.security.Signature;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.calcite.avatica.AvaticaConnection;
import org.apache.calcite.avatica.AvaticaStatement;
import org.apache.calcite.avatica.ColumnMetaData;
import org.apache.calcite.avatica.MetaImpl;
import org.apache.calcite.avatica.QueryState;
import org.apache.calcite.avatica.remote.TypedValue;
import org.jspecify.annotations.Nullable;

/** What Avatica asks of a database. Rows do not travel in its frames, but through {@link AnswerCursor}. */
final class AmbitMeta extends MetaImpl {
    private final AtomicInteger statements = new AtomicInteger();

    AmbitMeta(AvaticaConnection connection) {
        super(connection);
    }

    @Override
    public StatementHandle createStatement(ConnectionHandle connectionHandle) {
        return new StatementHandle(connectionHandle.id, statements.getAndIncrement(), null);
    }

    @Override
    public StatementHandle prepare(ConnectionHandle connectionHandle, String sql, long maxRowCount) {
        int parameters = ambit().withoutEscapes(sql)
                .use(text -> ambit().engine()
                        .queries()
                        .countParameters(new Query(ambit().origin(), text, true, List.of(), Query.Options.NONE)));
        return new StatementHandle(
                connectionHandle.id, statements.getAndIncrement(), AvaticaSignatures.prepared(sql, parameters));
    }

    @Override
    public ExecuteResult prepareAndExecute(
            StatementHandle handle, String sql, long maxRowCount, int firstFrameRows, PrepareCallback callback) {
        try {
            callback.clear();
            Signature signature = statement(handle, AmbitStatement.class).run(sql);
            callback.assign(signature, null, -1);
            callback.execute();
            return result(handle, signature);
        } catch (SQLException e) {
            throw new SqlErrors.Unchecked(e);
        }
    }

    @Override
    @SuppressWarnings("deprecation")
    public ExecuteResult prepareAndExecute(
            StatementHandle handle, String sql, long maxRowCount, PrepareCallback callback) {
        return prepareAndExecute(handle, sql, maxRowCount, -1, callback);
    }

    @Override
    public ExecuteResult execute(StatementHandle handle, List<TypedValue> unusedSlots, int firstFrameRows) {
        try {
            return result(
                    handle, statement(handle, AmbitPreparedStatement.class).run());
        } catch (SQLException e) {
            throw new SqlErrors.Unchecked(e);
        }
    }

    @Override
    @SuppressWarnings("deprecation")
    public ExecuteResult execute(StatementHandle handle, List<TypedValue> unusedSlots, long maxRowCount) {
        return execute(handle, unusedSlots, -1);
    }

    @Override
    public ExecuteBatchResult prepareAndExecuteBatch(StatementHandle handle, List<String> commands) {
        throw noBatches();
    }

    @Override
    public ExecuteBatchResult executeBatch(StatementHandle handle, List<List<TypedValue>> values) {
        throw noBatches();
    }

    @Override
    public Frame fetch(StatementHandle handle, long offset, int rows) {
        throw new UnsupportedOperationException("rows are read through a cursor");
    }

    @Override
    public boolean syncResults(StatementHandle handle, QueryState state, long offset) {
        throw new UnsupportedOperationException("rows are read through a cursor");
    }

    @Override
    public void closeStatement(StatementHandle handle) {
        // Only its result held anything, and Avatica has closed that.
    }

    @Override
    public void commit(ConnectionHandle handle) {
        // Each query has a read-only transaction of its own.
    }

    @Override
    public void rollback(ConnectionHandle handle) {
        // As for commit.
    }

    @Override
    public MetaResultSet getSchemas(ConnectionHandle handle, @Nullable String catalog, Pat schema) {
        return rows(
                MetaSchema.class,
                visible().schemas(ambit().engine().model().policy().schema(), schema));
    }

    @Override
    public MetaResultSet getTableTypes(ConnectionHandle handle) {
        return rows(MetaTableType.class, CatalogRows.tableTypes());
    }

    @Override
    public MetaResultSet getTables(
            ConnectionHandle handle, @Nullable String catalog, Pat schema, Pat table, @Nullable List<String> types) {
        return rows(MetaTable.class, visible().tables(schema, table, types));
    }

    @Override
    public MetaResultSet getColumns(
            ConnectionHandle handle, @Nullable String catalog, Pat schema, Pat table, Pat column) {
        return rows(MetaColumn.class, visible().columns(schema, table, column));
    }

    @Override
    public MetaResultSet getPrimaryKeys(
            ConnectionHandle handle, @Nullable String catalog, @Nullable String schema, @Nullable String table) {
        return rows(MetaPrimaryKey.class, visible().primaryKeys(schema, table));
    }

    @Override
    public MetaResultSet getImportedKeys(
            ConnectionHandle handle, @Nullable String catalog, @Nullable String schema, @Nullable String table) {
        return rows(
                ForeignKeyRows.COLUMNS, new ForeignKeyRows(visibleTables()).imported(CatalogRows.named(schema, table)));
    }

    @Override
    public MetaResultSet getExportedKeys(
            ConnectionHandle handle, @Nullable String catalog, @Nullable String schema, @Nullable String table) {
        return getCrossReference(handle, catalog, schema, table, null, null, null);
    }

    @Override
    public MetaResultSet getCrossReference(
            ConnectionHandle handle,
            @Nullable String parentCatalog,
            @Nullable String parentSchema,
            @Nullable String parentTable,
            @Nullable String childCatalog,
            @Nullable String childSchema,
            @Nullable String childTable) {
        return rows(
                ForeignKeyRows.COLUMNS,
                new ForeignKeyRows(visibleTables())
                        .between(
                                CatalogRows.named(parentSchema, parentTable),
                                CatalogRows.named(childSchema, childTable)));
    }

    private CatalogRows visible() {
        return new CatalogRows(visibleTables());
    }

    private List<VisibleTable> visibleTables() {
        try {
            return ambit().engine().visibleTo(ambit().origin().user()).tables();
        } catch (AmbitException e) {
            throw new SqlErrors.Unchecked(SqlErrors.of(e));
        }
    }

    private MetaResultSet rows(Class<?> layout, List<Object> rows) {
        return rows(fieldMetaData(layout).columns, rows);
    }

    private MetaResultSet rows(List<ColumnMetaData> columns, List<Object> rows) {
        return createResultSet(Map.of(), columns, CursorFactory.ARRAY, Frame.create(0, true, rows));
    }

    private AmbitConnection ambit() {
        return (AmbitConnection) connection;
    }

    private <T> T statement(StatementHandle handle, Class<T> kind) throws SQLException {
        AvaticaStatement statement = connection.statementMap.get(handle.id);
        if (statement == null) {
            throw new SQLException("Statement closed");
        }
        return kind.cast(statement);
    }

    private static ExecuteResult result(StatementHandle handle, Signature signature) {
        return new ExecuteResult(List.of(MetaResultSet.create(handle.connectionId, handle.id, false, signature, null)));
    }

    private static AmbitException noBatches() {
        return new AmbitException(SqlState.READ_ONLY, "a batch is for writing, and Ambit only reads");
    }
}
