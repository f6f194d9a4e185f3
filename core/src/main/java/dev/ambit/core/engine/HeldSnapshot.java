package dev.ambit.core.engine;

import static java.util.Objects.requireNonNull;

import dev.ambit.core.Refusals;
import dev.ambit.core.Snapshot;
import dev.ambit.error.AmbitException;
import dev.ambit.source.run.ConnectionPool;
import dev.ambit.source.run.SourceCursor;
import dev.ambit.source.run.SourceErrors;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A transaction that does nothing but keep a snapshot alive. The queries in it run on other connections, so several can be open at once. */
final class HeldSnapshot implements Snapshot, Holding {
    /** While one lasts, the source cannot clear away old rows. */
    private static final Duration LONGEST_LIFE = Duration.ofHours(1);

    private static final String ENDED = "40001";

    private final Consumer<Holding> onEnd;
    private final long since = System.nanoTime();
    private final AtomicLong uses = new AtomicLong();
    private final AtomicInteger queries = new AtomicInteger();
    private volatile ConnectionPool.@Nullable Exported exported;
    private volatile @Nullable AmbitException ending;

    HeldSnapshot(Consumer<Holding> onEnd) {
        this.onEnd = onEnd;
    }

    void take(ConnectionPool pool) {
        try {
            keep(pool.exportSnapshot());
        } catch (SQLException e) {
            throw fail(SourceErrors.unavailable("the source", e));
        } catch (RuntimeException | Error e) {
            throw fail(e);
        }
    }

    /** The source's name for it. */
    String id() {
        requireOpen();
        return requireNonNull(exported).id();
    }

    /** Notes that a query runs in it. That query must call the result when it ends. */
    Consumer<Holding> enter() {
        queries.incrementAndGet();
        return ended -> {
            uses.incrementAndGet();
            queries.decrementAndGet();
        };
    }

    @Override
    public void requireOpen() {
        uses.incrementAndGet();
        if (System.nanoTime() - since > LONGEST_LIFE.toNanos()) {
            end("it had lasted for an hour");
        }
        AmbitException ended = ending;
        if (ended != null) {
            throw ended;
        }
    }

    @Override
    public SourceCursor.Phase phase() {
        if (exported == null) {
            return SourceCursor.Phase.AWAITING_CONNECTION;
        }
        return queries.get() > 0 ? SourceCursor.Phase.AWAITING_SOURCE : SourceCursor.Phase.STREAMING;
    }

    @Override
    public long progress() {
        return uses.get();
    }

    @Override
    public void abandon(String reason) {
        end("it lay unused");
    }

    @Override
    public synchronized AmbitException fail(Throwable cause) {
        AmbitException error = Refusals.of(cause);
        if (ending == null) {
            ending = error;
            try {
                Optional.ofNullable(exported).ifPresent(held -> held.lease().close());
            } finally {
                onEnd.accept(this);
            }
        }
        return error;
    }

    @Override
    public void close() {
        end("it was closed");
    }

    private synchronized void keep(ConnectionPool.Exported taken) {
        exported = taken;
        if (ending != null) {
            taken.lease().close();
        }
    }

    private void end(String cause) {
        var unused = fail(new AmbitException(ENDED, "the transaction's snapshot has ended, since " + cause)
                .withHint("Roll back, and run the transaction again."));
    }
}
