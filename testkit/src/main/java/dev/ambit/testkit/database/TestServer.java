package dev.ambit.testkit.database;

import java.sql.Connection;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.Map;
import java.util.Optional;

/** A running server of one kind, on which tests may make databases. Several threads may use it at once. */
public interface TestServer {
    /**
     * Makes a database whose tables the account of {@link #source} may read, and returns its name.
     *
     * @param script statements, each of which ends with a semicolon
     */
    String create(String script);

    void drop(String database);

    /** A new connection that may do anything, and does not lead through Ambit. */
    Connection connect(String database);

    /** The keys under a model's {@code source}. */
    Map<String, String> source(String database);

    /** That of one of the driver's own errors. */
    default String sqlStateOf(SQLException error) {
        return error.getSQLState();
    }

    /** Where Ambit refuses the hash mask, SQL that gives the same digits; otherwise empty. */
    default Optional<String> hashInSql(String column, String key) {
        return Optional.empty();
    }

    /** A column's type, with one name for types that need not be told apart, such as a masked column's and its copy's. */
    String typeName(ResultSetMetaData columns, int column) throws SQLException;
}
