package dev.ambit.internal.engine;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.LoadingCache;
import com.google.common.collect.Comparators;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The queries that hold a connection, and each user's share of them. */
final class Running {
    static final int UNLIMITED = 0;

    private static final Duration LONGEST_WAIT = Duration.ofSeconds(10);

    /** Each of them holds one of the server's threads. */
    private static final int MOST_WAITING = 64;

    private final int poolSize;
    private final int perUser;
    private final Duration timeout;
    private final Map<Execution, Turn> executions = new ConcurrentHashMap<>();
    private final LoadingCache<String, Semaphore> shares;

    Running(int poolSize, int perUser, Duration timeout) {
        this.poolSize = poolSize;
        this.perUser = perUser;
        this.timeout = timeout;
        this.shares =
                Caffeine.newBuilder().weakValues().executor(Runnable::run).build(user -> new Semaphore(perUser, true));
    }

    /** Waits until the user is below their share. The turn must then be started. */
    Turn awaitTurn(String user) {
        Semaphore share = perUser == UNLIMITED ? null : shares.get(user);
        reclaim(share);
        if (share != null && !acquire(share)) {
            throw new AmbitException(
                            SqlState.TOO_MANY_CONNECTIONS,
                            "you have " + perUser + " queries running or unread, which is the limit for one user")
                    .withHint("Read each result to its end or close its statement, and run fewer at once.");
        }
        return new Turn(share);
    }

    int count() {
        return executions.size();
    }

    void failAll(AmbitException reason) {
        executions.keySet().forEach(execution -> execution.fail(reason));
    }

    private boolean acquire(Semaphore share) {
        return share.getQueueLength() < MOST_WAITING
                && Uninterruptibles.tryAcquireUninterruptibly(share, Comparators.min(timeout, LONGEST_WAIT));
    }

    /** A forgotten result may never be collected, and enough of them would keep their user or everybody out for good. */
    private void reclaim(@Nullable Semaphore share) {
        boolean poolIsFull = executions.size() >= poolSize;
        if (poolIsFull || (share != null && share.availablePermits() == 0)) {
            executions.forEach((execution, turn) -> {
                if (poolIsFull || Objects.equals(turn.share, share)) {
                    execution.abandonIfIdleFor(timeout);
                }
            });
        }
    }

    /** The right to run one query, which ends with it. */
    final class Turn {
        private final @Nullable Semaphore share;

        private Turn(@Nullable Semaphore share) {
            this.share = share;
        }

        /** {@code create} is given what the execution must call when it ends. */
        Execution start(Function<Consumer<Execution>, Execution> create) {
            try {
                Execution execution = create.apply(ended -> {
                    executions.remove(ended);
                    release();
                });
                executions.put(execution, this);
                return execution;
            } catch (RuntimeException e) {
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
