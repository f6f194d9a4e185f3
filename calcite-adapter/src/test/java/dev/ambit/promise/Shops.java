package dev.ambit.promise;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import dev.ambit.demo.Shop;
import dev.ambit.testkit.database.QueryOutcome;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** One server for this package's tests: the shop, and for each user a copy that holds only what they may see. */
final class Shops {
    static final List<String> USERS = List.of("admin", "manager", "analyst", "clerk", "dual", "newcomer");

    static final Shop SHOP = Shop.start();
    static final PostgresTestServer SERVER = new PostgresTestServer(SHOP.postgres());

    private static final String TEMPLATE = "untouched";
    private static final Map<String, Connection> COPIES = new HashMap<>();
    private static final Map<String, Connection> GOVERNED = new HashMap<>();

    static {
        SHOP.postgres().execute("postgres", "CREATE DATABASE " + TEMPLATE + " TEMPLATE " + Shop.DATABASE);
    }

    private Shops() {}

    static synchronized Connection governed(String user) {
        return GOVERNED.computeIfAbsent(user, unused -> connect(SHOP.model(), user));
    }

    static synchronized Connection reduced(String user) {
        return COPIES.computeIfAbsent(user, unused -> {
            copy(user, resource("as/" + user + ".sql"));
            return SHOP.postgres().connect(user);
        });
    }

    /** A new database: the shop after a script that need not keep its foreign keys. */
    static void copy(String name, String script) {
        SHOP.postgres().execute("postgres", "CREATE DATABASE " + name + " TEMPLATE " + TEMPLATE);
        SHOP.postgres().execute("postgres", "ALTER DATABASE " + name + " SET statement_timeout = '60s'");
        SHOP.postgres().execute(name, "SET session_replication_role = replica;\n" + script + ";\nANALYZE");
    }

    /** The shop's model, changed by {@code edit}, on another database. */
    static Path model(String database, UnaryOperator<String> edit) {
        try {
            String text = Files.readString(SHOP.model())
                    .replace(SHOP.postgres().url(Shop.DATABASE), SHOP.postgres().url(database));
            return Files.writeString(
                    Files.createTempFile(SHOP.model().getParent(), "model", ".json"), edit.apply(text));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Connection connect(Path model, String user) {
        try {
            return DriverManager.getConnection("jdbc:ambit:" + model, user, "");
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    static QueryOutcome ask(Connection connection, String sql) {
        return QueryOutcome.of(SERVER, connection, sql);
    }

    /** The queries in a resource, one to a line. */
    static Stream<String> queries(String name) {
        return resource(name).lines().filter(line -> !line.isBlank() && !line.startsWith("--"));
    }

    static String resource(String name) {
        try {
            return Resources.toString(Resources.getResource(Shops.class, name), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
