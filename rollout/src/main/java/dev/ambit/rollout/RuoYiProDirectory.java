package dev.ambit.rollout;

import com.google.common.collect.ImmutableListMultimap;
import com.google.common.collect.ImmutableMap;
import dev.ambit.rollout.KnownDirectory.Keyed;
import dev.ambit.rollout.KnownDirectory.Purpose;
import java.util.Map;
import java.util.Optional;

/** The users of ruoyi-vue-pro. */
final class RuoYiProDirectory {
    private static final Map<String, Purpose> OWN_TABLES = ImmutableMap.of(
            "system_(dict_type|dict_data|menu)", Purpose.SHARED_LIST,
            "system_(post|notice)", Purpose.TENANT_LIST,
            "system_(role|role_menu|user_role|user_post)", Purpose.DIRECTORY,
            "(system|infra|qrtz)_.*", Purpose.ADMINISTRATION,
            "(member|trade|pay|promotion|product|mp)_.*", Purpose.CUSTOMERS);

    /** A role's list is JSON in a text column. This makes {@code ,100,101,} of {@code [100, 101]}. */
    private static final String LIST =
            "replace(replace(replace(replace(r.data_scope_dept_ids, ' ', ''), '\"', ''), '[', ','), ']', ',')";

    private RuoYiProDirectory() {}

    static Optional<KnownDirectory> in(DraftTables tables) {
        ImmutableListMultimap.Builder<String, String> reads = ImmutableListMultimap.<String, String>builder()
                .putAll("system_users", "id", "username", "dept_id", "status", "deleted")
                .putAll("system_user_role", "user_id", "role_id", "deleted")
                .putAll("system_role", "id", "code", "data_scope", "data_scope_dept_ids", "status", "deleted")
                .putAll("system_dept", "id", "parent_id", "name", "deleted");
        String liveUsers = "FROM system_users u WHERE u.status = " + tables.zeroFor("system_users", "status")
                + " AND u." + live(tables, "system_users");
        String held =
                "system_users u JOIN system_user_role ur ON ur.user_id = u.id JOIN system_role r ON r.id = ur.role_id"
                        + " WHERE u.id = :id AND ur." + live(tables, "system_user_role") + " AND r.status = "
                        + tables.zeroFor("system_role", "status") + " AND r."
                        + live(tables, "system_role");
        if (tables.has("system_users", "tenant_id") && tables.has("system_role", "tenant_id")) {
            reads.put("system_users", "tenant_id").put("system_role", "tenant_id");
            held += " AND r.tenant_id = u.tenant_id";
        }
        if (tables.has("system_users", "tenant_id") && tables.has("system_tenant")) {
            reads.put("system_users", "tenant_id").putAll("system_tenant", "id", "status", "deleted", "expire_time");
            liveUsers += " AND EXISTS (SELECT 1 FROM system_tenant t WHERE t.id = u.tenant_id AND t.status = "
                    + tables.zeroFor("system_tenant", "status") + " AND t." + live(tables, "system_tenant")
                    + " AND t.expire_time > CURRENT_TIMESTAMP)";
        }
        Map<String, String> queries = ImmutableMap.of(
                "roles",
                roles(held),
                "departments",
                "SELECT dept_id FROM system_users WHERE id = :id",
                "roleDepartments",
                roleDepartments(held),
                "tree",
                "SELECT id, parent_id, name FROM system_dept WHERE " + live(tables, "system_dept"),
                "users",
                "SELECT u.username " + liveUsers);
        return new KnownDirectory(
                        "ruoyi-vue-pro's",
                        new Keyed("system_users", "id"),
                        new Keyed("system_dept", "id"),
                        liveUsers,
                        "username",
                        queries,
                        reads.build(),
                        OWN_TABLES)
                .ifIn(tables);
    }

    private static String live(DraftTables tables, String table) {
        return "deleted = " + tables.zeroFor(table, "deleted");
    }

    /** A user without a live role sees their own rows. */
    private static String roles(String held) {
        return "SELECT r.code, CASE r.data_scope WHEN '1' THEN 'ALL' WHEN '2' THEN 'CUSTOM' WHEN '3' THEN 'DEPT'"
                + " WHEN '4' THEN 'DEPT_AND_SUB' WHEN '5' THEN 'SELF' END FROM " + held
                + " UNION ALL SELECT 'self', 'SELF' FROM system_users WHERE id = :id AND NOT EXISTS (SELECT 1 FROM "
                + held + ")";
    }

    /** A list always includes the user's own department. */
    private static String roleDepartments(String held) {
        return "SELECT r.code, d.id FROM system_dept d, " + held + " AND r.data_scope = '2' AND (d.id = u.dept_id OR "
                + LIST + " LIKE concat('%,', d.id, ',%'))";
    }
}
