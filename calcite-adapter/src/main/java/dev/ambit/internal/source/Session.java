package dev.ambit.internal.source;

import com.google.common.collect.Comparators;
import com.google.common.collect.ImmutableMap;
import dev.ambit.postgres.Quoting;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * The settings under which statements run. No caller can change them.
 *
 * @param oneSnapshot whether all statements of a transaction see the same data
 */
public record Session(String searchPath, Duration timeout, boolean oneSnapshot) {
    /** How long after the server should have given up we stop waiting for it to say so. */
    private static final Duration GRACE = Duration.ofSeconds(10);

    private static final Duration LONGEST_WAIT = Duration.ofSeconds(10);

    public Session(String searchPath, Duration timeout) {
        this(searchPath, timeout, false);
    }

    /** How long a query waits for a connection. */
    public Duration longestWait() {
        return Comparators.min(timeout, LONGEST_WAIT);
    }

    Duration socketTimeout() {
        return timeout.plus(GRACE);
    }

    /** Only for a session that is Ambit's for good. */
    String settingsForConnection() {
        return select(settings("default_transaction_read_only").buildOrThrow(), false);
    }

    String settingsForTransaction() {
        return isolation() + select(settings("transaction_read_only").buildOrThrow(), true);
    }

    /**
     * For a session in which a pooler's other clients may have left any setting. All go back to the server's own, and
     * then to those with which the driver connects. The rollback that ends the transaction undoes the reset too.
     */
    String settingsForPooledTransaction(String timeZone, String applicationName) {
        Map<String, String> settings = settings("transaction_read_only")
                .put("DateStyle", "ISO")
                .put("TimeZone", timeZone)
                .put("application_name", applicationName)
                .buildOrThrow();
        return isolation() + "RESET ALL; RESET ROLE; SET LOCAL client_encoding = 'UTF8'; " + select(settings, true);
    }

    private String isolation() {
        return oneSnapshot ? "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ; " : "";
    }

    private ImmutableMap.Builder<String, String> settings(String readOnly) {
        return ImmutableMap.<String, String>builder()
                .put(readOnly, "on")
                .put("search_path", searchPath)
                .put("standard_conforming_strings", "on")
                .put("statement_timeout", Long.toString(timeout.toMillis()));
    }

    private static String select(Map<String, String> settings, boolean local) {
        return settings.entrySet().stream()
                .map(setting -> "pg_catalog.set_config('" + setting.getKey() + "', "
                        + Quoting.string(setting.getValue()) + ", " + local + ")")
                .collect(Collectors.joining(", ", "SELECT ", ""));
    }
}
