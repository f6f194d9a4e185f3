package dev.ambit.rollout;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import dev.ambit.core.Engine;
import dev.ambit.core.model.DirectoryModel;
import dev.ambit.policy.Access;
import dev.ambit.policy.Caller;
import dev.ambit.policy.Policies;
import dev.ambit.policy.Scope;
import dev.ambit.policy.TablePolicy;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Finds mistakes in the model that show only beside the roles that users really have. */
final class Roles {
    private final Policies policies;
    private final Set<String> unheld;
    private final Set<Object> combinations = new HashSet<>();
    private final Set<String> multiplied = new LinkedHashSet<>();

    private Roles(Policies policies) {
        this.policies = policies;
        this.unheld = new TreeSet<>(policies.namedRoles());
    }

    /** Where the directory cannot list its users, only those under {@code users} are looked at. */
    static List<String> warnings(Engine engine) {
        Roles roles = new Roles(engine.policy().policies());
        if (!roles.unheld.isEmpty()) {
            engine.users()
                    .usernames()
                    .forEach(user -> TableAccess.callerOf(engine, user).ifPresent(roles::note));
        }
        List<String> warnings = new ArrayList<>(roles.multiplied);
        DirectoryModel directory = engine.model().directory();
        roles.unheld.removeAll(directory.scopesOfRoles().keySet());
        if (directory.account() == null || directory.users() != null) {
            // A mistyped role under "scopes" leaves the real one its wider reach.
            roles.unheld.forEach(role -> warnings.add("the model names the role \"" + role + "\", which no user has"));
        }
        return warnings;
    }

    private void note(Caller caller) {
        unheld.removeAll(caller.roles().keySet());
        if (policies.unitesRoles()
                || !combinations.add(policies.accessOf(caller).kind())) {
            return;
        }
        for (TablePolicy table : policies.tables()) {
            findMultiplied(caller, table, table.grantedTo(), table.name());
            new TreeMap<>(table.columnGrants())
                    .forEach((column, roles) -> findMultiplied(caller, table, roles, table.name() + "." + column));
            new TreeMap<>(table.masks()).forEach((column, mask) -> {
                findMultiplied(caller, table, mask.clearFor(), "the real " + table.name() + "." + column);
                findMultiplied(caller, table, mask.lookupFor(), "MATCHES on " + table.name() + "." + column);
            });
        }
    }

    /** Under "widest", what one role opens is open on the rows of all the caller's roles. */
    private void findMultiplied(Caller caller, TablePolicy table, @Nullable Set<String> opening, String what) {
        Access together = policies.accessOf(caller);
        if (opening == null || Collections.disjoint(opening, caller.roles().keySet()) || !together.sees(table)) {
            return;
        }
        Map<String, Scope> holders = Maps.filterKeys(caller.roles(), opening::contains);
        Caller.Seats seats = caller.seats();
        Caller alone = new Caller(
                caller.username(),
                caller.id(),
                holders,
                new Caller.Seats(seats.own(), seats.andBelow(), Maps.filterKeys(seats.byRole(), opening::contains)),
                caller.attributes());
        Scope narrow = Scope.widest(policies.accessOf(alone).scopesBehind(table));
        boolean gainsList = narrow != Scope.ALL
                && table.rows().deptColumn() != null
                && !opening.containsAll(seats.byRole().keySet());
        if (gainsList || Scope.widest(together.scopesBehind(table)).compareTo(narrow) > 0) {
            multiplied.add("roles multiply: " + AccessWords.sorted(holders.keySet()) + " opens " + what + ", and "
                    + AccessWords.sorted(Sets.difference(caller.roles().keySet(), opening)) + " adds rows, so "
                    + caller.username()
                    + " has it on rows that no one role gives. Set \"combineRoles\": \"union\"");
        }
    }
}
