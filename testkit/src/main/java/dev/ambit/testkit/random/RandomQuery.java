package dev.ambit.testkit.random;

import dev.ambit.testkit.database.QueryOutcome;
import dev.ambit.testkit.database.TestServer;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A query that has one right answer.
 *
 * @param parameters a value for each {@code ?}
 * @param ordered whether the order of its rows is part of that answer
 * @param risk the SQLSTATE with which it can fail on what the caller sees; null if it can fail only on what is hidden
 * @param trustsRepeatedKey whether it leaves a column ungrouped because of a primary key that the database does not keep unique
 */
public record RandomQuery(
        String sql,
        List<QueryParameter> parameters,
        boolean ordered,
        @Nullable String risk,
        boolean trustsRepeatedKey) {
    QueryOutcome runOn(TestServer server, Connection connection) {
        if (parameters.isEmpty()) {
            return QueryOutcome.of(server, connection, sql);
        }
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            for (int i = 0; i < parameters.size(); i++) {
                parameters.get(i).bind(statement, i + 1);
            }
            return QueryOutcome.read(server, statement.executeQuery());
        } catch (SQLException e) {
            return QueryOutcome.failure(e.getSQLState(), e.getMessage());
        }
    }

    @Override
    public String toString() {
        return parameters.isEmpty() ? sql : sql + "\n-- with " + parameters;
    }
}
