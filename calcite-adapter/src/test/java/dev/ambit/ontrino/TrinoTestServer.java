package dev.ambit.ontrino;

import dev.ambit.demo.trino.Trino;
import dev.ambit.error.SqlState;
import dev.ambit.testkit.database.QueryOutcome;
import dev.ambit.testkit.random.RandomQuery;
import dev.ambit.testkit.random.RandomSchema;
import dev.ambit.testkit.random.RandomTestServer;
import dev.ambit.trino.connect.TrinoErrors;
import dev.ambit.trino.value.TrinoTypes;
import java.sql.Connection;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Trino, for the test kit. A database is a schema, in the catalog that its script's first line names, or else in memory. */
final class TrinoTestServer implements RandomTestServer {
    static final String IN_CATALOG = "-- catalog: ";

    /** In a script, the schema's own whole name. */
    static final String HERE = "$HERE";

    private final Trino server = Trino.shared();

    @Override
    public String create(String script) {
        String catalog =
                script.startsWith(IN_CATALOG) ? script.substring(IN_CATALOG.length(), script.indexOf('\n')) : "memory";
        String schema = server.create(catalog, "");
        server.execute(schema, script.replace(HERE, schema));
        return schema;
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
        return Map.of("url", server.url(database), "username", Trino.READER);
    }

    /** On the copy Trino may hand a division to PostgreSQL, and then reports the same mistake as the connector's. */
    @Override
    public String sqlStateOf(SQLException error) {
        return String.valueOf(error.getMessage()).endsWith("ERROR: division by zero")
                ? "22012"
                : TrinoErrors.translated(error, "").getSQLState();
    }

    @Override
    public Optional<String> hashInSql(String column, String key) {
        return Optional.of(
                "substr(lower(to_hex(hmac_sha256(to_utf8(" + column + "), to_utf8('" + key + "')))), 1, 32)");
    }

    /** A mask's text has no length, and Ambit names a type without its size. */
    @Override
    public String typeName(ResultSetMetaData columns, int column) throws SQLException {
        String name = TrinoTypes.dataType(columns.getColumnTypeName(column))
                .name()
                .replaceAll("varchar\\(\\d+\\)", "varchar")
                .replace(' ', '_');
        return name.equals("decimal") ? name + columns.getPrecision(column) + "." + columns.getScale(column) : name;
    }

    @Override
    public Pace pace() {
        return new Pace(3, 30, 60);
    }

    @Override
    public RandomSchema schema(long seed) {
        return new TrinoSchema(seed);
    }

    /** A schema has no settings of its own. */
    @Override
    public void configure(String database, int timeoutSeconds, List<String> plannerSettings) {}

    @Override
    public String moved(String sql, String from, String to) {
        return sql.replace(from.replaceFirst(".*\\.", "\"") + '"', to.replaceFirst(".*\\.", "\"") + '"');
    }

    @Override
    public String wordsOf(SQLException error) {
        return error.getMessage().replaceFirst("\\(#\\w+\\)", "");
    }

    @Override
    public String explain(String sql) {
        return "EXPLAIN (TYPE VALIDATE) " + sql;
    }

    /** Under any plan, which rows are reached before a query ends depends on which of its threads is first. */
    @Override
    public boolean dependsOnEstimates(QueryOutcome plan) {
        return true;
    }

    /** Only the usual one. */
    @Override
    public List<List<String>> otherPlans() {
        return List.of(List.of());
    }

    @Override
    public List<List<String>> plansWithOtherAnswers(RandomQuery query) {
        return List.of();
    }

    @Override
    public boolean isUnplannable(QueryOutcome outcome) {
        return SqlState.UNSUPPORTED.equals(outcome.sqlState());
    }
}
