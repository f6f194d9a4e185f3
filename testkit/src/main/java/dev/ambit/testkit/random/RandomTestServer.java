package dev.ambit.testkit.random;

import dev.ambit.testkit.database.QueryOutcome;
import dev.ambit.testkit.database.TestServer;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;

/**
 * What the random tests need of a database beyond a server: schemas in its own dialect, and enough about its planner to tell
 * a fault of Ambit's from an outcome that depends on the plan.
 */
public interface RandomTestServer extends TestServer {
    /** How much the suite asks of a server, and how long a query may take there. */
    record Pace(int schemas, int queriesPerSchema, int timeoutSeconds) {}

    RandomSchema schema(long seed);

    default Pace pace() {
        return new Pace(12, 150, 3);
    }

    /** Gives all later connections to a database a timeout, and some of {@link RandomSchema#plannerSettings}. */
    void configure(String database, int timeoutSeconds, List<String> plannerSettings);

    /** A statement for one database as it must be for another, where a statement names its database. */
    default String moved(String sql, String from, String to) {
        return sql;
    }

    /** An error's text, without what differs between two databases that raise the same one. */
    default String wordsOf(SQLException error) {
        return String.valueOf(error.getMessage()).lines().findFirst().orElseThrow();
    }

    /** The query whose answer is the plan of {@code sql}, without estimates. */
    String explain(String sql);

    /** Whether estimates still decide which rows are read under a plan that {@link #explain} shows. */
    boolean dependsOnEstimates(QueryOutcome plan);

    /** Sets of statements, each of which leads the planner to other plans until the transaction ends. */
    List<List<String>> otherPlans();

    /** Like {@link #otherPlans}, where the database is known to answer this query differently by plan. Mostly none. */
    List<List<String>> plansWithOtherAnswers(RandomQuery query);

    /** Whether a query failed although it is valid, because the database has no plan for it. */
    boolean isUnplannable(QueryOutcome outcome);

    /** Undoes what {@link #otherPlans} has set, where a rollback does not. */
    default void resetPlanner(Statement statement) throws SQLException {}
}
