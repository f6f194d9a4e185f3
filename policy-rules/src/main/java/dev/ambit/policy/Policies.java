package dev.ambit.policy;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Comparators;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import org.jspecify.annotations.Nullable;

/** The policies of all exposed tables. Thread-safe. */
public final class Policies {
    private final Map<String, TablePolicy> tables = new LinkedHashMap<>();
    private final Map<List<String>, TablePolicy> byStoredName = new HashMap<>();
    private final Set<String> namedRoles;
    private final Set<Map<String, Scope>> overrides = new HashSet<>();
    private final ConcurrentMap<Access.Kind, Access> accesses = new ConcurrentHashMap<>();

    public Policies(List<TablePolicy> policies) {
        this(policies, Set.of());
    }

    /**
     * Throws if a {@code via} leads to a table that is not among these, or in a circle.
     *
     * @param furtherRoles those that tell callers apart although no table's policy names them
     */
    public Policies(List<TablePolicy> policies, Set<String> furtherRoles) {
        namedRoles = new HashSet<>(furtherRoles);
        for (TablePolicy policy : policies) {
            tables.put(policy.name(), policy);
            TablePolicy twin = byStoredName.put(policy.stored().getQualifiedName(), policy);
            if (twin != null) {
                throw new AmbitException(
                        SqlState.BAD_MODEL,
                        "tables." + policy.name() + ": it is the same table as \"" + twin.name() + "\"");
            }
            policy.masks().values().forEach(mask -> namedRoles.addAll(mask.clearFor()));
            namedRoles.addAll(requireNonNullElse(policy.grantedTo(), Set.of()));
            namedRoles.addAll(policy.rows().scopes().keySet());
            overrides.add(policy.rows().scopes());
        }
        Set<String> sound = new HashSet<>();
        policies.forEach(policy -> followVias(policy, new LinkedHashSet<>(), sound));
    }

    public Collection<TablePolicy> tables() {
        return Collections.unmodifiableCollection(tables.values());
    }

    public @Nullable TablePolicy table(String name) {
        return tables.get(name);
    }

    /** By its schema and its name in the source. */
    public @Nullable TablePolicy table(List<String> storedName) {
        return byStoredName.get(storedName);
    }

    public Access accessOf(Caller caller) {
        return access(kind(caller.roles(), !caller.seats().byRole().isEmpty()));
    }

    /** Sees all that any caller can. */
    public Access accessOfEveryRole() {
        return access(new Access.Kind(Scope.ALL, namedRoles));
    }

    /** Whether these roles reach below their departments, in general or on any table. */
    public boolean needTree(Map<String, Scope> roles) {
        Access.Kind kind = kind(roles, false);
        return kind.scope() == Scope.DEPT_AND_SUB
                || overrides.stream().anyMatch(scopes -> kind.scopeUnder(scopes) == Scope.DEPT_AND_SUB);
    }

    public Access access(Access.Kind kind) {
        return accesses.computeIfAbsent(kind, unused -> new Access(this, kind));
    }

    private Access.Kind kind(Map<String, Scope> roles, boolean hasLists) {
        Scope others = Scope.NONE;
        Map<String, Scope> named = new HashMap<>();
        for (Map.Entry<String, Scope> role : roles.entrySet()) {
            if (namedRoles.contains(role.getKey())) {
                named.put(role.getKey(), role.getValue());
            } else {
                others = Comparators.max(others, role.getValue());
            }
        }
        return new Access.Kind(others, named, hasLists, false);
    }

    /** {@code path} holds the tables that have led here, and {@code sound} those that are known to lead nowhere wrong. */
    private void followVias(TablePolicy policy, Set<String> path, Set<String> sound) {
        if (sound.contains(policy.name())) {
            return;
        }
        String place = "tables." + policy.name() + ".rows.via";
        if (!path.add(policy.name())) {
            throw new AmbitException(
                    SqlState.BAD_MODEL,
                    place + ": it leads in a circle: " + String.join(" -> ", path) + " -> " + policy.name());
        }
        for (RowCondition.Via via : policy.rows().vias()) {
            TablePolicy parent = tables.get(via.table());
            if (parent == null) {
                throw new AmbitException(
                        SqlState.BAD_MODEL, place + ": \"" + via.table() + "\" is not under \"tables\"");
            }
            followVias(parent, path, sound);
        }
        path.remove(policy.name());
        sound.add(policy.name());
    }
}
