package dev.ambit.testkit.database;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;

/** A new database on a {@link TestServer}, with a model that governs it. Closing it drops the database. */
public final class GovernedDatabase implements AutoCloseable {
    private static final ObjectMapper JSON = new ObjectMapper();

    private final TestServer server;
    private final String name;
    private final Path model;

    /** The server adds the URL and the account to the model's {@code source}. */
    public GovernedDatabase(TestServer server, String script, ObjectNode model) {
        this.server = server;
        this.name = server.create(script);
        ObjectNode complete = model.deepCopy();
        server.source(name).forEach(complete.withObjectProperty("source")::put);
        try {
            this.model = Files.writeString(Files.createTempFile("ambit-model", ".json"), complete.toPrettyString());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        this.model.toFile().deleteOnExit();
    }

    /** A model's text, in a form that a test can edit. */
    public static ObjectNode parseModel(String json) {
        try {
            return (ObjectNode) JSON.readTree(json);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public String name() {
        return name;
    }

    public Path model() {
        return model;
    }

    /** A new connection through Ambit, whose JDBC driver must be on the class path. */
    public Connection connect(String user) {
        try {
            return DriverManager.getConnection("jdbc:ambit:" + model, user, "");
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public void close() {
        server.drop(name);
    }
}
