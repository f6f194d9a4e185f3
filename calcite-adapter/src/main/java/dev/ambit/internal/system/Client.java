package dev.ambit.internal.system;

import static java.util.Objects.requireNonNull;

import java.util.Map;

/**
 * A connection over PostgreSQL's protocol, as far as a query can tell.
 *
 * @param database the name that the client asked for
 * @param settings by PostgreSQL's spelling of their names
 */
public record Client(String user, String database, Map<String, String> settings) {
    public static final String TIME_ZONE = "TimeZone";

    public String timeZone() {
        return requireNonNull(settings.get(TIME_ZONE));
    }
}
