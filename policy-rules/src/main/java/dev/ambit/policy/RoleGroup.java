package dev.ambit.policy;

import com.google.common.collect.Comparators;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Some of a caller's roles that act as one: the widest scope among them counts, with all that any of them opens. Under
 * {@code "combineRoles": "widest"} all of a caller's roles are one group. Under {@code "union"} each is a group of its own.
 *
 * @param others the widest scope among those of the roles that no policy names
 * @param named the rest of the roles
 * @param hasLists whether any of the roles has a list of departments
 * @param members the roles that count where a value depends on roles, as {@code :roles} does; null for all the caller's. It is
 *     empty where no value does, so that callers whose roles differ only in name share their plans
 */
public record RoleGroup(
        Scope others,
        Map<String, Scope> named,
        boolean hasLists,
        @Nullable Set<String> members) {
    /** The widest scope on a table that gives some roles another scope than their own. */
    public Scope scopeUnder(Map<String, Scope> overrides) {
        Scope widest = others;
        for (Map.Entry<String, Scope> role : named.entrySet()) {
            widest = Comparators.max(widest, overrides.getOrDefault(role.getKey(), role.getValue()));
        }
        return widest;
    }

    /** Whether the group has one of these roles. Null stands for everybody. */
    public boolean isAmong(@Nullable Set<String> roles) {
        return roles == null || !Collections.disjoint(roles, named.keySet());
    }
}
