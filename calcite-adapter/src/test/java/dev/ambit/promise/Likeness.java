package dev.ambit.promise;

import com.google.common.collect.Maps;
import dev.ambit.internal.plan.Binding;
import dev.ambit.internal.plan.Stages;
import dev.ambit.policy.Access;
import dev.ambit.policy.Caller;
import dev.ambit.policy.Scope;
import dev.ambit.policy.barrier.Barriers;
import dev.ambit.policy.rule.Enforcer;
import dev.ambit.postgres.write.Writer;
import dev.ambit.postgres.write.Written;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.apache.calcite.rel.RelNode;

/** Ambit's pipeline without its plan check, and with any steps in place of the rules and the barrier. */
record Likeness(BiFunction<RelNode, Access, RelNode> steps) implements Twins.Subject {
    static final Likeness SOUND = new Likeness((plan, access) -> Barriers.protect(Enforcer.govern(plan, access)));

    private static final Map<String, Stages> STAGES =
            Maps.toMap(Twins.USERS, user -> new Stages(Twins.model(user).write()));
    private static final Map<String, Caller> CALLERS = Map.of(
            "manager",
            caller("2", "manager", Scope.DEPT_AND_SUB, "6", "14", "15", "16", "26", "27"),
            "analyst",
            caller("3", "analyst", Scope.DEPT, "14"),
            "clerk",
            caller("4", "employee", Scope.SELF),
            "auditor",
            new Caller(
                    "auditor",
                    "5",
                    Map.of("auditor", Scope.SELF, "lister", Scope.CUSTOM),
                    new Caller.Seats(
                            List.of("6"), List.of("6", "14", "15", "16", "26", "27"), Map.of("lister", List.of("14"))),
                    Map.of()));

    /** How PostgreSQL would run the query that Ambit sends. */
    static Outcome sourcePlan(Twins.Site site, String user, String sql) {
        return SOUND.run("EXPLAIN (COSTS OFF) ", site, user, sql);
    }

    @Override
    public Outcome ask(Twins.Site site, String user, String sql) {
        return run("", site, user, sql);
    }

    /** Whether these steps send something else than the sound ones do. */
    boolean departs(String user, String sql) {
        return !write(user, sql).sql().equals(SOUND.write(user, sql).sql());
    }

    private Written write(String user, String sql) {
        Stages stages = STAGES.get(user);
        Access access = stages.access(CALLERS.get(user));
        return Writer.write(steps.apply(stages.bindLimited(sql, access), access));
    }

    private Outcome run(String prefix, Twins.Site site, String user, String sql) {
        Caller caller = CALLERS.get(user);
        Written written = write(user, sql);
        try (PreparedStatement statement = Twins.plain(site).prepareStatement(prefix + written.sql())) {
            for (int i = 0; i < written.placeholders().size(); i++) {
                Binding.Policy binding =
                        (Binding.Policy) Binding.of(written.placeholders().get(i), null);
                statement.setObject(i + 1, binding.value().apply(caller), Types.OTHER);
            }
            return Outcome.read(statement.executeQuery());
        } catch (SQLException e) {
            return new Outcome(
                    List.of(),
                    List.of(),
                    e.getSQLState(),
                    e.getMessage().lines().findFirst().orElseThrow());
        }
    }

    private static Caller caller(String id, String role, Scope scope, String... departments) {
        return new Caller(role, id, Map.of(role, scope), List.of(departments), Map.of());
    }
}
