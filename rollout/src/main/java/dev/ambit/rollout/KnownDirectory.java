package dev.ambit.rollout;

import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ListMultimap;
import java.util.Map;
import java.util.Optional;

/**
 * A layout of users, roles and departments that {@code init} recognises.
 *
 * @param liveUsers the {@code FROM} and {@code WHERE} that find the live users, whose table they call {@code u}
 * @param login the column of the name with which a user signs in
 * @param queries the directory's other queries, by their keys in the model
 * @param reads the columns that all these read, by table
 * @param ownTables what is known of the application's other tables. The first pattern that fits a name counts
 */
record KnownDirectory(
        String name,
        Keyed users,
        Keyed departments,
        String liveUsers,
        String login,
        Map<String, String> queries,
        ListMultimap<String, String> reads,
        Map<String, Purpose> ownTables) {
    record Keyed(String table, String key) {}

    /** What an application keeps in one of its tables. */
    enum Purpose {
        /** Such as dictionaries and menus. Without a tenant column, all tenants share them. */
        SHARED_LIST,
        /** Such as departments and notices, which all of one tenant may read. */
        TENANT_LIST,
        /** Who has which role or department. */
        DIRECTORY,
        /** Settings, logs and tokens. */
        ADMINISTRATION,
        /** Its {@code user_id} is a customer's, and may equal that of one of the staff. */
        CUSTOMERS,
        UNKNOWN
    }

    static Optional<KnownDirectory> among(DraftTables tables) {
        return shop().ifIn(tables).or(() -> RuoYiDirectory.in(tables)).or(() -> RuoYiProDirectory.in(tables));
    }

    /** Empty if a column that it reads is missing. */
    Optional<KnownDirectory> ifIn(DraftTables tables) {
        return reads.entries().stream().allMatch(read -> tables.has(read.getKey(), read.getValue()))
                ? Optional.of(this)
                : Optional.empty();
    }

    Purpose purposeOf(String table) {
        if (table.equals(users.table())) {
            return Purpose.UNKNOWN;
        } else if (table.equals(departments.table())) {
            return Purpose.TENANT_LIST;
        }
        return ownTables.entrySet().stream()
                .filter(own -> table.matches(own.getKey()))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse(Purpose.UNKNOWN);
    }

    private static KnownDirectory shop() {
        return new KnownDirectory(
                "the shop's",
                new Keyed("sys_user", "id"),
                new Keyed("sys_dept", "id"),
                "FROM sys_user u WHERE u.enabled",
                "username",
                ImmutableMap.of(
                        "roles",
                                "SELECT r.code, r.data_scope FROM sys_user_role ur JOIN sys_role r ON r.id = ur.role_id WHERE ur.user_id = :id",
                        "departments", "SELECT dept_id FROM sys_user_dept WHERE user_id = :id",
                        "tree", "SELECT id, parent_id, name FROM sys_dept",
                        "users", "SELECT username FROM sys_user WHERE enabled"),
                ImmutableListMultimap.<String, String>builder()
                        .putAll("sys_user", "id", "username", "enabled")
                        .putAll("sys_role", "id", "code", "data_scope")
                        .putAll("sys_user_role", "user_id", "role_id")
                        .putAll("sys_user_dept", "user_id", "dept_id")
                        .putAll("sys_dept", "id", "parent_id", "name")
                        .build(),
                Map.of("sys_(role|user_role|user_dept)", Purpose.DIRECTORY));
    }
}
