package dev.ambit.rollout;

import dev.ambit.core.Engine;
import dev.ambit.core.model.DirectoryModel;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Finds the roles that a model names and nobody has. A mistyped one under {@code scopes} leaves the real role its wider reach. */
final class Roles {
    private Roles() {}

    /** The warnings. There are none if the directory cannot list its users. */
    static List<String> unheld(Engine engine) {
        DirectoryModel directory = engine.model().directory();
        if (directory.account() != null && directory.users() == null) {
            return List.of();
        }
        Set<String> unheld = new TreeSet<>(engine.policy()
                .policies()
                .accessOfEveryRole()
                .kind()
                .namedRoles()
                .keySet());
        for (Iterator<String> users = engine.users().usernames().iterator(); users.hasNext() && !unheld.isEmpty(); ) {
            TableAccess.callerOf(engine, users.next())
                    .ifPresent(caller -> unheld.removeAll(caller.roles().keySet()));
        }
        return unheld.stream()
                .map(role -> "the model names the role \"" + role + "\", which no user has")
                .toList();
    }
}
