package dev.ambit.core.schema;

import dev.ambit.algebra.Algebra;
import dev.ambit.policy.Access;
import dev.ambit.policy.Scope;
import dev.ambit.policy.TablePolicy;
import dev.ambit.policy.rule.Enforcer;
import dev.ambit.policy.rule.RowFilterRule;
import dev.ambit.source.catalog.Inspector;
import java.util.List;
import java.util.function.BiConsumer;
import org.apache.calcite.rel.RelNode;

/** Has the source type-check each {@code via} and each condition, so that a mistake shows before any query. */
final class PolicyTrial {
    private PolicyTrial() {}

    static void run(BoundModel model, Inspector inspector) {
        Access access = model.policies()
                .access(new Access.Kind(Scope.DEPT, model.policies().namedRoles()));
        for (TablePolicy table : model.policies().tables()) {
            RelNode scan = Algebra.scan(Algebra.newCluster(), table.stored());
            String place = "tables." + table.name() + ".rows";
            // No column is selected, since the account may not be allowed those that are hidden or masked.
            BiConsumer<String, RelNode> trial = (at, plan) -> ModelBinder.at(
                    at,
                    () -> inspector.describe(
                            model.language()
                                    .dialect()
                                    .write(Algebra.project(plan, List.of()))
                                    .sql(),
                            List.of()));
            table.rows()
                    .always()
                    .forEach((name, condition) -> trial.accept(
                            "always." + name + ".where, on " + table.name(),
                            Algebra.filter(scan, List.of(condition.bound()))));
            table.rows()
                    .also()
                    .forEach(also -> trial.accept(
                            place + ".also",
                            Algebra.filter(scan, List.of(also.condition().bound()))));
            if (table.rows().parent() != null || !table.rows().wheres().isEmpty()) {
                trial.accept(place, Enforcer.apply(scan, List.of(new RowFilterRule(access))));
            }
        }
    }
}
