package dev.ambit.policy;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.ambit.algebra.PolicyValue;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Who is asking. Ids of any type are held as their text, which the source reads as the type of the column beside it.
 *
 * @param id null for an account that has none
 * @param attributes for policies only, and never shown; one whose value is NULL is absent
 */
public record Caller(
        String username,
        @Nullable String id,
        Map<String, Scope> roles,
        Seats seats,
        Map<String, Attribute> attributes) {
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
            Map<String, Attribute> attributes) {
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
        Set<String> listing = seats.byRole().keySet();
        Set<String> leftOut = value.onlyRoles() == null
                ? value.rolesLeftOut()
                : Sets.union(value.rolesLeftOut(), Sets.difference(listing, value.onlyRoles()));
        return departments(Scope.valueOf(value.name()), leftOut);
    }

    /** The departments that a scope reaches, and those that the caller's roles list, except for the roles left out. */
    private List<String> departments(Scope scope, Set<String> rolesLeftOut) {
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

    /**
     * The text of a value that a policy needs. If the caller has no such value, the query is refused.
     *
     * @param array spells a list as the source reads it
     */
    public String valueOf(PolicyValue value, Function<List<String>, String> array) {
        return find(value, array)
                .orElseThrow(() -> new AmbitException(
                                SqlState.FORBIDDEN,
                                "a row policy needs your \"" + value.name() + "\", which your account lacks")
                        .withHint("Ask an administrator to complete the account."));
    }

    /** Like {@link #valueOf}, but empty if the caller has no such value. */
    public Optional<String> find(PolicyValue value, Function<List<String>, String> array) {
        if (value.source() == PolicyValue.Source.DEPARTMENTS) {
            return Optional.of(array.apply(departmentsFor(value)));
        }
        String attribute = Optional.ofNullable(attributes.get(value.name()))
                .map(own -> own.spelled(array))
                .orElse(null);
        return Optional.ofNullable(
                switch (value.name()) {
                    case "id" -> id;
                    case "username" -> username;
                    case PolicyValue.ROLES ->
                        attribute != null
                                ? attribute
                                : array.apply(List.copyOf(
                                        new TreeSet<>(requireNonNullElse(value.onlyRoles(), roles.keySet()))));
                    case "departments" -> attribute != null ? attribute : array.apply(seats.own());
                    default -> attribute;
                });
    }

    @Override
    public String toString() {
        return username + " (" + scope() + ")";
    }
}
