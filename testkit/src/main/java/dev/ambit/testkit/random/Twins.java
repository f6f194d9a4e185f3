package dev.ambit.testkit.random;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.HashBasedTable;
import com.google.common.collect.Iterables;
import com.google.common.collect.Table;
import dev.ambit.testkit.database.GovernedDatabase;
import dev.ambit.testkit.database.QueryOutcome;
import dev.ambit.testkit.database.Stages;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A random schema's databases on a server, each made when it is first needed. For one thread. */
final class Twins implements AutoCloseable {

    private final RandomTestServer server;
    private final RandomSchema schema;
    private final AddedUsers addedUsers;
    private final Map<Variant, GovernedDatabase> databases = new EnumMap<>(Variant.class);
    private final Table<Variant, String, Connection> governed = HashBasedTable.create();
    private final Map<Variant, Connection> plain = new EnumMap<>(Variant.class);
    private @Nullable Stages stages;

    Twins(RandomTestServer server, long seed) {
        this.server = server;
        this.schema = server.schema(seed);
        this.addedUsers = new AddedUsers(schema);
    }

    RandomTestServer server() {
        return server;
    }

    RandomSchema schema() {
        return schema;
    }

    AddedUsers addedUsers() {
        return addedUsers;
    }

    /** The schema's listings, if the property applies to it. */
    List<RandomQuery> listingsFor(Property property) {
        return property == Property.UNION_OF_ROLES && addedUsers.withOneRole().isEmpty()
                ? List.of()
                : schema.listings().stream().map(RandomQuery::plain).toList();
    }

    /** Through Ambit. */
    Connection governed(Variant variant, String user) {
        return governed.row(variant).computeIfAbsent(user, database(variant)::connect);
    }

    /** With no policy. */
    Connection plain(Variant variant) {
        return plain.computeIfAbsent(
                variant, unused -> server.connect(database(variant).name()));
    }

    /** All but the copy have the same catalog, so what is planned for one runs on each. */
    Stages stages() {
        if (stages == null) {
            stages = new Stages(database(Variant.POISONED).model());
        }
        return stages;
    }

    /** A statement that {@link #stages} has written, for one of the databases. */
    String on(Variant variant, String sql) {
        return server.moved(
                sql, database(Variant.POISONED).name(), database(variant).name());
    }

    /** What {@code asking} gets on {@link #plain}, after some statements that are then undone. */
    QueryOutcome after(List<String> statements, Variant variant, Supplier<QueryOutcome> asking) {
        Connection connection = plain(variant);
        try (Statement statement = connection.createStatement()) {
            connection.setAutoCommit(false);
            for (String each : statements) {
                statement.execute(each);
            }
            QueryOutcome outcome = asking.get();
            connection.rollback();
            connection.setAutoCommit(true);
            server.resetPlanner(statement);
            return outcome;
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public void close() throws SQLException {
        for (Connection connection : Iterables.concat(governed.values(), plain.values())) {
            connection.close();
        }
        databases.values().forEach(GovernedDatabase::close);
    }

    private GovernedDatabase database(Variant variant) {
        return databases.computeIfAbsent(variant, this::create);
    }

    private GovernedDatabase create(Variant variant) {
        ObjectNode model = addedUsers.model();
        model.withObjectProperty("source").put("poolSize", 1);
        // No twin changes, and to look takes some sources as long as a query does.
        model.withObjectProperty("directory").put("refreshSeconds", 3600);
        model.withObjectProperty("limits").put("timeoutSeconds", server.pace().timeoutSeconds());
        GovernedDatabase database = new GovernedDatabase(server, schema.script(variant), model);
        boolean isTwin = variant == Variant.CALM || variant == Variant.POISONED;
        server.configure(
                database.name(), server.pace().timeoutSeconds(), isTwin ? schema.plannerSettings() : List.of());
        return database;
    }
}
