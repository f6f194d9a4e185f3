package dev.ambit.demo.mysql;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * A real MySQL or MariaDB on loopback, deleted when the JVM ends. The environment's {@code AMBIT_MYSQL} chooses it:
 *
 * <ul>
 * <li>nothing: the installed MariaDB if there is one, and else the bundled one;
 * <li>{@code embedded}: the bundled one;
 * <li>the path of a {@code mysqld} or {@code mariadbd};
 * <li>the port of a throwaway server that already runs, and whose root has no password. That saves the start.
 * </ul>
 */
public final class Mysql {
    /** The account that may read what {@link #create} makes. It has no password. */
    public static final String READER = "reader";

    private static @Nullable Mysql shared;

    private final AtomicInteger names = new AtomicInteger();
    private final int port;
    private final String password;

    private Mysql(int port, String password) {
        this.port = port;
        this.password = password;
    }

    /** One server for all of a JVM. */
    public static synchronized Mysql shared() {
        if (shared == null) {
            shared = start(System.getenv().getOrDefault("AMBIT_MYSQL", ""));
            shared.execute("", "CREATE USER IF NOT EXISTS " + READER);
        }
        return shared;
    }

    private static Mysql start(String choice) {
        if (choice.matches("[0-9]+")) {
            return new Mysql(Integer.parseInt(choice), "");
        }
        String password = UUID.randomUUID().toString();
        try {
            return new Mysql(MysqlProcess.start(choice, password), password);
        } catch (IOException e) {
            throw new UncheckedIOException("MySQL could not be started: " + e.getMessage(), e);
        }
    }

    /** A name for a database or an account that nothing on the server has. */
    public String newName() {
        return "t" + ProcessHandle.current().pid() + "n" + names.incrementAndGet();
    }

    /** Makes a database that {@link #READER} may read, runs a script in it, and returns its name. */
    public String create(String script) {
        String name = newName();
        execute(
                "",
                "CREATE DATABASE " + name + " CHARACTER SET utf8mb4; GRANT SELECT, SHOW VIEW ON " + name + ".* TO "
                        + READER + "; USE " + name + ";" + script);
        return name;
    }

    /** Undoes {@link #create}. */
    public void drop(String database) {
        execute("", "DROP DATABASE " + database + "; REVOKE ALL ON " + database + ".* FROM " + READER);
    }

    /** The URL for a model. */
    public String url(String database) {
        return "jdbc:mysql://127.0.0.1:" + port + "/" + database;
    }

    /** A new connection as root, to a database or, if its name is empty, to none. */
    public Connection connect(String database) {
        try {
            return DriverManager.getConnection(
                    "jdbc:mariadb://127.0.0.1:" + port + "/" + database
                            + "?allowMultiQueries=true&tinyInt1isBit=false&yearIsDateType=false&allowPublicKeyRetrieval=true",
                    "root",
                    password);
        } catch (SQLException e) {
            throw new IllegalStateException(e.getMessage(), e);
        }
    }

    /** Runs one or more statements as root. */
    public void execute(String database, String script) {
        try (Connection connection = connect(database);
                Statement statement = connection.createStatement()) {
            statement.setEscapeProcessing(false);
            statement.execute(script);
        } catch (SQLException e) {
            throw new IllegalStateException(e.getMessage(), e);
        }
    }

    public boolean isMariaDb() {
        try (Connection connection = connect("")) {
            return connection.getMetaData().getDatabaseProductName().equals("MariaDB");
        } catch (SQLException e) {
            throw new IllegalStateException(e.getMessage(), e);
        }
    }
}
