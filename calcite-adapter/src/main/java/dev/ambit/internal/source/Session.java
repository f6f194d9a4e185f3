package dev.ambit.internal.source;

import dev.ambit.postgres.Quoting;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The settings under which statements run. No caller can change them. */
public record Session(String searchPath, Duration timeout) {
    /** How long after the server should have given up we stop waiting for it to say so. */
    private static final Duration GRACE = Duration.ofSeconds(10);

    String settingsForConnection() {
        return settings("default_transaction_read_only", false);
    }

    String settingsForTransaction() {
        return settings("transaction_read_only", true);
    }

    Duration socketTimeout() {
        return timeout.plus(GRACE);
    }

    private String settings(String readOnly, boolean local) {
        return Stream.of(
                        Map.entry(readOnly, "on"),
                        Map.entry("search_path", searchPath),
                        Map.entry("standard_conforming_strings", "on"),
                        Map.entry("statement_timeout", Long.toString(timeout.toMillis())))
                .map(setting -> "pg_catalog.set_config('" + setting.getKey() + "', "
                        + Quoting.string(setting.getValue()) + ", " + local + ")")
                .collect(Collectors.joining(", ", "SELECT ", ""));
    }
}
