package dev.ambit.promise;

import dev.ambit.demo.Postgres;
import dev.ambit.demo.Shop;
import dev.ambit.fixture.ModelDraft;
import dev.ambit.generator.schema.RandomSchema;
import dev.ambit.generator.schema.Variant;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/** A random schema's databases on the shared server, each made when it is first needed. For one thread. */
final class Twins implements AutoCloseable {
    private static final int TIMEOUT_SECONDS = 3;
    private static final AtomicInteger COUNT = new AtomicInteger();

    private final Postgres postgres = Shops.SHOP.postgres();
    private final RandomSchema schema;
    private final Map<Variant, String> databases = new EnumMap<>(Variant.class);
    private final Map<Variant, Connection> governed = new EnumMap<>(Variant.class);
    private final Map<Variant, Connection> plain = new EnumMap<>(Variant.class);
    private Stages stages;

    Twins(RandomSchema schema) {
        this.schema = schema;
    }

    RandomSchema schema() {
        return schema;
    }

    /** Through Ambit, as the schema's caller. */
    Connection governed(Variant variant) {
        return governed.computeIfAbsent(variant, unused -> Shops.connect(model(variant), RandomSchema.USER));
    }

    /** With no policy. */
    Connection plain(Variant variant) {
        return plain.computeIfAbsent(variant, unused -> postgres.connect(database(variant)));
    }

    /** All but the copy have the same catalog, so what is planned for one runs on each. */
    Stages stages() {
        if (stages == null) {
            stages = new Stages(model(Variant.POISONED));
        }
        return stages;
    }

    /** What {@code asking} gets on {@link #plain}, after some statements that are then undone. */
    QueryOutcome after(List<String> statements, Variant variant, Supplier<QueryOutcome> asking) {
        try (Statement statement = plain(variant).createStatement()) {
            statement.execute("BEGIN");
            for (String each : statements) {
                statement.execute(each);
            }
            QueryOutcome outcome = asking.get();
            statement.execute("ROLLBACK");
            return outcome;
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public void close() throws SQLException {
        for (Map<Variant, Connection> connections : List.of(governed, plain)) {
            for (Connection connection : connections.values()) {
                connection.close();
            }
        }
        databases.values().forEach(name -> postgres.execute("postgres", "DROP DATABASE " + name + " WITH (FORCE)"));
    }

    private String database(Variant variant) {
        return databases.computeIfAbsent(variant, this::create);
    }

    /** The settings are the database's own, since a pooler would not pass on a connection's. */
    private String create(Variant variant) {
        String name = variant.name().toLowerCase(Locale.ROOT) + COUNT.incrementAndGet();
        postgres.execute("postgres", "CREATE DATABASE " + name + " TEMPLATE template0");
        StringBuilder script = new StringBuilder(schema.script(variant))
                .append("GRANT SELECT ON ALL TABLES IN SCHEMA public TO " + Shop.ROLE + ";")
                .append("ALTER DATABASE " + name + " SET statement_timeout = '" + TIMEOUT_SECONDS + "s';");
        if (variant == Variant.CALM || variant == Variant.POISONED) {
            schema.plannerSettings().forEach(each -> script.append("ALTER DATABASE " + name + " SET " + each + ";"));
        }
        postgres.execute(name, script.toString());
        return name;
    }

    private Path model(Variant variant) {
        String database = database(variant);
        try {
            Path file = Files.writeString(Shops.SHOP.model().resolveSibling(database + ".json"), schema.model());
            return ModelDraft.of(file)
                    .withText("source.url", postgres.url(database))
                    .withText("source.username", Shop.ROLE)
                    .withText("source.password", Shop.PASSWORD)
                    .with("source.poolSize", "1")
                    .with("limits.timeoutSeconds", String.valueOf(TIMEOUT_SECONDS))
                    .writeTo(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
