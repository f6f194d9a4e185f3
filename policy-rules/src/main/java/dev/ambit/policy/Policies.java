package dev.ambit.policy;

import com.google.common.collect.Sets;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import java.util.Collection;
import java.util.Collections;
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
    private final Set<String> clearingRoles = new HashSet<>();
    private final ConcurrentMap<Access.Kind, Access> accesses = new ConcurrentHashMap<>();

    /** Throws if a {@code via} leads to a table that is not among these, or in a circle. */
    public Policies(List<TablePolicy> policies) {
        for (TablePolicy policy : policies) {
            tables.put(policy.name(), policy);
            policy.masks().values().forEach(mask -> clearingRoles.addAll(mask.clearFor()));
        }
        Set<String> sound = new HashSet<>();
        policies.forEach(policy -> followVia(policy, sound));
    }

    public Collection<TablePolicy> tables() {
        return Collections.unmodifiableCollection(tables.values());
    }

    public @Nullable TablePolicy table(String name) {
        return tables.get(name);
    }

    public Access accessOf(Caller caller) {
        return access(new Access.Kind(
                caller.scope(), Set.copyOf(Sets.intersection(caller.roles().keySet(), clearingRoles))));
    }

    public Access access(Access.Kind kind) {
        return accesses.computeIfAbsent(kind, unused -> new Access(this, kind));
    }

    private void followVia(TablePolicy start, Set<String> sound) {
        Set<String> path = new LinkedHashSet<>();
        TablePolicy policy = start;
        while (!sound.contains(policy.name())
                && policy.rows() != null
                && policy.rows().via() != null) {
            String place = "tables." + policy.name() + ".rows.via";
            if (!path.add(policy.name())) {
                throw new AmbitException(
                        SqlState.BAD_MODEL,
                        place + ": it leads in a circle: " + String.join(" -> ", path) + " -> " + policy.name());
            }
            String parent = policy.rows().via().table();
            policy = tables.get(parent);
            if (policy == null) {
                throw new AmbitException(SqlState.BAD_MODEL, place + ": \"" + parent + "\" is not under \"tables\"");
            }
        }
        sound.addAll(path);
    }
}
