package dev.ambit.source.run;

import java.util.Map;
import java.util.Optional;

/** What a client with a session of its own must be told of the source's sessions. Thread-safe. */
public interface SourceSettings {
    /** The source's version, and how it writes dates and times unless a query asks for another zone. */
    Map<String, String> usual();

    /** The source's own spelling of a time zone, if it knows that zone. */
    Optional<String> timeZone(String name);

    /** Refuses a query whose policy reads the time zone, unless it asks for the usual one under any name. */
    void requireUsualZone(String zone);
}
