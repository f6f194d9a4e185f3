package dev.ambit.onmysql;

import com.google.common.base.Ascii;
import dev.ambit.demo.mysql.Mysql;
import dev.ambit.testkit.database.QueryOutcome;
import dev.ambit.testkit.random.RandomQuery;
import dev.ambit.testkit.random.RandomSchema;
import dev.ambit.testkit.random.RandomTestServer;
import java.sql.Connection;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** MySQL or MariaDB, for the test kit. */
final class MysqlTestServer implements RandomTestServer {
    private static final Pattern ENDS_SORTED = Pattern.compile("(?is).*ORDER BY (?!NULL)([^()]|\\([^()]*\\))*+");

    private final Mysql server = Mysql.shared();

    /** A query's outcome, with its rows in a fixed order unless the query sorts them itself. */
    QueryOutcome ask(Connection connection, String sql) {
        QueryOutcome outcome = QueryOutcome.of(this, connection, sql);
        return ENDS_SORTED.matcher(sql).matches() ? outcome : outcome.unordered();
    }

    @Override
    public String create(String script) {
        return server.create(script);
    }

    @Override
    public void drop(String database) {
        server.drop(database);
    }

    @Override
    public Connection connect(String database) {
        return server.connect(database);
    }

    @Override
    public Map<String, String> source(String database) {
        return Map.of("url", server.url(database), "username", Mysql.READER);
    }

    /** The width of a computed value follows from whether the server stores it on the way, which the plan decides. */
    @Override
    public String typeName(ResultSetMetaData columns, int column) throws SQLException {
        String name = Ascii.toLowerCase(columns.getColumnTypeName(column)).replace("bit(1)", "bit");
        if (name.matches(".*(char|text|json|enum|set)")) {
            return "text";
        }
        return name.matches(".*(int|integer|boolean|year)( unsigned)?")
                        || (name.startsWith("decimal") && columns.getScale(column) == 0)
                ? "whole"
                : name.replaceFirst(".*(blob|binary)", "bytes");
    }

    @Override
    public RandomSchema schema(long seed) {
        return new MysqlSchema(seed);
    }

    /** A database has no settings of its own here. */
    @Override
    public void configure(String database, int timeoutSeconds, List<String> plannerSettings) {}

    @Override
    public String moved(String sql, String from, String to) {
        return sql.replace('`' + from + '`', '`' + to + '`');
    }

    @Override
    public String wordsOf(SQLException error) {
        return error.getMessage().replaceAll("\\(conn=\\d+\\)|`t\\d+n\\d+`", "");
    }

    @Override
    public String explain(String sql) {
        return "EXPLAIN " + sql;
    }

    /** A plan always shows its estimates. */
    @Override
    public boolean dependsOnEstimates(QueryOutcome plan) {
        return false;
    }

    @Override
    public List<List<String>> otherPlans() {
        return Stream.of("default", "semijoin=off", "derived_merge=off", "materialization=off")
                .map(setting -> List.of("SET optimizer_switch = '" + setting + "'"))
                .toList();
    }

    @Override
    public void resetPlanner(Statement statement) throws SQLException {
        statement.execute("SET optimizer_switch = 'default'");
    }

    @Override
    public List<List<String>> plansWithOtherAnswers(RandomQuery query) {
        return List.of();
    }

    @Override
    public boolean isUnplannable(QueryOutcome outcome) {
        return false;
    }
}
