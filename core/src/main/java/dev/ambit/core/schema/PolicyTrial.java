package dev.ambit.core.schema;

import dev.ambit.algebra.Algebra;
import dev.ambit.error.AmbitException;
import dev.ambit.policy.Access;
import dev.ambit.policy.Scope;
import dev.ambit.policy.TablePolicy;
import dev.ambit.policy.rule.Enforcer;
import dev.ambit.policy.rule.RowFilterRule;
import dev.ambit.source.catalog.Inspector;
import dev.ambit.sql.write.Written;
import java.util.List;
import org.apache.calcite.rel.RelNode;

/** Has the source type-check each {@code via} and {@code where}, so that a mistake shows before any query. */
final class PolicyTrial {
    private PolicyTrial() {}

    static void run(BoundModel model, Inspector inspector) {
        Access access = model.policies()
                .access(new Access.Kind(
                        Scope.DEPT,
                        model.policies().accessOfEveryRole().kind().namedRoles().keySet()));
        for (TablePolicy table : model.policies().tables()) {
            if (!table.rows().required().isEmpty()) {
                RelNode scan = Algebra.scan(Algebra.newCluster(), table.stored());
                describe(
                        model.language().dialect().write(Enforcer.apply(scan, List.of(new RowFilterRule(access)))),
                        table,
                        inspector);
            }
        }
    }

    private static void describe(Written written, TablePolicy table, Inspector inspector) {
        try {
            inspector.describe(written.sql(), List.of());
        } catch (AmbitException e) {
            throw ModelBinder.error("tables." + table.name() + ".rows", e.reason());
        }
    }
}
