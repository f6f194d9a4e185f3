package dev.ambit.avatica;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import dev.ambit.core.Origin;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.jdbc.Driver;
import dev.ambit.server.LiveModel;
import dev.ambit.source.run.Stop;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import org.apache.calcite.avatica.QueryState;
import org.apache.calcite.avatica.jdbc.JdbcMeta;
import org.apache.calcite.avatica.remote.LocalService;
import org.apache.calcite.avatica.remote.Service;
import org.apache.calcite.avatica.remote.TypedValue;
import org.jspecify.annotations.Nullable;

/**
 * One identity's connections and statements. Metadata and connection settings are {@link JdbcMeta}'s; queries are not,
 * since its frames skip rows when a fetch is repeated and cannot carry most of PostgreSQL's types.
 */
final class UserMeta extends JdbcMeta {
    private static final Driver DRIVER = new Driver();
    private static final int LONGEST_ID = 200;

    /** A metadata result is sent whole, so its statement is kept only until the client closes it. */
    private static final int MOST_METADATA_STATEMENTS = 16;

    /** An idle connection costs next to nothing, and the stock client does not open one again unless told to. */
    private static final Duration FORGOTTEN = Duration.ofDays(1);

    /** The request that a thread answers. Avatica hands a request's methods nothing of ours. */
    private static final ThreadLocal<Current> REQUEST = new ThreadLocal<>();

    private record Current(Origin origin, Stop stop) {}

    private record Key(String connection, int statement) {}

    private final LiveModel model;

    private final Service service = new LocalService(this);
    private final Map<Key, RemoteStatement> statements = new ConcurrentHashMap<>();
    private final Map<String, Idle> connections = new ConcurrentHashMap<>();
    private final Idle idle = new Idle();

    private UserMeta(LiveModel model, Properties caches) throws SQLException {
        super("", caches);
        this.model = model;

        // A client may still hold ids from before a restart or a sweep.
        getStatementIdGenerator().set(ThreadLocalRandom.current().nextInt(1 << 30));
    }

    static UserMeta open(LiveModel model) {
        Properties caches = new Properties();
        caches.setProperty(ConnectionCacheSettings.MAX_CAPACITY.key(), Long.toString(Long.MAX_VALUE));
        caches.setProperty(ConnectionCacheSettings.EXPIRY_UNIT.key(), TimeUnit.DAYS.name());
        caches.setProperty(StatementCacheSettings.MAX_CAPACITY.key(), Integer.toString(MOST_METADATA_STATEMENTS));
        try {
            return new UserMeta(model, caches);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Avatica's own dispatch is open only to its handlers, whose errors hold stack traces. */
    Service.Response answer(Service.Request request, Origin origin, Stop stop) {
        REQUEST.set(new Current(origin, stop));
        try {
            return (Service.Response)
                    Service.class.getMethod("apply", request.getClass()).invoke(service, request);
        } catch (ReflectiveOperationException e) {
            throw e.getCause() instanceof RuntimeException thrown ? thrown : new IllegalStateException(e);
        } finally {
            REQUEST.remove();
        }
    }

    UserMeta touch() {
        idle.touch();
        return this;
    }

    boolean isUnused() {
        return connections.isEmpty() && idle.isLongerThan(model.limits().idle());
    }

    int statementCount() {
        return statements.size();
    }

    void sweep() {
        Duration limit = model.limits().idle();
        statements.forEach((key, statement) -> {
            if (statement.isIdleFor(limit)) {
                close(key);
            }
        });
        closeConnectionsIdleFor(FORGOTTEN);
    }

    private void closeConnectionsIdleFor(Duration limit) {
        Set<String> inUse = statements.keySet().stream().map(Key::connection).collect(toSet());
        connections.forEach((id, connection) -> {
            if (connection.isLongerThan(limit) && !inUse.contains(id)) {
                closeConnection(new ConnectionHandle(id));
            }
        });
    }

    /** The client's properties are not read. */
    @Override
    public synchronized void openConnection(ConnectionHandle handle, @Nullable Map<String, String> ignored) {
        if (handle.id.length() > LONGEST_ID) {
            throw new AmbitException(
                    SqlState.PROTOCOL_VIOLATION, "a connection needs an id of at most " + LONGEST_ID + " characters");
        }
        if (!connections.containsKey(handle.id)) {
            if (connections.size() >= model.limits().connectionsPerUser()) {
                closeConnectionsIdleFor(model.limits().idle());
            }
            requireRoom(connections.size(), model.limits().connectionsPerUser(), "connections");
            super.openConnection(handle, Map.of());
            connections.put(handle.id, new Idle());
        }
    }

    @Override
    public void closeConnection(ConnectionHandle handle) {
        synchronized (this) {
            connections.remove(handle.id);
            getConnectionCache().invalidate(handle.id);
        }
        statements.keySet().stream()
                .filter(key -> key.connection().equals(handle.id))
                .forEach(this::close);
    }

    @Override
    protected Connection createConnection(String url, Properties info) {
        return DRIVER.connect(model::engine, () -> REQUEST.get().origin());
    }

    @Override
    protected Connection getConnection(String id) throws SQLException {
        Connection connection = super.getConnection(requireNonNullElse(id, ""));
        Optional.ofNullable(connections.get(id)).ifPresent(Idle::touch);
        return connection;
    }

    @Override
    public StatementHandle createStatement(ConnectionHandle connection) {
        StatementHandle handle =
                new StatementHandle(connection.id, getStatementIdGenerator().getAndIncrement(), null);
        findOrMake(handle);
        return handle;
    }

    @Override
    public StatementHandle prepare(ConnectionHandle connection, String sql, long maxRows) {
        StatementHandle handle = createStatement(connection);
        try {
            handle.signature = statement(handle).prepare(sql, maxRows);
            return handle;
        } catch (RuntimeException e) {
            closeStatement(handle);
            throw e;
        }
    }

    @Override
    public ExecuteResult prepareAndExecute(
            StatementHandle handle, String sql, long maxRows, int frameRows, PrepareCallback callback) {
        return result(handle, statement(handle).run(sql, maxRows, frameRows));
    }

    @Override
    public ExecuteResult execute(StatementHandle handle, List<TypedValue> values, int frameRows) {
        return result(
                handle,
                statement(handle)
                        .runPrepared(handle.signature == null ? null : handle.signature.sql, values, frameRows));
    }

    @Override
    public Frame fetch(StatementHandle handle, long offset, int rows) {
        RemoteStatement statement = statements.get(new Key(handle.connectionId, handle.id));
        if (statement == null) {
            throw Frames.gone();
        }
        return watched(handle, statement).fetch(offset, rows);
    }

    /** It would run the query again, and go on in the middle of other rows. */
    @Override
    public boolean syncResults(StatementHandle handle, QueryState state, long offset) {
        throw Frames.gone();
    }

    @Override
    public void closeStatement(StatementHandle handle) {
        close(new Key(handle.connectionId, handle.id));
        getStatementCache().invalidate(handle.id);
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
    public ExecuteBatchResult executeBatchProtobuf(
            StatementHandle handle, List<org.apache.calcite.avatica.proto.Requests.UpdateBatch> values) {
        throw noBatches();
    }

    private RemoteStatement statement(StatementHandle handle) {
        return watched(handle, findOrMake(handle));
    }

    /** Has the statement closed, and so its query cancelled, if the client leaves during this request. */
    private RemoteStatement watched(StatementHandle handle, RemoteStatement statement) {
        REQUEST.get().stop().nextStep(() -> {
            statements.remove(new Key(handle.connectionId, handle.id), statement);
            statement.close();
        });
        return statement;
    }

    /** A statement that was swept is made anew, since a client may keep one for as long as it likes. */
    private synchronized RemoteStatement findOrMake(StatementHandle handle) {
        Connection connection;
        try {
            connection = getConnection(handle.connectionId);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
        return statements.computeIfAbsent(new Key(handle.connectionId, handle.id), key -> {
            requireRoom(statements.size(), model.limits().statementsPerUser(), "statements");
            return new RemoteStatement(connection, model.engine().values(), model::limits);
        });
    }

    private void close(Key key) {
        RemoteStatement statement = statements.remove(key);
        if (statement != null) {
            statement.close();
        }
    }

    private static ExecuteResult result(StatementHandle handle, Frames.First first) {
        return new ExecuteResult(
                List.of(MetaResultSet.create(handle.connectionId, handle.id, false, first.signature(), first.frame())));
    }

    private static void requireRoom(int open, int limit, String what) {
        if (open >= limit) {
            throw new AmbitException(
                            SqlState.TOO_MANY_CONNECTIONS,
                            "you have " + limit + " open " + what + ", which is the limit for one user")
                    .withHint("Close those that you no longer need.");
        }
    }

    private static AmbitException noBatches() {
        return new AmbitException(SqlState.READ_ONLY, "a batch is for writing, and Ambit only reads");
    }
}
