package dev.ambit.server.signin;

import static java.util.Objects.requireNonNullElse;

import dev.ambit.core.Origin;
import dev.ambit.core.User;
import org.jspecify.annotations.Nullable;

/**
 * Who has signed in.
 *
 * @param name what the user is called, which the directory may know better than their token
 * @param actor the service account that acts for the user, if any
 */
public record Identity(User user, String name, @Nullable String actor) {
    public Identity(String name, @Nullable String actor) {
        this(new User.Named(name), name, actor);
    }

    public Origin at(String entrance, Origin.Remote remote) {
        return new Origin(user, actor, entrance, remote, null);
    }

    /** The account whose password was shown. */
    String account() {
        return requireNonNullElse(actor, name);
    }
}
