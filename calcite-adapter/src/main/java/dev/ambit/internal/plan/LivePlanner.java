package dev.ambit.internal.plan;

import com.google.common.base.Suppliers;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.internal.catalog.SchemaVersion;
import dev.ambit.internal.source.Connections;
import dev.ambit.internal.source.Database;
import dev.ambit.internal.source.Lease;
import dev.ambit.internal.source.Session;
import dev.ambit.internal.source.SourceErrors;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Gives the planner for the source's schema, as that was at most one refresh period ago. Thread-safe.
 *
 * <p>No thread of its own looks for changes. Once half the period has passed, the next query looks while the others go on.
 * Once all of it has, every query waits for that, and is refused if the source cannot tell.
 */
public final class LivePlanner implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(LivePlanner.class);

    /** A planner, and the {@code version} of the schema that it was made for, which was still current at {@code since}. */
    private record State(Planner planner, SchemaVersion probe, String version, long since) {
        static State of(Planner planner, Connection connection, long since) throws SQLException {
            SchemaVersion probe = planner.schemaVersion();
            return new State(planner, probe, probe.read(connection::prepareStatement), since);
        }
    }

    /** Binds a model, on a connection that sees one state of the catalog throughout. */
    public interface Opening {
        Planner open(Connection connection) throws SQLException;
    }

    private final Database source;
    private final long periodNanos;
    private final Duration longestWait;
    private final Supplier<Connections> connections;
    private final ReentrantLock looking = new ReentrantLock();
    private volatile State state;
    private volatile @Nullable Connections opened;

    public LivePlanner(Database source, Duration period, Duration timeout, Opening opening) {
        Session session = new Session(Database.CATALOG_PATH, timeout);
        this.source = source;
        this.periodNanos = period.toNanos();
        this.longestWait = timeout;
        // A connection of its own, so that open results cannot keep it from looking.
        this.connections = Suppliers.memoize(() -> opened = source.connections(session, 1));
        long now = System.nanoTime();
        try {
            this.state = source.inspect(connection -> State.of(opening.open(connection), connection, now));
        } catch (SQLException e) {
            throw SourceErrors.unavailable("the source", e);
        }
    }

    public Planner current() {
        long asked = System.nanoTime();
        long age = asked - state.since();
        if (age >= periodNanos) {
            if (!Uninterruptibles.tryLockUninterruptibly(looking, longestWait)) {
                throw new AmbitException(SqlState.CONNECTION_FAILURE, "the source cannot be read: it does not answer");
            }
            lookAndUnlock(asked - periodNanos);
        } else if (age >= periodNanos / 2 && looking.tryLock()) {
            try {
                lookAndUnlock(asked - periodNanos / 2);
            } catch (AmbitException e) {
                LOG.debug("The schema could not be checked early, so the last answer stands for its period", e);
            }
        }
        return state.planner();
    }

    /** The last one, however old. It never waits. */
    public Planner last() {
        return state.planner();
    }

    @Override
    public void close() {
        Connections open = opened;
        if (open != null) {
            open.close();
        }
    }

    /** Another thread may have looked meanwhile, which counts if it began after {@code earliest}. */
    private void lookAndUnlock(long earliest) {
        try {
            if (state.since() - earliest <= 0) {
                state = looked(state);
            }
        } catch (SQLException e) {
            throw SourceErrors.unavailable("the source", e);
        } finally {
            looking.unlock();
        }
    }

    private State looked(State last) throws SQLException {
        long now = System.nanoTime();
        try (Lease lease = connections.get().lease(null)) {
            if (lease.run(() -> last.probe().read(lease::prepare)).equals(last.version())) {
                return new State(last.planner(), last.probe(), last.version(), now);
            }
        }
        LOG.info("The source's schema has changed. Any new column stays hidden until the model is loaded again");
        return source.inspect(connection -> State.of(last.planner().afterSchemaChange(connection), connection, now));
    }
}
