package dev.ambit.core;

import org.jspecify.annotations.Nullable;

/** What a server puts on record besides queries. No method throws: a record that cannot be written is logged. Thread-safe. */
public interface AuditTrail {
    /** {@code name} is the one that the client gave, if it gave any. */
    void signInFailed(@Nullable String name, String entrance, Origin.Remote remote, String sqlState);

    /** So many further sign-ins have failed, and were not recorded one by one. */
    void signInsOmitted(long count);

    /** The model with this digest is now in force, in place of the {@code previous} one. */
    void modelLoaded(String digest, String previous);

    /** The model's file has changed, but this model stays in force. */
    void modelRefused(String sqlState);
}
