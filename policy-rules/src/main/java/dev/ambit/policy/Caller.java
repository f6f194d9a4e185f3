package dev.ambit.policy;

import com.google.common.collect.Maps;
import dev.ambit.algebra.PolicyValue;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Who is asking. Ids of any type are held as their text, which the source reads as the type of the column beside it.
 *
 * @param id null for an account that has none
 * @param attributes for policies only, and never shown; one whose value is NULL is absent
 */
public record Caller(
        String username, @Nullable String id, Map<String, Scope> roles, Seats seats, Map<String, String> attributes) {
    /**
     * A caller's departments.
     *
     * @param andBelow their own with all below those, if any of their scopes goes that far
     * @param byRole the lists of those of their roles that have one
     */
    public record Seats(List<String> own, List<String> andBelow, Map<String, List<String>> byRole) {}

    public Caller {
        roles = Map.copyOf(roles);
        attributes = Map.copyOf(attributes);
    }

    /** A caller whose departments are the same under either scope. */
    public Caller(
            String username,
            @Nullable String id,
            Map<String, Scope> roles,
            List<String> departments,
            Map<String, String> attributes) {
        this(username, id, roles, new Seats(List.copyOf(departments), List.copyOf(departments), Map.of()), attributes);
    }

    public Scope scope() {
        return Scope.widest(roles.values());
    }

    /** Their own departments, and the further ones that their scope reaches. */
    public List<String> departments() {
        return departments(scope() == Scope.DEPT_AND_SUB ? Scope.DEPT_AND_SUB : Scope.DEPT, Set.of());
    }

    public List<String> departmentsFor(PolicyValue value) {
        return departments(Scope.valueOf(value.name()), value.rolesLeftOut());
    }

    /** The departments that a scope reaches, and those that the caller's roles list, except for the roles left out. */
    public List<String> departments(Scope scope, Set<String> rolesLeftOut) {
        List<String> byScope =
                scope == Scope.DEPT_AND_SUB ? seats.andBelow() : scope == Scope.DEPT ? seats.own() : List.of();
        if (seats.byRole().isEmpty()) {
            return byScope;
        }
        Set<String> all = new LinkedHashSet<>(byScope);
        Maps.filterKeys(seats.byRole(), role -> !rolesLeftOut.contains(role))
                .values()
                .forEach(all::addAll);
        return List.copyOf(all);
    }

    /** What {@code :name} stands for in a policy. If the caller has no such value, the query is refused. */
    public String valueOf(String name) {
        String value = switch (name) {
            case "id" -> id;
            case "username" -> username;
            default -> attributes.get(name);
        };
        if (value == null) {
            throw new AmbitException(
                            SqlState.FORBIDDEN, "a row policy needs your \"" + name + "\", which your account lacks")
                    .withHint("Ask an administrator to complete the account.");
        }
        return value;
    }

    @Override
    public String toString() {
        return username + " (" + scope() + ")";
    }
}
