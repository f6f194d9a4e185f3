package dev.ambit.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** A small trading company's database, a read-only role on it, and the model that governs it. */
public final class Shop implements AutoCloseable {
    public static final String DATABASE = "shop";

    /** The read-only role, which has nothing on {@code payments} and only {@code id} and {@code city} of {@code users}. */
    public static final String ROLE = "agent_ro";

    public static final String PASSWORD = "read-only-demo";

    private static @Nullable Shop shared;

    private final Postgres postgres;
    private final Path model;

    private Shop(Postgres postgres, Path model) {
        this.postgres = postgres;
        this.model = model;
    }

    public static Shop start() {
        return start(1);
    }

    /** A shop with {@code scale} times the customers, orders and tickets. */
    public static Shop start(int scale) {
        if (scale < 1) {
            throw new IllegalArgumentException("the scale must be at least 1, not " + scale);
        }
        Postgres postgres = Postgres.start();
        try {
            postgres.execute("postgres", "CREATE ROLE " + ROLE + " LOGIN PASSWORD '" + PASSWORD + "'");
            postgres.execute("postgres", "CREATE DATABASE " + DATABASE);
            postgres.execute(DATABASE, "SET shop.scale = " + scale + ";\n" + resource("data.sql"));
            postgres.execute(DATABASE, resource("grants.sql"));
            String model = resource("model.json")
                    .replace("${AMBIT_DB_URL}", postgres.url(DATABASE))
                    .replace("${AMBIT_DB_PASSWORD}", PASSWORD);
            return new Shop(postgres, Files.writeString(postgres.home().resolve("model.json"), model));
        } catch (IOException e) {
            postgres.close();
            throw new UncheckedIOException(e);
        }
    }

    /** One shop for all of a JVM's tests, which must neither change nor close it. */
    public static synchronized Shop shared() {
        if (shared == null) {
            shared = start();
        }
        return shared;
    }

    /** What people ask of the shop. */
    public static List<Question> questions() {
        try {
            return Question.parseAll(resource("questions.sql"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Postgres postgres() {
        return postgres;
    }

    /** The project's {@code model.json}, with this server's URL and password filled in. */
    public Path model() {
        return model;
    }

    /** A copy of the model in which every account has the password with this bcrypt hash. */
    public Path modelWithPassword(String hash) throws IOException {
        String query = "\"password\": \"SELECT '" + hash + "' FROM sys_user WHERE username = :username\",";
        return Files.writeString(
                model.resolveSibling("served.json"),
                Files.readString(model).replace("\"tree\":", query + " \"tree\":"));
    }

    @Override
    public void close() {
        postgres.close();
    }

    private static String resource(String name) throws IOException {
        return IOUtils.resourceToString("dev/ambit/demo/" + name, UTF_8, Shop.class.getClassLoader());
    }
}
