package dev.ambit.core.directory;

import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.policy.Attribute;
import dev.ambit.source.run.ErrorReader;
import dev.ambit.source.run.Lease;
import dev.ambit.source.run.SourceCursor;
import dev.ambit.source.run.SourceErrors;
import dev.ambit.source.value.Argument;
import dev.ambit.source.value.BoundSql;
import dev.ambit.source.value.ValueCodec;
import dev.ambit.sql.NamedParameters;
import dev.ambit.sql.parse.Grammar;
import dev.ambit.sql.parse.Lookalikes;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * One of the model's directory queries.
 *
 * @param key its name under {@code directory}
 * @param columns the fewest columns that it must return
 */
record DirectoryQuery(String key, String text, NamedParameters sql, int columns) {
    interface RowReader {
        void read(ResultSet row) throws SQLException;
    }

    static DirectoryQuery parse(Grammar grammar, String key, String text, int columns, Set<String> given) {
        NamedParameters sql;
        try {
            sql = NamedParameters.parse(grammar, text);
        } catch (AmbitException e) {
            throw Lookalikes.withHint(
                    broken(
                            key,
                            e.reason()
                                    + e.position()
                                            .map(place -> " (" + place + ")")
                                            .orElse("")),
                    grammar,
                    text);
        }
        for (String name : sql.names()) {
            if (!given.contains(name)) {
                AmbitException unknown = broken(key, "unknown parameter :" + name)
                        .withHint(
                                given.isEmpty()
                                        ? "It takes none."
                                        : "It is given :" + String.join(" and :", new TreeSet<>(given)) + ".");
                throw Lookalikes.withHint(unknown, grammar, text);
            }
        }
        return new DirectoryQuery(key, text, sql, columns);
    }

    /** Has the database check the query without running it, so that a mistake shows when the model is opened. Gives its labels. */
    List<String> check(Lease lease, ErrorReader errors, Grammar grammar) throws SQLException {
        try (PreparedStatement statement = lease.prepare(sql.jdbcSql())) {
            List<String> labels = lease.run(() -> labelsOf(lease.describe(statement)));
            if (labels.size() < columns) {
                throw broken(key, "must be a query with at least " + columns + (columns == 1 ? " column" : " columns"));
            }
            return labels;
        } catch (SQLException e) {
            throw Lookalikes.withHint(
                    broken(key, errors.wholeComplaint(e).orElseThrow(() -> e).message()), grammar, text);
        }
    }

    /** A parameter that has no value is NULL, as a claim is for a user who came without a token. */
    void run(Lease lease, ValueCodec codec, Map<String, Attribute> values, RowReader reader) throws SQLException {
        List<@Nullable Argument> arguments = new ArrayList<>();
        for (String name : sql.names()) {
            Attribute value = values.get(name);
            arguments.add(codec.untyped(value == null ? null : value.spelled(codec::list)));
        }
        BoundSql sent = codec.spread(new BoundSql(sql.jdbcSql(), arguments));
        try (PreparedStatement statement = lease.prepare(sent.sql())) {
            sent.bindTo(statement);
            lease.begin();
            statement.setFetchSize(SourceCursor.DEFAULT_FETCH_SIZE);
            try (ResultSet rows = lease.run(statement::executeQuery)) {
                while (lease.run(rows::next)) {
                    reader.read(rows);
                }
            }
            lease.requireValuesFitted();
        } catch (SQLException e) {
            throw SourceErrors.isAboutConnection(SourceErrors.stateOf(e))
                    ? e
                    : new SQLException("directory." + key + " failed: " + e.getMessage(), e.getSQLState(), e);
        }
    }

    boolean takes(String parameter) {
        return sql.names().contains(parameter);
    }

    private static List<String> labelsOf(@Nullable ResultSetMetaData result) throws SQLException {
        List<String> labels = new ArrayList<>();
        for (int i = 1; result != null && i <= result.getColumnCount(); i++) {
            labels.add(result.getColumnLabel(i));
        }
        return labels;
    }

    private static AmbitException broken(String key, String cause) {
        return new AmbitException(SqlState.BAD_MODEL, "directory." + key + ": " + cause);
    }
}
