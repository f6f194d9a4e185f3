package dev.ambit.core.engine;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.source.run.SessionSettings;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The queries and snapshots that hold a connection, and each user's share of them. */
final class Running {
    static final int UNLIMITED = 0;

    /** Bounds the queries that wait for a turn, since each holds one of the server's threads. */
    private static final int MOST_WAITING = 64;

    private final int poolSize;
    private final int perUser;
    private final Duration longestWait;
    private final StallWatch watch;
    private final LoadingCache<String, Semaphore> shares;

    Running(int poolSize, int perUser, SessionSettings session) {
        this.poolSize = poolSize;
        this.perUser = perUser;
        this.longestWait = session.longestWait();
        this.watch = StallWatch.start(session);
        this.shares =
                Caffeine.newBuilder().weakValues().executor(Runnable::run).build(user -> new Semaphore(perUser, true));
    }

    /** Waits until the user is below their share. The turn must then be started. */
    Turn awaitTurn(String user) {
        Semaphore share = perUser == UNLIMITED ? null : shares.get(user);
        if (fillsPool()) {
            watch.endForgotten(anybody -> true);
        } else if (share != null && share.availablePermits() == 0) {
            watch.endForgotten(user::equals);
        }
        if (share != null && !acquire(share)) {
            throw new AmbitException(
                            SqlState.TOO_MANY_CONNECTIONS,
                            "you have " + perUser + " queries running or unread, which is the limit for one user")
                    .withHint("Read each result to its end or close its statement, and run fewer at once.");
        }
        return new Turn(user, share);
    }

    int count() {
        return watch.holdings().size();
    }

    int poolSize() {
        return poolSize;
    }

    int mostOfOneUser() {
        return perUser == UNLIMITED ? poolSize : perUser;
    }

    boolean fillsPool() {
        return count() >= poolSize;
    }

    /** Fails what still runs. */
    void close(AmbitException reason) {
        watch.stop();
        watch.holdings().forEach(holding -> holding.fail(reason));
    }

    private boolean acquire(Semaphore share) {
        return share.getQueueLength() < MOST_WAITING && Uninterruptibles.tryAcquireUninterruptibly(share, longestWait);
    }

    /** The right to run one query, which ends with it. */
    final class Turn {
        private final String user;
        private final @Nullable Semaphore share;

        private Turn(String user, @Nullable Semaphore share) {
            this.user = user;
            this.share = share;
        }

        /** {@code create} is given what the holding must call when it ends. */
        <T extends Holding> T start(Function<Consumer<Holding>, T> create) {
            try {
                T holding = create.apply(ended -> {
                    watch.remove(ended);
                    release();
                });
                watch.add(holding, user);
                return holding;
            } catch (RuntimeException | Error e) {
                release();
                throw e;
            }
        }

        private void release() {
            if (share != null) {
                share.release();
            }
        }
    }
}
