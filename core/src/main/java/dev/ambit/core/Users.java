package dev.ambit.core;

import dev.ambit.policy.Caller;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Says who a user is. Thread-safe. */
public interface Users {
    /** Throws for a user who is unknown or disabled. */
    Caller caller(String user);

    /** Everybody under {@code users}, and those that the directory lists. */
    List<String> usernames();

    /** The attributes that any user under {@code users} has, and those that the directory's query gives. */
    Set<String> attributeNames();

    /** The names of the departments that a caller's scope reaches, or their ids where there is no tree. */
    List<String> departmentNames(Caller caller);

    /** What the directory holds for a user's password. */
    Optional<String> passwordHash(String user);
}
