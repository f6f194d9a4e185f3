package dev.ambit.generator.schema;

import dev.ambit.testkit.random.Choices;
import java.util.List;

/**
 * One of the caller's roles.
 *
 * @param listed the departments on its own list
 */
record Role(String name, String scope, List<String> listed) {
    static final String STAFF = "staff";
    static final String PAYROLL = "payroll";

    /** The caller never has it. */
    static final String STRANGER = "stranger";

    static String limitedScope(Choices choices) {
        return choices.of("DEPT", "DEPT_AND_SUB", "DEPT_AND_SUB", "SELF");
    }

    /** A name for the model to give something to. */
    static String anyName(Choices choices) {
        return choices.of(STAFF, PAYROLL, PAYROLL, STRANGER);
    }
}
