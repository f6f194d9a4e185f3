package dev.ambit.internal.model;

import org.jspecify.annotations.Nullable;

/**
 * A database and the account to read it with.
 *
 * @param url empty if the host brings its own connections
 */
public record SourceModel(
        String url,
        @Nullable String username,
        @Nullable String password,
        String schema,
        int poolSize,
        boolean allowWritableAccount) {

    /** Leaves out the password, and the URL, which may hold one. */
    @Override
    public String toString() {
        return "SourceModel " + schema;
    }
}
