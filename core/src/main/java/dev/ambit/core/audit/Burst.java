package dev.ambit.core.audit;

import java.time.Duration;

/**
 * Tells when records come so fast, and from this writer alone, that it pays to keep the audit's lock between them. Taking the lock
 * and writing the head file cost about as much as appending the record does. Times are those of {@link System#nanoTime}.
 */
final class Burst {
    /** How long the lock is then kept, and so how long another process may have to wait. */
    static final Duration LENGTH = Duration.ofMillis(50);

    static final int LEAST_RECORDS = 32;

    private static final long LONGEST_GAP = Duration.ofMillis(2).toNanos();
    private static final long LEAST_TIME_ALONE = Duration.ofSeconds(10).toNanos();

    private long latest;
    private int records;
    private long sharedAt;

    Burst(long now) {
        this.latest = now;
        this.sharedAt = now - LEAST_TIME_ALONE;
    }

    /** Counts a record. After a burst the count begins again, so that a waiting process gets its turn. */
    boolean beginsWith(long now) {
        records = now - latest > LONGEST_GAP ? 1 : records + 1;
        latest = now;
        if (records < LEAST_RECORDS) {
            return false;
        }
        records = 0;
        return now - sharedAt >= LEAST_TIME_ALONE;
    }

    void sawAnotherWriter(long now) {
        sharedAt = now;
    }
}
