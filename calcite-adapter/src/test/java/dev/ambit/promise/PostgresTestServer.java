package dev.ambit.promise;

import dev.ambit.demo.Postgres;
import dev.ambit.demo.Shop;
import dev.ambit.generator.schema.PostgresSchema;
import dev.ambit.testkit.database.QueryOutcome;
import dev.ambit.testkit.random.RandomQuery;
import dev.ambit.testkit.random.RandomSchema;
import dev.ambit.testkit.random.RandomTestServer;
import java.sql.Connection;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What the suite of the promise needs to know of PostgreSQL.
 *
 * @param postgres one that has the shop's read-only role
 */
public record PostgresTestServer(Postgres postgres) implements RandomTestServer {
    private static final AtomicInteger COUNT = new AtomicInteger();
    private static final Pattern GROUPING_SETS = Pattern.compile("ROLLUP|CUBE|GROUPING SETS");

    @Override
    public String create(String script) {
        String name = "promise" + COUNT.incrementAndGet();
        postgres.execute("postgres", "CREATE DATABASE " + name + " TEMPLATE template0");
        postgres.execute(name, script + "\nGRANT SELECT ON ALL TABLES IN SCHEMA public TO " + Shop.ROLE);
        return name;
    }

    @Override
    public void drop(String database) {
        postgres.execute("postgres", "DROP DATABASE " + database + " WITH (FORCE)");
    }

    @Override
    public Connection connect(String database) {
        return postgres.connect(database);
    }

    @Override
    public Map<String, String> source(String database) {
        return Map.of("url", postgres.url(database), "username", Shop.ROLE, "password", Shop.PASSWORD);
    }

    /** In Ambit a whole row is a record, and {@code pg_typeof} and a mask give text. */
    @Override
    public String typeName(ResultSetMetaData columns, int column) throws SQLException {
        return columns.getColumnType(column) == Types.STRUCT
                ? "record"
                : columns.getColumnTypeName(column).replace("varchar", "text").replace("regtype", "text");
    }

    @Override
    public RandomSchema schema(long seed) {
        try (Connection connection = connect("postgres")) {
            return new PostgresSchema(seed, connection.getMetaData().getDatabaseMajorVersion());
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    /** The settings are the database's own, since a pooler would not pass on a connection's. */
    @Override
    public void configure(String database, int timeoutSeconds, List<String> plannerSettings) {
        postgres.execute(
                "postgres",
                Stream.concat(Stream.of("statement_timeout = '" + timeoutSeconds + "s'"), plannerSettings.stream())
                        .map(setting -> "ALTER DATABASE " + database + " SET " + setting)
                        .collect(Collectors.joining(";")));
    }

    @Override
    public String explain(String sql) {
        return "EXPLAIN (COSTS OFF) " + sql;
    }

    /** A hash join decides by its estimates which side to read first, and skips the other if that is empty. */
    @Override
    public boolean dependsOnEstimates(QueryOutcome plan) {
        return plan.rows().toString().contains("Hash Cond");
    }

    @Override
    public List<List<String>> otherPlans() {
        return PostgresSchema.PLANNER_SETTINGS.stream()
                .map(settings ->
                        settings.stream().map(setting -> "SET LOCAL " + setting).toList())
                .toList();
    }

    /**
     * Before version 18, PostgreSQL may take the rows of grouping sets to be sorted by a key that some sets leave NULL. A window
     * over them then has another answer under each plan.
     */
    @Override
    public List<List<String>> plansWithOtherAnswers(RandomQuery query) {
        return GROUPING_SETS.matcher(query.sql()).find()
                ? List.of(List.of("SET LOCAL enable_sort = off"), List.of("SET LOCAL enable_hashagg = off"))
                : List.of();
    }

    /** PostgreSQL cannot run every valid {@code FULL JOIN}. */
    @Override
    public boolean isUnplannable(QueryOutcome outcome) {
        return outcome.failed() && outcome.message().contains("FULL JOIN is only supported");
    }
}
