package dev.ambit.core.plan;

import com.google.common.base.Suppliers;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.source.Database;
import dev.ambit.source.catalog.Inspector;
import dev.ambit.source.catalog.SchemaProbe;
import dev.ambit.source.run.ConnectionPool;
import dev.ambit.source.run.Lease;
import dev.ambit.source.run.SessionSettings;
import dev.ambit.source.run.SourceErrors;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Function;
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

    /** A planner, whose schema was still the source's at {@code since}. */
    private record State(Planner planner, SchemaProbe probe, long since) {
        static State of(Planner planner, Inspector inspector, long since) {
            return new State(planner, inspector.probe(planner.tablesWatched()), since);
        }
    }

    private final Database source;
    private final long periodNanos;
    private final Duration longestWait;
    private final Supplier<ConnectionPool> connections;
    private final ReentrantLock looking = new ReentrantLock();
    private volatile State state;
    private volatile @Nullable ConnectionPool opened;

    public LivePlanner(Database source, Duration period, Duration timeout, Function<Inspector, Planner> opening) {
        SessionSettings session = new SessionSettings(List.of(), timeout);
        this.source = source;
        this.periodNanos = period.toNanos();
        this.longestWait = timeout;
        // A connection of its own, so that open results cannot keep it from looking.
        this.connections = Suppliers.memoize(() -> opened = source.pool(session, 1));
        long now = System.nanoTime();
        this.state = source.inspect(inspector -> State.of(opening.apply(inspector), inspector, now));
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
        ConnectionPool open = opened;
        if (open != null) {
            open.close();
        }
    }

    /**
     * Checks the schema, unless another thread has begun a check after {@code earliest} while this one waited for the
     * lock.
     */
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
            if (!last.probe().hasChanged(lease)) {
                return new State(last.planner(), last.probe(), now);
            }
        }
        LOG.info("The source's schema has changed. Any new column stays hidden until the model is loaded again");
        return source.inspect(inspector -> State.of(last.planner().afterSchemaChange(inspector), inspector, now));
    }
}
