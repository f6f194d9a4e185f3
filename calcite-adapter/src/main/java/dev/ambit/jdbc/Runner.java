package dev.ambit.jdbc;

import dev.ambit.algebra.Notice;
import dev.ambit.core.Answer;
import dev.ambit.core.Query;
import dev.ambit.source.run.Cancellation;
import dev.ambit.source.value.Argument;
import dev.ambit.source.value.Description;
import dev.ambit.sql.escape.NativeSql;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.avatica.Meta;
import org.jspecify.annotations.Nullable;

/** What both kinds of statement do: run a query with their settings, cancel it, and keep its notices. */
final class Runner {
    private final AmbitConnection connection;
    private final Statement statement;
    private volatile @Nullable Cancellation latest;
    private List<String> notices = List.of();
    private boolean readsEscapes = true;

    Runner(AmbitConnection connection, Statement statement) {
        this.connection = connection;
        this.statement = statement;
    }

    Meta.Signature run(String sql, List<@Nullable Argument> arguments) throws SQLException {
        Cancellation cancellation = nextCancellation();
        clearWarnings();
        Answer answer =
                ask(sql, arguments, query -> connection.engine().queries().run(query, cancellation));
        notices = Notice.texts(answer.notices());
        return new AvaticaSignatures.OfAnswer(sql, answer);
    }

    Description describe(String sql, List<@Nullable Argument> arguments) throws SQLException {
        return ask(sql, arguments, query -> connection.engine().queries().describe(query, nextCancellation()));
    }

    void readEscapes(boolean enable) {
        readsEscapes = enable;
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

    private <T> T ask(String sql, List<@Nullable Argument> arguments, Function<Query, T> engine) throws SQLException {
        Query.Options options =
                new Query.Options(statement.getLargeMaxRows(), statement.getQueryTimeout(), statement.getFetchSize());
        NativeSql sent = readsEscapes ? connection.withoutEscapes(sql) : NativeSql.unchanged(sql);
        return sent.use(text -> engine.apply(
                new Query(connection.origin(), text, statement instanceof PreparedStatement, arguments, options)));
    }
}
