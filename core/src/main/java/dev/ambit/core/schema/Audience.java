package dev.ambit.core.schema;

import dev.ambit.policy.Access;
import java.util.Set;

/** Who may know of a definition: those who have a role from each of the {@code grants} of all that it reads. */
record Audience(Set<Set<String>> grants) {
    static final Audience EVERYBODY = new Audience(Set.of());

    boolean includes(Access access) {
        return grants.stream().allMatch(access.kind()::isAmong);
    }
}
