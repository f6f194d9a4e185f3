package dev.ambit.rollout;

import com.google.common.collect.ImmutableMap;
import dev.ambit.source.catalog.StoredTable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A layout of users, roles and departments that {@code init} recognises.
 *
 * @param reads the columns that its queries read, by table, all of which must exist
 */
record KnownDirectory(
        String name,
        String userKey,
        String deptKey,
        String userName,
        Map<String, String> queries,
        Map<String, List<String>> reads) {
    static final String USERS = "sys_user";
    static final String DEPARTMENTS = "sys_dept";

    private static final KnownDirectory SHOP = new KnownDirectory(
            "the shop's",
            "id",
            "id",
            "username",
            ImmutableMap.of(
                    "account", "SELECT id FROM sys_user WHERE username = :username AND enabled",
                    "roles",
                            "SELECT r.code, r.data_scope FROM sys_user_role ur JOIN sys_role r ON r.id = ur.role_id WHERE ur.user_id = :id",
                    "departments", "SELECT dept_id FROM sys_user_dept WHERE user_id = :id",
                    "tree", "SELECT id, parent_id, name FROM sys_dept",
                    "users", "SELECT username FROM sys_user WHERE enabled"),
            ImmutableMap.of(
                    USERS,
                    List.of("id", "username", "enabled"),
                    "sys_role",
                    List.of("id", "code", "data_scope"),
                    "sys_user_role",
                    List.of("user_id", "role_id"),
                    "sys_user_dept",
                    List.of("user_id", "dept_id"),
                    DEPARTMENTS,
                    List.of("id", "parent_id", "name")));

    /** Its flags are characters in some ports and numbers in others, which a quoted literal suits alike. */
    private static KnownDirectory ruoYi(String login) {
        String live = "status = '0' AND del_flag = '0'";
        String held = "FROM sys_user_role ur JOIN sys_role r ON r.role_id = ur.role_id";
        return new KnownDirectory(
                "RuoYi's",
                "user_id",
                "dept_id",
                login,
                ImmutableMap.of(
                        "account", "SELECT user_id FROM sys_user WHERE " + login + " = :username AND " + live,
                        "roles",
                                "SELECT role_key, CASE data_scope WHEN '1' THEN 'ALL' WHEN '2' THEN 'CUSTOM' WHEN '3' THEN 'DEPT'"
                                        + " WHEN '4' THEN 'DEPT_AND_SUB' WHEN '5' THEN 'SELF' END " + held
                                        + " WHERE ur.user_id = :id AND " + live,
                        "departments", "SELECT dept_id FROM sys_user WHERE user_id = :id",
                        "roleDepartments",
                                "SELECT role_key, rd.dept_id " + held
                                        + " JOIN sys_role_dept rd ON rd.role_id = r.role_id"
                                        + " WHERE ur.user_id = :id AND data_scope = '2' AND " + live,
                        "tree", "SELECT dept_id, parent_id, dept_name FROM sys_dept",
                        "users", "SELECT " + login + " FROM sys_user WHERE " + live),
                ImmutableMap.of(
                        USERS,
                        List.of("user_id", login, "dept_id", "status", "del_flag"),
                        "sys_role",
                        List.of("role_id", "role_key", "data_scope", "status", "del_flag"),
                        "sys_user_role",
                        List.of("user_id", "role_id"),
                        "sys_role_dept",
                        List.of("role_id", "dept_id"),
                        DEPARTMENTS,
                        List.of("dept_id", "parent_id", "dept_name")));
    }

    /** Where RuoYi has a {@code login_name}, its {@code user_name} is only for display. */
    static Optional<KnownDirectory> among(Map<String, StoredTable> tables) {
        return Stream.of(SHOP, ruoYi("login_name"), ruoYi("user_name"))
                .filter(known -> known.reads.entrySet().stream().allMatch(read -> {
                    StoredTable table = tables.get(read.getKey());
                    return table != null && table.columnNames().containsAll(read.getValue());
                }))
                .findFirst();
    }

    /** Whether a table only says who has which role or department. */
    boolean isPlumbing(String table) {
        return reads.containsKey(table) && !table.equals(USERS) && !table.equals(DEPARTMENTS);
    }
}
