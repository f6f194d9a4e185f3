package dev.ambit.testkit.random;

import dev.ambit.testkit.database.QueryOutcome;
import dev.ambit.testkit.database.TestServer;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A query that has one right answer.
 * @param sqlOnCopy the same for {@link Variant#REDUCED}, which lacks the values that {@code MATCHES} compares
 * @param parameters a value for each {@code ?}
 * @param ordered whether the order of its rows is part of that answer
 * @param risk the SQLSTATE with which it can fail on what the caller sees; null if it can fail only on what is hidden
 * @param trustsRepeatedKey whether it leaves a column ungrouped because of a primary key that the database does not keep unique
 */
public record RandomQuery(
        String sql,
        String sqlOnCopy,
        List<QueryParameter> parameters,
        boolean ordered,
        @Nullable String risk,
        boolean trustsRepeatedKey) {
    private static final Pattern LOOKUP = Pattern.compile("MATCHES\\(");

    /** One that has no parameter, no order and no risk. */
    static RandomQuery plain(String sql) {
        return new RandomQuery(sql, sql, List.of(), false, null, false);
    }

    RandomQuery forTheCopy() {
        return new RandomQuery(sqlOnCopy, sqlOnCopy, parameters, ordered, risk, trustsRepeatedKey);
    }

    /** It looks for at most so many values. */
    int lookups() {
        return (int) LOOKUP.matcher(sql).results().count();
    }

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
            return QueryOutcome.failure(server.sqlStateOf(e), e.getMessage());
        }
    }

    @Override
    public String toString() {
        return parameters.isEmpty() ? sql : sql + "\n-- with " + parameters;
    }
}
