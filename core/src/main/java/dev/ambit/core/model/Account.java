package dev.ambit.core.model;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One user, as the model or a directory lists them. Ids of any type are held as their text.
 *
 * @param roles the name of each role's scope
 * @param departments their own, without those below
 * @param attributes what a policy's {@code where} reads as {@code :name}
 * @param roleDepartments by role, further departments that it reaches
 */
public record Account(
        @Nullable String id,
        Map<String, String> roles,
        List<String> departments,
        Map<String, String> attributes,
        Map<String, List<String>> roleDepartments) {
    public Account {
        roles = Map.copyOf(roles);
        departments = List.copyOf(departments);
        attributes = Map.copyOf(attributes);
        roleDepartments = Map.copyOf(roleDepartments);
    }
}
