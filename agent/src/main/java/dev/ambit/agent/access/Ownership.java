package dev.ambit.agent.access;

import dev.ambit.policy.Caller;
import org.jspecify.annotations.Nullable;

/** The rows whose {@code column} holds a caller's {@code id}. Null stands for no rows. */
public record Ownership(String column, String id) {
    static @Nullable Ownership of(@Nullable String column, Caller caller) {
        String id = caller.id();
        return column == null || id == null ? null : new Ownership(column, id);
    }

    static boolean covers(@Nullable Ownership present, @Nullable Ownership earlier) {
        return earlier == null || earlier.equals(present);
    }
}
