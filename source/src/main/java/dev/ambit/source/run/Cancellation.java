package dev.ambit.source.run;

import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import java.sql.SQLException;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Stops one query, from any thread.
 *
 * <p>A source cancels whatever a connection is running, so a late request could hit the connection's next user. A
 * request is therefore sent only while this query waits on the source, and under the lock that {@link #endWait} takes
 * too.
 */
public final class Cancellation {
    private static final Logger LOG = LoggerFactory.getLogger(Cancellation.class);

    /** A request that overtakes its statement is ignored by the server, so it is repeated while the wait lasts. */
    private static final long REPEAT_MILLIS = 250;

    private static final ScheduledThreadPoolExecutor TIMER = timer();

    private volatile @Nullable Supplier<AmbitException> reason;
    private @Nullable Lease waitingOn;
    private @Nullable Future<?> alarm;

    public void cancel() {
        stop(() -> new AmbitException(SqlState.CANCELLED, "the query was cancelled"));
    }

    /** Throws if the query has been stopped. */
    void check() {
        Supplier<AmbitException> stopped = reason;
        if (stopped != null) {
            throw stopped.get();
        }
    }

    synchronized void beginWait(Lease lease) {
        check();
        waitingOn = lease;
    }

    /** Stops the query if the current wait lasts that long. */
    synchronized void stopAfter(long nanos, Supplier<AmbitException> why) {
        alarm = TIMER.schedule(() -> stop(why), nanos, TimeUnit.NANOSECONDS);
    }

    synchronized void endWait() {
        waitingOn = null;
        if (alarm != null) {
            alarm.cancel(false);
            alarm = null;
        }
    }

    private synchronized void stop(Supplier<AmbitException> why) {
        if (reason == null) {
            reason = why;
            signal();
        }
    }

    private synchronized void signal() {
        if (waitingOn == null) {
            return;
        }
        try {
            waitingOn.cancel();
        } catch (SQLException e) {
            LOG.debug("A cancel request could not be sent", e);
        }
        alarm = TIMER.schedule(this::signal, REPEAT_MILLIS, TimeUnit.MILLISECONDS);
    }

    private static ScheduledThreadPoolExecutor timer() {
        ScheduledThreadPoolExecutor timer = new ScheduledThreadPoolExecutor(2, task -> {
            Thread thread = new Thread(task, "ambit-timer");
            thread.setDaemon(true);
            return thread;
        });
        timer.setRemoveOnCancelPolicy(true);
        timer.setKeepAliveTime(1, TimeUnit.MINUTES);
        timer.allowCoreThreadTimeOut(true);
        return timer;
    }
}
