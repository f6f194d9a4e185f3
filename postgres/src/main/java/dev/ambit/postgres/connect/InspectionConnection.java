package dev.ambit.postgres.connect;

import com.google.common.base.Throwables;
import com.google.common.reflect.Reflection;
import dev.ambit.source.run.SessionSettings;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The connection that a {@link Connector.Inspection} is given. An inspection is one transaction, so that a pooler keeps
 * it on one session. Yet it may touch thousands of tables and go on after a failure, so each statement is rolled back to
 * a savepoint, which frees its locks. Only what a successful {@code execute} did is kept.
 */
final class InspectionConnection {
    static final SessionSettings SESSION = new SessionSettings(List.of(), Duration.ofMinutes(2));

    private static final String KEEP = "SAVEPOINT inspection";
    private static final String UNDO = "ROLLBACK TO SAVEPOINT inspection";

    private final PostgresLease lease;

    private InspectionConnection(PostgresLease lease) {
        this.lease = lease;
    }

    /** Closes the lease. */
    static <T> T run(PostgresLease lease, Connector.Inspection<T> inspection) throws SQLException {
        try (lease) {
            return lease.run(() -> {
                lease.beginSnapshotUnder(SESSION);
                lease.execute(KEEP);
                return inspection.run(new InspectionConnection(lease).connection());
            });
        }
    }

    private Connection connection() {
        return Reflection.newProxy(Connection.class, (proxy, method, arguments) -> {
            Object result = invoke(lease.driverConnection(), method, arguments);
            return result instanceof Statement statement
                    ? Reflection.newProxy(
                            method.getReturnType(), (same, called, given) -> onStatement(statement, called, given))
                    : result;
        });
    }

    private @Nullable Object onStatement(Statement statement, Method method, Object @Nullable [] arguments)
            throws SQLException {
        String name = method.getName();
        Object result;
        try {
            result = name.equals("getMetaData")
                    ? Describer.columnsOf((PreparedStatement) statement)
                    : invoke(statement, method, arguments);
        } catch (SQLException e) {
            if (!lease.driverConnection().isClosed()) {
                lease.execute(UNDO);
            }
            throw e;
        }
        if (name.equals("execute")) {
            lease.execute(KEEP);
        } else if (name.equals("executeQuery") || name.equals("getMetaData")) {
            lease.execute(UNDO);
        }
        return result;
    }

    private static @Nullable Object invoke(Object target, Method method, Object @Nullable [] arguments)
            throws SQLException {
        try {
            return method.invoke(target, arguments);
        } catch (InvocationTargetException e) {
            Throwables.throwIfInstanceOf(e.getTargetException(), SQLException.class);
            Throwables.throwIfUnchecked(e.getTargetException());
            throw new IllegalStateException(e);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }
}
