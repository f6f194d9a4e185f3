package dev.ambit.generator.schema;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** Roles that act as one: all the caller's under {@code "widest"}, and a single one under {@code "union"}. */
record ActingRoles(List<Role> members) {
    /** Sees of a column only what everybody does. */
    static final ActingRoles NOBODY = new ActingRoles(List.of());

    private static final List<String> NARROWEST_FIRST = List.of("CUSTOM", "SELF", "DEPT", "DEPT_AND_SUB", "ALL");

    boolean has(String name) {
        return members.stream().anyMatch(role -> role.name().equals(name));
    }

    /** {@code scopes} is a table's key of that name. */
    String scopeUnder(Map<String, String> scopes) {
        return members.stream()
                .map(role -> scopes.getOrDefault(role.name(), role.scope()))
                .max(Comparator.comparing(NARROWEST_FIRST::indexOf))
                .orElseThrow();
    }

    List<String> departmentsUnder(Map<String, String> scopes) {
        List<String> departments = new ArrayList<>();
        for (Role role : members) {
            if (scopes.getOrDefault(role.name(), "CUSTOM").equals("CUSTOM")) {
                departments.addAll(role.listed());
            }
        }
        String scope = scopeUnder(scopes);
        if (scope.startsWith("DEPT")) {
            departments.addAll(Viewer.DEPARTMENTS);
        }
        if (scope.equals("DEPT_AND_SUB")) {
            departments.addAll(List.of("4", "5", "6", "7", "8"));
        }
        return departments;
    }
}
