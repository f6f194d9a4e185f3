package dev.ambit.promise;

import dev.ambit.core.plan.Binding;
import dev.ambit.error.AmbitException;
import dev.ambit.generator.RandomQuery;
import dev.ambit.generator.schema.RandomSchema;
import dev.ambit.generator.schema.Variant;
import dev.ambit.policy.Access;
import dev.ambit.policy.barrier.Barriers;
import dev.ambit.policy.rule.Enforcer;
import dev.ambit.sql.write.Written;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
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
record Likeness(BiFunction<RelNode, Access, RelNode> steps, Function<Written, String> spelling) implements Subject {
    static final Likeness SOUND =
            new Likeness((plan, access) -> Barriers.protect(Enforcer.govern(plan, access)), Written::sql);

    /** Its answer is how PostgreSQL would run the query. */
    Likeness explaining() {
        return new Likeness(steps, spelling.andThen(sql -> "EXPLAIN (COSTS OFF) " + sql));
    }

    @Override
    public QueryOutcome ask(Twins twins, Variant variant, RandomQuery query) {
        Stages stages = twins.stages();
        Written written = write(stages, query);
        try (PreparedStatement statement = twins.plain(variant).prepareStatement(spelling.apply(written))) {
            List<Binding> bindings = stages.bindings(written);
            for (int i = 0; i < bindings.size(); i++) {
                if (bindings.get(i) instanceof Binding.Parameter own) {
                    query.parameters().get(own.number() - 1).bind(statement, i + 1);
                } else if (bindings.get(i) instanceof Binding.Policy policy) {
                    statement.setObject(i + 1, policy.value().apply(stages.caller(RandomSchema.USER)), Types.OTHER);
                }
            }
            return QueryOutcome.read(statement.executeQuery());
        } catch (SQLException e) {
            return new QueryOutcome(
                    List.of(),
                    List.of(),
                    e.getSQLState(),
                    e.getMessage().lines().findFirst().orElseThrow());
        }
    }

    /** Whether it sends something else than the sound one does. Neither sends a query that the binder refuses. */
    boolean departs(Twins twins, RandomQuery query) {
        try {
            return !spelling.apply(write(twins.stages(), query))
                    .equals(SOUND.write(twins.stages(), query).sql());
        } catch (AmbitException refused) {
            return false;
        }
    }

    private Written write(Stages stages, RandomQuery query) {
        Access access = stages.access(stages.caller(RandomSchema.USER));
        return stages.dialect().write(steps.apply(stages.bindAsPrepared(query.sql(), access), access));
    }
}
