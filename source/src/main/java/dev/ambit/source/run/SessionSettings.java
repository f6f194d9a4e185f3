package dev.ambit.source.run;

import com.google.common.collect.Comparators;
import java.time.Duration;
import java.util.List;

/**
 * The settings under which statements run. No caller can change them.
 *
 * @param searchPath the schemas in which the source looks for a name that has none; empty for only its own
 */
public record SessionSettings(List<String> searchPath, Duration timeout) {
    /** How long after the server should have given up we stop waiting for it to say so. */
    private static final Duration GRACE = Duration.ofSeconds(10);

    private static final Duration LONGEST_WAIT = Duration.ofSeconds(10);

    /** How long a query waits for a connection. */
    public Duration longestWait() {
        return Comparators.min(timeout, LONGEST_WAIT);
    }

    public Duration socketTimeout() {
        return timeout.plus(GRACE);
    }
}
