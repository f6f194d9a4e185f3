package dev.ambit.testkit.random;

import dev.ambit.core.plan.Binding;
import dev.ambit.error.AmbitException;
import dev.ambit.policy.Access;
import dev.ambit.policy.barrier.Barriers;
import dev.ambit.policy.check.PlanCheck;
import dev.ambit.policy.rule.Enforcer;
import dev.ambit.sql.write.Written;
import dev.ambit.testkit.database.QueryOutcome;
import dev.ambit.testkit.database.Stages;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.apache.calcite.rel.RelNode;

/**
 * Ambit's pipeline without its plan check and its filter on errors.
 *
 * @param steps in place of the rules and the barrier
 * @param spelling what is sent in place of the writer's SQL, with the same parameters
 */
public record Likeness(BiFunction<RelNode, Access, RelNode> steps, Function<Written, String> spelling)
        implements Subject {
    public static final Likeness SOUND =
            new Likeness((plan, access) -> Barriers.protect(Enforcer.govern(plan, access)), Written::sql);

    /** Its answer is how the source would run the query. */
    Likeness explaining(RandomTestServer server) {
        return new Likeness(steps, spelling.andThen(server::explain));
    }

    @Override
    public QueryOutcome ask(Twins twins, Variant variant, String user, RandomQuery query) {
        Stages stages = twins.stages();
        Written written = write(stages, user, query);
        try (PreparedStatement statement = twins.plain(variant).prepareStatement(spelling.apply(written))) {
            List<Binding> bindings = stages.bindings(written);
            for (int i = 0; i < bindings.size(); i++) {
                if (bindings.get(i) instanceof Binding.Parameter own) {
                    query.parameters().get(own.number() - 1).bind(statement, i + 1);
                } else if (bindings.get(i) instanceof Binding.Policy policy) {
                    String value = policy.value().apply(stages.caller(user));
                    twins.server().bindPolicyValue(statement, i + 1, value);
                }
            }
            return QueryOutcome.read(twins.server(), statement.executeQuery())
                    .labelled(stages.labels(query.sql(), stages.access(stages.caller(user))));
        } catch (SQLException e) {
            return QueryOutcome.failure(
                    e.getSQLState(),
                    String.valueOf(e.getMessage()).lines().findFirst().orElseThrow());
        }
    }

    /** Whether it sends something else than the sound one does. Neither sends a query that the binder refuses. */
    boolean departs(Twins twins, RandomQuery query) {
        try {
            return !spelling.apply(write(twins.stages(), RandomSchema.USER, query))
                    .equals(SOUND.write(twins.stages(), RandomSchema.USER, query)
                            .sql());
        } catch (AmbitException refused) {
            return false;
        }
    }

    /** Runs the plan check, which it otherwise goes without. */
    void check(Twins twins, RandomQuery query) {
        Stages stages = twins.stages();
        Access access = stages.access(stages.caller(RandomSchema.USER));
        PlanCheck.requireSound(plan(stages, access, query), access);
    }

    private Written write(Stages stages, String user, RandomQuery query) {
        return stages.dialect().write(plan(stages, stages.access(stages.caller(user)), query));
    }

    private RelNode plan(Stages stages, Access access, RandomQuery query) {
        return steps.apply(stages.bindAsPrepared(query.sql(), access), access);
    }
}
