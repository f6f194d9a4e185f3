package dev.ambit.testkit;

import static org.junit.jupiter.api.Assertions.assertThrows;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Splitter;
import dev.ambit.core.Engine;
import dev.ambit.core.Origin;
import dev.ambit.core.Query;
import dev.ambit.core.engine.Engines;
import dev.ambit.core.model.ModelLoader;
import dev.ambit.error.AmbitException;
import dev.ambit.testkit.database.GovernedDatabase;
import dev.ambit.testkit.database.QueryOutcome;
import dev.ambit.testkit.database.TestServer;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * The database of the hand-written cases: a tiny company whose model has each kind of row rule and mask, and for each user a
 * copy that holds only what they may see.
 */
final class Company implements AutoCloseable {
    static final List<String> USERS = List.of("root", "head", "member", "clerk", "auditor", "newcomer");

    private static final String USERS_FOLLOW = "; -- ";

    private final TestServer server;
    private final GovernedDatabase database;
    private final Engine engine;
    private final Map<String, Connection> governed = new HashMap<>();
    private final Map<String, String> copies = new HashMap<>();

    private Company(TestServer server, ObjectNode model) {
        this.server = server;
        this.database =
                new GovernedDatabase(server, CaseFiles.lines("stored.sql").collect(Collectors.joining("\n")), model);
        this.engine = Engines.open(ModelLoader.load(database.model(), Map.of()));
    }

    static Company on(TestServer server) {
        return new Company(server, model(server));
    }

    /** Its model asks for a fence around every filtered table, and not only where a query needs one. */
    static Company fencingEveryScan(TestServer server) {
        return new Company(server, model(server).put("barrier", "scan"));
    }

    /** Ambit's outcome, with its rows in a fixed order. */
    QueryOutcome ask(String user, String sql) {
        return QueryOutcome.of(server, governed.computeIfAbsent(user, database::connect), sql)
                .unordered();
    }

    /** The source's own outcome on the user's copy, with its rows in the same order. */
    QueryOutcome askCopy(String user, String sql) throws SQLException {
        try (Connection connection = server.connect(copies.computeIfAbsent(user, this::createCopy))) {
            return QueryOutcome.of(server, connection, sql).unordered();
        }
    }

    /** The planner holds no connection, so what it refuses cannot have reached the source. */
    AmbitException refusalByPlanner(String user, String sql) {
        Query query = Query.of(new Origin(user, "test"), sql, Query.Options.NONE);
        return assertThrows(AmbitException.class, () -> engine.queries().explain(query));
    }

    @Override
    public void close() throws SQLException {
        for (Connection connection : governed.values()) {
            connection.close();
        }
        engine.close();
        database.close();
        copies.values().forEach(server::drop);
    }

    private static ObjectNode model(TestServer server) {
        ObjectNode model = GovernedDatabase.parseModel(CaseFiles.text("company.json"));
        server.hashInSql("tax_id", model.path("hashKey").asText())
                .ifPresent(sql -> model.withObject("/tables/person/columns/tax_id")
                        .put("mask", "sql")
                        .put("expression", sql));
        return model;
    }

    private String createCopy(String user) {
        StringBuilder script = new StringBuilder();
        CaseFiles.lines("seen.sql").forEach(line -> {
            List<String> parts = Splitter.on(USERS_FOLLOW).splitToList(line);
            if (parts.size() == 1) {
                script.append(line).append('\n');
            } else if (Splitter.on(' ').splitToList(parts.get(1)).contains(user)) {
                script.append(parts.get(0)).append(";\n");
            }
        });
        return server.create(script.toString());
    }
}
