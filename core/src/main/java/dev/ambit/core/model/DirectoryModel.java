package dev.ambit.core.model;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The queries that say who a caller is. Any of them may be absent.
 *
 * @param source null if they run on the model's source
 * @param listsOfRoles the departments under {@code roles}, by role
 * @param scopesOfRoles the scopes under {@code roles}, by role
 */
public record DirectoryModel(
        @Nullable String account,
        @Nullable String roles,
        @Nullable String departments,
        @Nullable String tree,
        @Nullable String password,
        @Nullable String roleDepartments,
        @Nullable String users,
        Map<String, List<String>> listsOfRoles,
        Map<String, String> scopesOfRoles,
        ClaimMapping claims,
        @Nullable SourceModel source,
        Duration refresh) {
    /** Those that are present. */
    List<String> queries() {
        return Stream.of(account, roles, departments, tree, password, roleDepartments, users)
                .filter(Objects::nonNull)
                .toList();
    }
}
