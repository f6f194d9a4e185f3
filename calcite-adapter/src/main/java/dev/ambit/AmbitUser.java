package dev.ambit;

import static java.util.Objects.requireNonNull;

import dev.ambit.core.Origin;
import dev.ambit.core.User;

/** Somebody whom the host has authenticated. */
public final class AmbitUser {
    private final User user;

    private AmbitUser(User user) {
        this.user = user;
    }

    /** Ambit looks the name up under the model's {@code users}, and then in the directory. */
    public static AmbitUser named(String name) {
        return new AmbitUser(new User.Named(requireNonNull(name, "name")));
    }

    /**
     * The account is taken as it is, even if the model or the directory knows the name. Only the department tree is
     * still read, for the scope {@code DEPT_AND_SUB}.
     */
    public static AmbitUser resolved(String name, Directory.Account account) {
        return new AmbitUser(new User.Resolved(requireNonNull(name, "name"), HostAccounts.convert(account)));
    }

    Origin at(String entrance) {
        return new Origin(user, entrance);
    }

    @Override
    public String toString() {
        return user.name();
    }
}
