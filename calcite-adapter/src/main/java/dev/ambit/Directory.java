package dev.ambit;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Maps;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A host's own knowledge of its users, in place of the model's directory queries. It is called from many threads, and
 * its answers are kept for the model's {@code directory.refreshSeconds}. If it throws, the query is refused.
 */
public interface Directory {
    /** Empty for a user who is unknown or disabled. */
    Optional<Account> account(String username);

    /** Every department; asked only for the scope {@code DEPT_AND_SUB}, which is refused if there is no tree. */
    default Optional<List<Department>> tree() {
        return Optional.empty();
    }

    /**
     * One user. Ids of any type are given as their text.
     *
     * @param roles each role's scope: {@code ALL}, {@code DEPT_AND_SUB}, {@code DEPT}, {@code SELF} or {@code CUSTOM}
     * @param departments their own, without those below
     * @param attributes what a policy's {@code where} reads as {@code :name}
     * @param roleDepartments by role, further departments that it reaches
     * @param listAttributes what a policy's {@code where} reads as an array: {@code region = ANY(:regions)}
     */
    record Account(
            @Nullable String id,
            Map<String, String> roles,
            List<String> departments,
            Map<String, String> attributes,
            Map<String, List<String>> roleDepartments,
            Map<String, List<String>> listAttributes) {
        /** An account none of whose attributes is a list. */
        public Account(
                @Nullable String id,
                Map<String, String> roles,
                List<String> departments,
                Map<String, String> attributes,
                Map<String, List<String>> roleDepartments) {
            this(id, roles, departments, attributes, roleDepartments, Map.of());
        }

        /** An account whose roles have no departments of their own. */
        public Account(
                @Nullable String id,
                Map<String, String> roles,
                List<String> departments,
                Map<String, String> attributes) {
            this(id, roles, departments, attributes, Map.of());
        }

        public Account {
            checkArgument(
                    Collections.disjoint(attributes.keySet(), listAttributes.keySet()),
                    "an attribute cannot be both a text and a list");
            roleDepartments = Map.copyOf(Maps.transformValues(roleDepartments, List::copyOf));
            listAttributes = Map.copyOf(Maps.transformValues(listAttributes, List::copyOf));
            roles = Map.copyOf(roles);
            departments = List.copyOf(departments);
            attributes = Map.copyOf(attributes);
        }
    }

    /** One department; a root has no {@code parentId}. */
    record Department(String id, @Nullable String parentId, String name) {}
}
