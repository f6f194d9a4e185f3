package dev.ambit.generator.schema;

import dev.ambit.testkit.random.Choices;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The one caller of a schema, who sits in departments 2 and 3.
 *
 * @param hasList whether a second role adds department 9
 */
record Viewer(String scope, boolean hasList) {
    static final String ID = "4";
    static final String ROLE = "staff";

    /** 4 to 8 lie below 2. So many make the row filter cost more than a caller's condition, which then runs first. */
    static final String TREE =
            "VALUES (1, NULL), (2, 1), (3, 1), (4, 2), (5, 2), (6, 4), (7, 4), (8, 7), (9, 1), (14, 9)";

    static Viewer random(Choices choices) {
        return new Viewer(choices.oneIn(12) ? "ALL" : limitedScope(choices), choices.oneIn(3));
    }

    static String limitedScope(Choices choices) {
        return choices.of("DEPT", "DEPT_AND_SUB", "DEPT_AND_SUB", "SELF");
    }

    List<String> departmentsUnder(String scopeOnTable) {
        List<String> departments = new ArrayList<>(hasList ? List.of("9") : List.of());
        if (scopeOnTable.startsWith("DEPT")) {
            departments.addAll(List.of("2", "3"));
        }
        if (scopeOnTable.equals("DEPT_AND_SUB")) {
            departments.addAll(List.of("4", "5", "6", "7", "8"));
        }
        return departments;
    }

    /** Their keys under {@code users}. */
    Map<String, Object> entry() {
        return new TreeMap<>(Map.of(
                "id",
                ID,
                "roles",
                hasList ? Map.of(ROLE, scope, "lister", "CUSTOM") : Map.of(ROLE, scope),
                "departments",
                List.of(2, 3),
                "attributes",
                Map.of("clearance", "OPEN")));
    }
}
