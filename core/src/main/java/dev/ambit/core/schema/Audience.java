package dev.ambit.core.schema;

import com.google.common.collect.Sets;
import dev.ambit.policy.Access;
import java.util.Set;

/**
 * Who may know of a view, a metric or another definition in the model: those who may see everything that it reads.
 *
 * @param grants sets of roles, from each of which a caller must have at least one
 */
record Audience(Set<Set<String>> grants) {
    static final Audience EVERYBODY = new Audience(Set.of());

    boolean includes(Access access) {
        return grants.stream().allMatch(access.kind()::isAmong);
    }

    /** Those who are in both. */
    Audience and(Audience other) {
        return new Audience(Set.copyOf(Sets.union(grants, other.grants)));
    }
}
