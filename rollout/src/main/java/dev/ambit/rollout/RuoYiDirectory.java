package dev.ambit.rollout;

import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.ImmutableMap;
import dev.ambit.rollout.KnownDirectory.Keyed;
import dev.ambit.rollout.KnownDirectory.Purpose;
import java.util.Map;
import java.util.Optional;

/**
 * The users of RuoYi and of its fork RuoYi-Vue-Plus. Flags are characters in some ports and numbers in others, which a
 * quoted literal suits alike.
 */
final class RuoYiDirectory {
    private static final Map<String, Purpose> OWN_TABLES = ImmutableMap.of(
            "sys_(dict_type|dict_data|menu)", Purpose.SHARED_LIST,
            "sys_(post|notice)", Purpose.TENANT_LIST,
            "sys_(role|role_dept|role_menu|user_role|user_post)", Purpose.DIRECTORY,
            "sys_(config|client|social|oper_log|logininfor|user_online|(oss|job|tenant)(_config|_log|_package)?)|gen_table(_column)?|(qrtz|sj)_.*",
                    Purpose.ADMINISTRATION);

    private final DraftTables tables;
    private final boolean isPlus;
    private final boolean hasTenants;
    private final String login;
    private final ImmutableListMultimap.Builder<String, String> reads = ImmutableListMultimap.builder();

    private RuoYiDirectory(DraftTables tables) {
        this.tables = tables;
        this.isPlus = tables.has("sys_user", "create_dept") || tables.has("sys_user", "tenant_id");
        this.hasTenants = tables.has("sys_user", "tenant_id") && tables.has("sys_tenant", "tenant_id");
        // Where there is a login_name, user_name is only for display.
        this.login = tables.has("sys_user", "login_name") ? "login_name" : "user_name";
    }

    static Optional<KnownDirectory> in(DraftTables tables) {
        return new RuoYiDirectory(tables).describe().ifIn(tables);
    }

    private KnownDirectory describe() {
        String liveUsers = liveUsers();
        String held = rolesHeld();
        reads.putAll("sys_role_dept", "role_id", "dept_id");
        Map<String, String> queries = ImmutableMap.of(
                "roles",
                roles(held),
                "departments",
                "SELECT dept_id FROM sys_user WHERE user_id = :id",
                // A role keeps its list when it is given another scope.
                "roleDepartments",
                "SELECT r.role_key, rd.dept_id FROM sys_role_dept rd, " + held
                        + " AND rd.role_id = r.role_id AND r.data_scope = '2'",
                "tree",
                tree(),
                "users",
                "SELECT u." + login + " " + liveUsers);
        return new KnownDirectory(
                isPlus ? "RuoYi-Vue-Plus's" : "RuoYi's",
                new Keyed("sys_user", "user_id"),
                new Keyed("sys_dept", "dept_id"),
                liveUsers,
                login,
                queries,
                reads.build(),
                OWN_TABLES);
    }

    /** Nobody of a tenant that is disabled, deleted or expired can sign in. The first tenant is never checked. */
    private String liveUsers() {
        reads.putAll("sys_user", "user_id", login, "dept_id", "status", "del_flag");
        String live = "FROM sys_user u WHERE u.status = '0' AND u.del_flag = '0'";
        if (!hasTenants) {
            return live;
        }
        reads.put("sys_user", "tenant_id").put("sys_tenant", "tenant_id");
        return live
                + " AND (u.tenant_id = '000000' OR EXISTS (SELECT 1 FROM sys_tenant t WHERE t.tenant_id = u.tenant_id"
                + ifThere("sys_tenant", "status", " AND t.status = '0'")
                + ifThere("sys_tenant", "del_flag", " AND t.del_flag = '0'")
                + ifThere(
                        "sys_tenant",
                        "expire_time",
                        " AND (t.expire_time IS NULL OR t.expire_time > CURRENT_TIMESTAMP)")
                + "))";
    }

    private String rolesHeld() {
        reads.putAll("sys_user_role", "user_id", "role_id")
                .putAll("sys_role", "role_id", "role_key", "data_scope", "status", "del_flag");
        return "sys_user u JOIN sys_user_role ur ON ur.user_id = u.user_id JOIN sys_role r ON r.role_id = ur.role_id"
                + " WHERE u.user_id = :id AND r.status = '0' AND r.del_flag = '0'"
                + (hasTenants ? ifThere("sys_role", "tenant_id", " AND r.tenant_id = u.tenant_id") : "");
    }

    /**
     * User 1 has no scope, whatever their roles are, and nor has a tenant's administrator. Plus's scope 6, "the department
     * and below, or oneself", becomes two roles.
     */
    private String roles(String held) {
        return "SELECT r.role_key, CASE"
                + (hasTenants ? " WHEN r.role_key = 'admin' THEN 'ALL' ELSE CASE" : "")
                + " r.data_scope WHEN '1' THEN 'ALL' WHEN '2' THEN 'CUSTOM' WHEN '3' THEN 'DEPT' WHEN '4' THEN 'DEPT_AND_SUB' WHEN '5' THEN 'SELF'"
                + (isPlus ? " WHEN '6' THEN 'DEPT_AND_SUB'" : "")
                + (hasTenants ? " END" : "")
                + " END FROM " + held
                + (isPlus
                        ? " UNION ALL SELECT concat(r.role_key, '+self'), 'SELF' FROM " + held
                                + " AND r.data_scope = '6'"
                        : "")
                + " UNION ALL SELECT '" + (isPlus ? "superadmin" : "admin")
                + "', 'ALL' FROM sys_user WHERE user_id = :id AND user_id = 1";
    }

    /** RuoYi still counts a deleted department as below its parent; Plus does not. Both count a disabled one. */
    private String tree() {
        reads.putAll("sys_dept", "dept_id", "parent_id", "dept_name");
        return "SELECT dept_id, parent_id, dept_name FROM sys_dept"
                + (isPlus ? ifThere("sys_dept", "del_flag", " WHERE del_flag = '0'") : "");
    }

    /** SQL that reads a column which some versions lack. */
    private String ifThere(String table, String column, String sql) {
        if (!tables.has(table, column)) {
            return "";
        }
        reads.put(table, column);
        return sql;
    }
}
