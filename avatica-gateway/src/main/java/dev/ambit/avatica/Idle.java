package dev.ambit.avatica;

import java.time.Duration;

/** The time since something was last used. */
final class Idle {
    private volatile long usedAt = System.nanoTime();

    void touch() {
        usedAt = System.nanoTime();
    }

    boolean isLongerThan(Duration limit) {
        return System.nanoTime() - usedAt > limit.toNanos();
    }
}
