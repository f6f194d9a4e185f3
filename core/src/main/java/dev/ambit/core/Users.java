package dev.ambit.core;

import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.policy.Caller;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Says who a user is. Thread-safe. */
public interface Users {
    /** Throws for a user who is unknown or disabled. */
    default Caller caller(User user) {
        return find(user)
                .orElseThrow(() -> new AmbitException(
                        SqlState.UNKNOWN_CALLER, "the user \"" + user.name() + "\" is unknown or disabled"));
    }

    default Caller caller(String username) {
        return caller(new User.Named(username));
    }

    /** Empty for a user who is unknown or disabled. It throws for an account that cannot be used, or cannot be read. */
    Optional<Caller> find(User user);

    /** Everybody under {@code users}, and those that the directory lists. */
    List<String> usernames();

    /** The attributes that any user under {@code users} has, and those that the directory's query or a token gives. */
    Set<String> attributeNames();

    /** The attributes that a token gives and that keep tenants apart, but that the directory finds its users without. */
    Set<String> uncheckedTenants();

    /** The names of the departments that a caller's scope reaches, or their ids where there is no tree. */
    List<String> departmentNames(Caller caller);

    /** What the directory holds for a user's password. */
    Optional<String> passwordHash(String user);
}
