package dev.ambit.core.model;

import dev.ambit.source.Database;
import dev.ambit.source.SourceKind;
import org.jspecify.annotations.Nullable;

/**
 * A database and the account to read it with.
 *
 * @param url empty if the host brings its own connections
 */
public record SourceModel(
        SourceKind kind,
        String url,
        @Nullable String username,
        @Nullable String password,
        String schema,
        int poolSize,
        boolean allowWritableAccount) {

    public Database connect() {
        return kind.connect(url, username, password);
    }

    /** Leaves out the password, and the URL, which may hold one. */
    @Override
    public String toString() {
        return "SourceModel " + schema;
    }
}
