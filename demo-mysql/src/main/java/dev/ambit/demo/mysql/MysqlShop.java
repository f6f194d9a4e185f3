package dev.ambit.demo.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.ambit.demo.Question;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.commons.io.IOUtils;
import org.apache.commons.text.StringSubstitutor;
import org.jspecify.annotations.Nullable;

/** The demo's shop on {@link Mysql}, with a read-only account, and with each user's share of it written by hand. */
public final class MysqlShop {
    /** Those for whom there is {@link #byHand}. */
    public static final List<String> USERS = List.of("manager", "clerk");

    private static final String PASSWORD = "read-only-demo";
    private static final String EAST = " IN (6, 14, 15, 16, 26, 27)";
    private static final Map<String, Map<String, String>> FILTERS = Map.of(
            "manager",
                    Map.of(
                            "sys_user",
                            "dept_id" + EAST,
                            "customers",
                            "dept_id" + EAST,
                            "phone",
                            "phone",
                            "orders",
                            "dept_id" + EAST,
                            "tickets",
                            "dept_id" + EAST + " AND (NOT confidential OR user_id = 2)",
                            "SalesTarget",
                            "deptId" + EAST),
            "clerk",
                    Map.of(
                            "sys_user",
                            "id = 4",
                            "customers",
                            "owner_id = 4",
                            "phone",
                            "IF(CHAR_LENGTH(phone) < 7, '******', CONCAT(LEFT(phone, 3), '****', RIGHT(phone, 2)))",
                            "orders",
                            "user_id = 4",
                            "tickets",
                            "user_id = 4",
                            "SalesTarget",
                            "FALSE"));

    /** As on PostgreSQL, the account has nothing on {@code payments}, and only two columns of {@code users}. */
    private static final List<String> READABLE = List.of(
            "sys_dept",
            "sys_role",
            "sys_user",
            "sys_user_role",
            "sys_user_dept",
            "user_profile",
            "products",
            "customers",
            "orders",
            "order_items",
            "tickets",
            "SalesTarget");

    private static final Map<String, String> KEYS = Map.of(
            "sys_dept",
            "id",
            "products",
            "id",
            "users",
            "id",
            "sys_user",
            "id",
            "user_profile",
            "user_id",
            "customers",
            "id",
            "orders",
            "id",
            "order_items",
            "id",
            "tickets",
            "id",
            "SalesTarget",
            "deptId, year, month");

    private static @Nullable MysqlShop shared;

    private final Mysql server = Mysql.shared();
    private final String database;

    /** A shop with {@code scale} times the customers, orders and tickets. */
    public MysqlShop(int scale) {
        this.database = server.create("SET @scale = " + scale + ";\n" + resource("mysql/data.sql"));
        server.execute(
                database,
                "CREATE USER " + database + " IDENTIFIED BY '" + PASSWORD + "'; GRANT SELECT (id, city) ON users TO "
                        + database);
        READABLE.forEach(table -> server.execute(database, "GRANT SELECT ON " + table + " TO " + database));
    }

    /** One shop for all of a JVM's tests, which must not change it. */
    public static synchronized MysqlShop shared() {
        if (shared == null) {
            shared = new MysqlShop(1);
        }
        return shared;
    }

    /** What people ask of the shop, in MySQL's idiom. */
    public static List<Question> questions() {
        return Question.parseAll(resource("mysql/questions.sql"));
    }

    /** Its account has the same name. */
    public String database() {
        return database;
    }

    /** A new file with the project's {@code model.json}, but for its source and for the SQL that is in PostgreSQL's dialect. */
    public Path model() {
        try {
            ObjectNode model = (ObjectNode) new ObjectMapper().readTree(resource("model.json"));
            model.putObject("source")
                    .put("url", server.url(database))
                    .put("username", database)
                    .put("password", PASSWORD);
            model.withObject("/tables/SalesTarget/dimensions/month_start")
                    .put("expression", "MAKEDATE(year, 1) + INTERVAL (month - 1) MONTH");
            model.withObject("/examples/1")
                    .put(
                            "sql",
                            "SELECT DATE_FORMAT(order_date, '%Y-%m') AS month, MEASURE(revenue) FROM orders WHERE YEAR(order_date) = YEAR(CURDATE()) GROUP BY 1 ORDER BY 1");
            Path file = Files.writeString(Files.createTempFile("ambit-shop", ".json"), model.toPrettyString());
            file.toFile().deleteOnExit();
            return file;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A new connection that does not lead through Ambit, and sees a user's rows and masks through views. */
    public Connection byHand(String user) {
        return server.connect(viewsFor(user));
    }

    /** The same, but to tables that hold nothing else. */
    public Connection copyFor(String user) {
        String views = viewsFor(user);
        return server.connect(server.create(KEYS.entrySet().stream()
                .map(table -> "CREATE TABLE %s (PRIMARY KEY (%s)) SELECT * FROM %s.%1$s;"
                        .formatted(table.getKey(), table.getValue(), views))
                .collect(Collectors.joining())));
    }

    private String viewsFor(String user) {
        return server.create(StringSubstitutor.replace(
                resource("mysql/by-hand.sql").replace("${shop}", database), FILTERS.get(user)));
    }

    private static String resource(String name) {
        try {
            return IOUtils.resourceToString("dev/ambit/demo/" + name, UTF_8, MysqlShop.class.getClassLoader());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
