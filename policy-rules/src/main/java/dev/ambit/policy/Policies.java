package dev.ambit.policy;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Comparators;
import dev.ambit.algebra.Defences;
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
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The policies of all exposed tables, and of the model's views. Thread-safe. */
public final class Policies {
    private final Map<String, TablePolicy> tables = new LinkedHashMap<>();
    private final Map<List<String>, TablePolicy> byStoredName = new HashMap<>();
    private final Map<String, ViewPolicy> views;
    private final boolean unitesRoles;
    private final boolean namesRoles;
    private final Defences defences;
    private final Set<String> namedRoles = new HashSet<>();
    private final Set<Map<String, Scope>> overrides = new HashSet<>(Set.of(Map.of()));
    private final ConcurrentMap<Access.Kind, Access> accesses = new ConcurrentHashMap<>();

    public Policies(List<TablePolicy> policies) {
        this(policies, Map.of(), false, Defences.ALL);
    }

    /**
     * Throws if a {@code via} leads to a table that is not among these, or in a circle.
     *
     * @param unitesRoles whether each of a caller's roles acts by itself, as under {@code "combineRoles": "union"}
     */
    public Policies(List<TablePolicy> policies, Map<String, ViewPolicy> views, boolean unitesRoles, Defences defences) {
        this.defences = defences;
        this.views = Map.copyOf(views);
        this.unitesRoles = unitesRoles;
        this.namesRoles = policies.stream()
                .flatMap(policy -> policy.rows().conditions().stream())
                .anyMatch(RowCondition.Sql::namesRoles);
        views.values().forEach(view -> note(view.grantedTo()));
        policies.forEach(this::add);
        Set<String> sound = new HashSet<>();
        policies.forEach(policy -> followVias(policy, new LinkedHashSet<>(), sound));
    }

    /** These and further tables. A caller is of the same {@link Access.Kind} in both, provided that those name no other roles. */
    public Policies with(List<TablePolicy> further) {
        return new Policies(
                Stream.concat(tables.values().stream(), further.stream()).toList(), views, unitesRoles, defences);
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

    public TablePolicy parent(RowPolicy.Parent parent) {
        return requireNonNull(tables.get(parent.table()));
    }

    public Map<String, ViewPolicy> views() {
        return views;
    }

    public ViewPolicy view(String name) {
        return requireNonNull(views.get(name));
    }

    /** Those of the source that holds the tables. */
    public Defences defences() {
        return defences;
    }

    public boolean unitesRoles() {
        return unitesRoles;
    }

    /** The roles that some policy names. Of any other, only the scope matters. */
    public Set<String> namedRoles() {
        return Collections.unmodifiableSet(namedRoles);
    }

    public Access accessOf(Caller caller) {
        return access(
                new Access.Kind(groups(caller.roles(), caller.seats().byRole().keySet()), false, null));
    }

    /** Sees all that any caller can. */
    public Access accessOfEveryRole() {
        return access(new Access.Kind(Scope.ALL, namedRoles));
    }

    /** Whether these roles reach below their departments, in general or on any table. */
    public boolean needTree(Map<String, Scope> roles) {
        return groups(roles, Set.of()).stream()
                .anyMatch(
                        group -> overrides.stream().anyMatch(scopes -> group.scopeUnder(scopes) == Scope.DEPT_AND_SUB));
    }

    public Access access(Access.Kind kind) {
        return accesses.computeIfAbsent(kind, unused -> new Access(this, kind));
    }

    private void add(TablePolicy policy) {
        tables.put(policy.name(), policy);
        TablePolicy twin = byStoredName.put(policy.stored().getQualifiedName(), policy);
        if (twin != null) {
            throw new AmbitException(
                    SqlState.BAD_MODEL,
                    "tables." + policy.name() + ": it is the same table as \"" + twin.name() + "\"");
        }
        for (ColumnMask mask : policy.masks().values()) {
            note(mask.clearFor());
            note(mask.lookupFor());
        }
        note(policy.grantedTo());
        policy.columnGrants().values().forEach(this::note);
        policy.rows().also().forEach(also -> note(also.roles()));
        note(policy.rows().scopes().keySet());
        overrides.add(policy.rows().scopes());
    }

    private void note(@Nullable Set<String> roles) {
        if (roles != null) {
            namedRoles.addAll(roles);
        }
    }

    /** {@code listing} are the roles that have a list of departments. */
    private List<RoleGroup> groups(Map<String, Scope> roles, Set<String> listing) {
        if (!unitesRoles || roles.size() <= 1) {
            return List.of(group(roles, !listing.isEmpty(), null));
        }
        return new TreeMap<>(roles)
                .entrySet().stream()
                        .map(role -> {
                            boolean hasList = listing.contains(role.getKey());
                            return group(
                                    Map.ofEntries(role),
                                    hasList,
                                    hasList || namesRoles ? Set.of(role.getKey()) : Set.of());
                        })
                        .distinct()
                        .toList();
    }

    private RoleGroup group(Map<String, Scope> roles, boolean hasLists, @Nullable Set<String> members) {
        Scope others = Scope.NONE;
        Map<String, Scope> named = new HashMap<>();
        for (Map.Entry<String, Scope> role : roles.entrySet()) {
            if (namedRoles.contains(role.getKey())) {
                named.put(role.getKey(), role.getValue());
            } else {
                others = Comparators.max(others, role.getValue());
            }
        }
        return new RoleGroup(others, named, hasLists, members);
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
        for (RowPolicy.Parent via : policy.rows().parents()) {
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
