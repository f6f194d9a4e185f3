package dev.ambit.generator.schema;

import dev.ambit.testkit.random.Choices;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The one caller of a schema.
 *
 * @param unitesRoles whether the model says {@code "combineRoles": "union"}
 */
record Viewer(List<Role> roles, boolean unitesRoles) {
    static final String ID = "4";
    static final List<String> DEPARTMENTS = List.of("2", "3");

    /** 4 to 8 lie below 2. So many make the row filter cost more than a caller's condition, which then runs first. */
    static final String TREE =
            "VALUES (1, NULL), (2, 1), (3, 1), (4, 2), (5, 2), (6, 4), (7, 4), (8, 7), (9, 1), (14, 9)";

    static Viewer random(Choices choices) {
        boolean unitesRoles = choices.oneIn(2);
        List<Role> roles = new ArrayList<>();
        roles.add(new Role(Role.STAFF, choices.oneIn(12) ? "ALL" : Role.limitedScope(choices), List.of()));
        if (unitesRoles || choices.oneIn(3)) {
            String scope = choices.of("SELF", "SELF", "DEPT", "DEPT_AND_SUB", "CUSTOM");
            roles.add(new Role(
                    Role.PAYROLL, scope, scope.equals("CUSTOM") || choices.oneIn(3) ? List.of("3", "14") : List.of()));
        }
        if (choices.oneIn(3)) {
            roles.add(new Role("lister", "CUSTOM", List.of("9")));
        }
        return new Viewer(roles, unitesRoles);
    }

    List<ActingRoles> groups() {
        return unitesRoles
                ? roles.stream().map(role -> new ActingRoles(List.of(role))).toList()
                : List.of(new ActingRoles(roles));
    }

    /** Their keys under {@code users}. */
    Map<String, Object> entry() {
        Map<String, String> scopes = new TreeMap<>();
        roles.forEach(role -> scopes.put(role.name(), role.scope()));
        return new TreeMap<>(Map.of(
                "id",
                ID,
                "roles",
                scopes,
                "departments",
                DEPARTMENTS,
                "attributes",
                new TreeMap<>(Map.of("clearance", "OPEN", "tenant", "1"))));
    }

    /** The model's {@code roles}. */
    Map<String, Object> lists() {
        Map<String, Object> lists = new TreeMap<>();
        roles.stream()
                .filter(role -> !role.listed().isEmpty())
                .forEach(role -> lists.put(role.name(), Map.of("departments", role.listed())));
        return lists;
    }
}
