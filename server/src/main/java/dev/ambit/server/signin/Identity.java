package dev.ambit.server.signin;

import static java.util.Objects.requireNonNullElse;

import dev.ambit.core.Origin;
import org.jspecify.annotations.Nullable;

/**
 * Who has signed in.
 *
 * @param actor the service account that acts for the user, if any
 */
public record Identity(String user, @Nullable String actor) {
    public Origin at(String entrance) {
        return new Origin(user, actor, entrance, null);
    }

    /** The account whose credentials were shown. */
    String account() {
        return requireNonNullElse(actor, user);
    }
}
