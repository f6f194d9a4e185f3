package dev.ambit.avatica;

import static java.util.Objects.requireNonNullElse;

import dev.ambit.error.AmbitException;
import dev.ambit.server.settings.ServerLimits;
import dev.ambit.source.value.ValueCodec;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLSyntaxErrorException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.apache.calcite.avatica.AvaticaParameter;
import org.apache.calcite.avatica.Meta;
import org.apache.calcite.avatica.remote.TypedValue;
import org.jspecify.annotations.Nullable;

/** A client's statement and its open result. Its calls run one at a time, but {@link #close()} waits for none. */
final class RemoteStatement {
    private interface Call<T> {
        T run() throws SQLException;
    }

    private final Connection connection;
    private final ValueCodec values;
    private final Supplier<ServerLimits> limits;
    private final ReentrantLock busy = new ReentrantLock();
    private final Idle idle = new Idle();
    private final AtomicReference<@Nullable Statement> latest = new AtomicReference<>();
    private volatile boolean closed;
    private @Nullable String preparedSql;
    private long preparedMaxRows;
    private List<AvaticaParameter> parameterTypes = List.of();
    private @Nullable Frames frames;

    RemoteStatement(Connection connection, ValueCodec values, Supplier<ServerLimits> limits) {
        this.values = values;
        this.connection = connection;
        this.limits = limits;
    }

    Meta.Signature prepare(String sql, long maxRows) {
        return call(() -> {
            PreparedStatement statement = begin(connection.prepareStatement(required(sql)), maxRows);
            preparedSql = sql;
            preparedMaxRows = maxRows;
            int parameters = statement.getParameterMetaData().getParameterCount();
            List<WireColumn> columns = describe(statement, parameters);
            List<AvaticaParameter> types = new ArrayList<>();
            while (types.size() < parameters) {
                String name = statement.getParameterMetaData().getParameterTypeName(types.size() + 1);
                types.add(WireType.of(values.type(name)).asParameter());
            }
            parameterTypes = types;
            return WireColumn.signature(sql, columns, types);
        });
    }

    Frames.First run(String sql, long maxRows, int frameRows) {
        return call(() -> first(
                sql, List.of(), begin(connection.createStatement(), maxRows).executeQuery(required(sql)), frameRows));
    }

    /** {@code remembered} is the client's copy of the SQL, which serves if ours was swept. */
    Frames.First runPrepared(@Nullable String remembered, @Nullable List<TypedValue> arguments, int frameRows) {
        return call(() -> {
            String sql = required(preparedSql == null ? remembered : preparedSql);
            PreparedStatement statement = begin(connection.prepareStatement(sql), preparedMaxRows);
            List<TypedValue> given = requireNonNullElse(arguments, List.of());
            new Parameters(values).bind(statement, given);
            List<AvaticaParameter> types = preparedSql == null
                    ? Collections.nCopies(given.size(), WireType.TEXT.asParameter())
                    : parameterTypes;
            return first(sql, types, statement.executeQuery(), frameRows);
        });
    }

    Meta.Frame fetch(long offset, int rows) {
        return call(() -> {
            if (frames == null) {
                throw Frames.gone();
            }
            return frames.at(offset, rows, limits.get());
        });
    }

    boolean isIdleFor(Duration limit) {
        return !busy.isLocked() && idle.isLongerThan(limit);
    }

    /** Cancels a query that is still running. */
    void close() {
        closed = true;
        try {
            close(latest.get());
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    private Frames.First first(String sql, List<AvaticaParameter> parameters, ResultSet rows, int frameRows)
            throws SQLException {
        frames = new Frames(rows, values);
        return frames.first(sql, parameters, frameRows, limits.get());
    }

    /** The columns may depend on the types of values that are not given yet. They are then known at the first run. */
    private List<WireColumn> describe(PreparedStatement statement, int parameters) throws SQLException {
        try {
            return WireColumn.of(statement.getMetaData(), values);
        } catch (SQLSyntaxErrorException e) {
            if (parameters == 0) {
                throw e;
            }
            return List.of();
        }
    }

    private <T extends Statement> T begin(T statement, long maxRows) throws SQLException {
        frames = null;
        close(latest.getAndSet(statement));
        if (closed) {
            statement.close();
            throw Frames.gone();
        }
        statement.setLargeMaxRows(Math.max(0, maxRows));
        return statement;
    }

    /** A call that is repeated while it still runs would hold a second thread for nothing. */
    private <T> T call(Call<T> call) {
        if (!busy.tryLock()) {
            throw new AmbitException("55006", "the statement is still busy with an earlier request");
        }
        try {
            return call.run();
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        } finally {
            idle.touch();
            busy.unlock();
        }
    }

    private static String required(@Nullable String sql) {
        if (sql == null) {
            throw new AmbitException("26000", "the statement has no SQL")
                    .withHint("Prepare it again, and run it as a query.");
        }
        return sql;
    }

    private static void close(@Nullable Statement statement) throws SQLException {
        if (statement != null) {
            statement.close();
        }
    }
}
