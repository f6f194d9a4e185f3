package dev.ambit.core.model;

import com.google.common.collect.Maps;
import dev.ambit.policy.Attribute;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One user, as the model, a directory or a token describes them. Ids of any type are held as their text.
 *
 * @param roles the name of each role's scope
 * @param departments their own, without those below
 * @param attributes what a policy's {@code where} reads as {@code :name}
 * @param roleDepartments by role, further departments that it reaches
 * @param roleEnds by role, the moment from which the user no longer has it
 */
public record Account(
        @Nullable String id,
        Map<String, String> roles,
        List<String> departments,
        Map<String, Attribute> attributes,
        Map<String, List<String>> roleDepartments,
        Map<String, Instant> roleEnds) {
    public Account {
        roles = Map.copyOf(roles);
        departments = List.copyOf(departments);
        attributes = Map.copyOf(attributes);
        roleDepartments = Map.copyOf(roleDepartments);
        roleEnds = Map.copyOf(roleEnds);
    }

    /** An account whose roles do not end. */
    public Account(
            @Nullable String id,
            Map<String, String> roles,
            List<String> departments,
            Map<String, Attribute> attributes,
            Map<String, List<String>> roleDepartments) {
        this(id, roles, departments, attributes, roleDepartments, Map.of());
    }

    public Map<String, String> rolesAt(Instant time) {
        return Maps.filterKeys(roles, role -> time.isBefore(roleEnds.getOrDefault(role, Instant.MAX)));
    }

    /** When the next role ends, if any has yet to. */
    public Optional<Instant> nextEndAfter(Instant time) {
        return roleEnds.values().stream().filter(time::isBefore).min(Comparator.naturalOrder());
    }
}
