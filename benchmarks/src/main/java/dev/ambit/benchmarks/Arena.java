package dev.ambit.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.io.Resources;
import dev.ambit.demo.Postgres;
import dev.ambit.demo.Shop;
import dev.ambit.server.signin.Passwords;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.commons.text.StringSubstitutor;

/**
 * One database, and each side's way into it.
 *
 * @param model the demo's, with an audit file
 * @param peers what follows a user's name in the names of their peers' roles
 */
record Arena(Postgres postgres, Path model, String peers) {

    static final List<String> USERS = List.of("manager", "clerk");

    static final String PASSWORD = UUID.randomUUID().toString();

    static final String EAST = " IN (6, 14, 15, 16, 26, 27)";
    private static final String CUSTOMER =
            "id, name, CASE WHEN strpos(substr(email, 2), '@') = 0 THEN '******' ELSE left(email, 1) || '***@' || split_part(email, '@', -1) END AS email, %s AS phone, city, level, credit_limit, dept_id, owner_id, created_at";
    private static final Map<String, String> MASKS = Map.of(
            "sys_user.columns",
                    "id, username, '******'::text AS password, real_name, dept_id, manager_id, enabled, hired_on",
            "user_profile.columns",
                    "user_id, left(id_card, 2) || '****' || right(id_card, 4) AS id_card, '******'::text AS home_address, education, NULL::numeric AS salary");
    private static final Map<String, String> MANAGER = Map.of(
            "user", "manager",
            "sys_user", "dept_id" + EAST,
            "customers", "dept_id" + EAST,
            "customers.columns", CUSTOMER.replace("%s", "phone"),
            "orders", "dept_id" + EAST,
            "tickets", "dept_id" + EAST + " AND (NOT confidential OR user_id = 2)",
            "SalesTarget", "\"deptId\"" + EAST);
    private static final Map<String, String> CLERK = Map.of(
            "user", "clerk",
            "sys_user", "id = 4",
            "customers", "owner_id = 4",
            "customers.columns",
                    CUSTOMER.replace(
                            "%s",
                            "CASE WHEN length(phone) < 7 THEN '******' ELSE left(phone, 3) || '****' || right(phone, 2) END"),
            "orders", "user_id = 4",
            "tickets", "user_id = 4",
            "SalesTarget", "false");

    static Arena prepare(Shop shop) throws IOException {
        Postgres postgres = shop.postgres();
        for (Map<String, String> user : List.of(MANAGER, CLERK)) {
            postgres.execute(
                    Shop.DATABASE,
                    StringSubstitutor.replace(StringSubstitutor.replace(resource("peers.sql"), MASKS), user));
        }
        postgres.execute(
                Shop.DATABASE,
                "ALTER ROLE " + Shop.ROLE + " BYPASSRLS; CREATE ROLE owner LOGIN; GRANT CREATE ON DATABASE "
                        + Shop.DATABASE + " TO owner");
        for (String table : List.of(
                "sys_user", "user_profile", "customers", "orders", "order_items", "tickets", "\"SalesTarget\"")) {
            postgres.execute(Shop.DATABASE, "ALTER TABLE " + table + " ENABLE ROW LEVEL SECURITY");
        }
        // Else a large scan starts where the last one stopped, and a LIMIT keeps other rows for each side.
        postgres.execute(Shop.DATABASE, "ALTER DATABASE " + Shop.DATABASE + " SET synchronize_seqscans = off");
        postgres.execute(Shop.DATABASE, "VACUUM ANALYZE");
        postgres.execute(Shop.DATABASE, "CHECKPOINT");
        String model = Files.readString(shop.modelWithPassword(Passwords.hash(PASSWORD)));
        return new Arena(postgres, audited(model, shop.model().resolveSibling(".")), "");
    }

    /** Writes the shop's model into a folder, with an audit file beside it. */
    static Path audited(String model, Path folder) throws IOException {
        return Files.writeString(
                folder.resolve("audited.json"),
                model.replace("\"limits\"", "\"audit\": {\"file\": \"audit.jsonl\"}, \"limits\""));
    }

    /** The same shop with a closed department under {@code always}, and with orders that are shared under {@code also}. */
    Arena asCompany() throws IOException {
        postgres.execute(Shop.DATABASE, """
                CREATE TABLE order_share AS SELECT id AS order_id, 2 + id % 3 AS user_id FROM orders WHERE id % 40 = 0;
                ALTER TABLE order_share ADD PRIMARY KEY (user_id, order_id);
                ANALYZE order_share;
                GRANT SELECT ON order_share TO PUBLIC""");
        String shared = "id IN (SELECT order_id FROM public.order_share WHERE user_id = ";
        for (Map<String, String> user : List.of(MANAGER, CLERK)) {
            Map<String, String> filters = new HashMap<>(user);
            filters.put("user", user.get("user") + "_company");
            filters.put("orders", "(" + user.get("orders") + " OR " + shared + (user.equals(MANAGER) ? 2 : 4) + "))");
            List.of("sys_user", "customers", "orders", "tickets")
                    .forEach(table -> filters.merge(table, " AND dept_id <> 16", String::concat));
            postgres.execute(
                    Shop.DATABASE,
                    StringSubstitutor.replace(StringSubstitutor.replace(resource("peers.sql"), MASKS), filters));
        }
        ObjectNode json = (ObjectNode) new ObjectMapper().readTree(model.toFile());
        json.put("combineRoles", "union");
        json.withObject("/directory")
                .put("account", "SELECT id, 16 AS closed FROM sys_user WHERE username = :username");
        json.withObject("/always/open").put("column", "dept_id").put("where", "dept_id <> :closed");
        json.withObject("/tables/orders/rows").putArray("also").add(shared + ":id)");
        return new Arena(
                postgres, Files.writeString(model.resolveSibling("company.json"), json.toString()), "_company");
    }

    String url() {
        return postgres.url(Shop.DATABASE);
    }

    static String resource(String name) throws IOException {
        return Resources.toString(Resources.getResource(Arena.class, name), UTF_8);
    }

    Connection ambit(String user) throws SQLException {
        return DriverManager.getConnection("jdbc:ambit:" + model, user, "");
    }

    /** Sees the user's rows and masks through views without a barrier. */
    Connection byHand(String user) throws SQLException {
        return DriverManager.getConnection(url(), "hand_" + user + peers, "");
    }

    Connection rowSecurity(String user) throws SQLException {
        return DriverManager.getConnection(url(), "native_" + user + peers, "");
    }

    /** Sees every row. */
    Connection direct() throws SQLException {
        return DriverManager.getConnection(url(), Shop.ROLE, Shop.PASSWORD);
    }

    /** May create schemas. */
    Connection owner() throws SQLException {
        return DriverManager.getConnection(url(), "owner", "");
    }

    String machine() throws SQLException {
        try (Connection connection = direct()) {
            return "%d cores, %s %s, Java %s, PostgreSQL %s on loopback"
                    .formatted(
                            Runtime.getRuntime().availableProcessors(),
                            System.getProperty("os.name"),
                            System.getProperty("os.arch"),
                            Runtime.version().feature(),
                            connection.getMetaData().getDatabaseProductVersion());
        }
    }
}
