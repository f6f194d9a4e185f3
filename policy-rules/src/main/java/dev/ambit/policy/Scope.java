package dev.ambit.policy;

import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.Optional;

/** How far a role reaches, from the narrowest to the widest. */
public enum Scope {
    /** Not a role's scope, but that of a caller who has no role. */
    NONE("only the tables that are open to all"),
    /** A role that reaches no further than its own list of departments. */
    CUSTOM("the departments listed for your roles"),

    SELF("your own rows"),
    DEPT("your departments"),
    DEPT_AND_SUB("your departments and all below them"),
    ALL("all departments");

    private final String description;

    Scope(String description) {
        this.description = description;
    }

    /** The scope that a role may have under this name. */
    public static Optional<Scope> ofRole(String name) {
        return Arrays.stream(values())
                .filter(scope -> scope != NONE && scope.name().equals(name))
                .findFirst();
    }

    public static Scope widest(Collection<Scope> scopes) {
        return scopes.stream().max(Comparator.naturalOrder()).orElse(NONE);
    }

    /** The reach in plain words, addressed to the caller. */
    public String description() {
        return description;
    }
}
