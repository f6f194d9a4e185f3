package dev.ambit.jdbc;

import dev.ambit.core.Answer;
import dev.ambit.core.Query;
import dev.ambit.source.run.Cancellation;
import dev.ambit.source.value.Argument;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.List;
import org.apache.calcite.avatica.Meta;
import org.jspecify.annotations.Nullable;

/** What both kinds of statement do: run a query with their settings, cancel it, and keep its notices. */
final class Runner {
    private final AmbitConnection connection;
    private final Statement statement;
    private volatile @Nullable Cancellation latest;
    private List<String> notices = List.of();

    Runner(AmbitConnection connection, Statement statement) {
        this.connection = connection;
        this.statement = statement;
    }

    Meta.Signature run(String sql, List<@Nullable Argument> arguments) throws SQLException {
        Cancellation cancellation = nextCancellation();
        clearWarnings();
        Answer answer = connection.engine().queries().run(query(sql, arguments), cancellation);
        notices = answer.notices();
        return new AvaticaSignatures.OfAnswer(sql, answer);
    }

    Meta.Signature describe(String sql, List<@Nullable Argument> arguments) throws SQLException {
        return AvaticaSignatures.described(
                sql,
                connection
                        .engine()
                        .queries()
                        .describe(query(sql, arguments), nextCancellation())
                        .columns());
    }

    /** Stops the latest query if it still runs. Later ones are not affected. */
    void cancel() {
        Cancellation cancellation = latest;
        if (cancellation != null) {
            cancellation.cancel();
        }
    }

    @Nullable
    SQLWarning warnings() {
        return SqlErrors.warnings(notices);
    }

    void clearWarnings() {
        notices = List.of();
    }

    private Cancellation nextCancellation() {
        Cancellation cancellation = new Cancellation();
        latest = cancellation;
        return cancellation;
    }

    private Query query(String sql, List<@Nullable Argument> arguments) throws SQLException {
        return new Query(
                connection.origin(),
                sql,
                statement instanceof PreparedStatement,
                arguments,
                new Query.Options(statement.getLargeMaxRows(), statement.getQueryTimeout(), statement.getFetchSize()));
    }
}
