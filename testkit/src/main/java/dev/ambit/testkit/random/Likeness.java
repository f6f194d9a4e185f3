package dev.ambit.testkit.random;

import dev.ambit.core.plan.Binding;
import dev.ambit.error.AmbitException;
import dev.ambit.policy.Access;
import dev.ambit.policy.barrier.Barriers;
import dev.ambit.policy.check.PlanCheck;
import dev.ambit.policy.rule.Enforcer;
import dev.ambit.source.value.Argument;
import dev.ambit.source.value.BoundSql;
import dev.ambit.sql.write.Written;
import dev.ambit.testkit.database.QueryOutcome;
import dev.ambit.testkit.database.Stages;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.apache.calcite.rel.RelNode;
import org.jspecify.annotations.Nullable;

/**
 * Ambit's pipeline without its plan check and its filter on errors.
 *
 * @param steps in place of the rules and the barrier
 * @param spelling what is sent in place of the writer's SQL, with the same parameters
 */
public record Likeness(BiFunction<RelNode, Access, RelNode> steps, Function<Written, String> spelling)
        implements Subject {
    public static final Likeness SOUND = new Likeness(
            (plan, access) -> Barriers.protect(Enforcer.govern(plan, access), access.defences()), Written::sql);

    /** Its answer is how the source would run the query. */
    Likeness explaining(RandomTestServer server) {
        return new Likeness(steps, spelling.andThen(server::explain));
    }

    @Override
    public QueryOutcome ask(Twins twins, Variant variant, String user, RandomQuery query) {
        Stages stages = twins.stages();
        Written written = write(stages, user, query);
        try {
            BoundSql sent = stages.values()
                    .spread(new BoundSql(
                            twins.on(variant, spelling.apply(written)), arguments(stages, written, user, query)));
            try (PreparedStatement statement = twins.plain(variant).prepareStatement(sent.sql())) {
                sent.bindTo(statement);
                return QueryOutcome.read(twins.server(), statement.executeQuery())
                        .labelled(stages.labels(query.sql(), stages.access(stages.caller(user))));
            }
        } catch (SQLException e) {
            return QueryOutcome.failure(
                    twins.server().sqlStateOf(e), twins.server().wordsOf(e));
        }
    }

    private static List<@Nullable Argument> arguments(Stages stages, Written written, String user, RandomQuery query) {
        List<@Nullable Argument> arguments = new ArrayList<>();
        for (Binding binding : stages.bindings(written)) {
            arguments.add(
                    binding instanceof Binding.Policy policy
                            ? stages.values().untyped(policy.value().apply(stages.caller(user)))
                            : query.parameters()
                                    .get(((Binding.Parameter) binding).number() - 1)
                                    .asArgument(stages.values()));
        }
        return arguments;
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
