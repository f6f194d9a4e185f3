package dev.ambit.policy.rule;

import dev.ambit.algebra.OwnRows;
import dev.ambit.algebra.Plans;
import dev.ambit.policy.Access;
import java.util.IdentityHashMap;
import java.util.List;
import org.apache.calcite.plan.RelOptCostImpl;
import org.apache.calcite.plan.RelOptRule;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.plan.hep.HepProgramBuilder;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.TableScan;

/** Runs the rules on every scan of a plan. {@link HepPlanner} alone would miss those in subqueries. */
public final class Enforcer {
    private final HepProgram program;
    private final IdentityHashMap<RelOptTable, RelNode> governed = new IdentityHashMap<>();

    private Enforcer(List<RelOptRule> rules) {
        // Each rule leaves a scan under its result, on which it would fire again.
        HepProgramBuilder builder = HepProgram.builder().addMatchLimit(1);
        rules.forEach(builder::addRuleInstance);
        this.program = builder.build();
    }

    /**
     * Gives every scan its row filter and its masks. Each rule wraps the scan that the one before left, so the last
     * rule's filter ends up right on the scan, where it reads raw values.
     */
    public static RelNode govern(RelNode plan, Access access) {
        RelNode viewsGoverned =
                Plans.withSealedViews(plan, view -> view.withPlan(govern(view.plan(), access.inside(view.name()))));
        RelNode governed = apply(viewsGoverned, rules(access, KeyedTables.NONE));
        KeyedTables keyed =
                access.defences().readsKeyedRowsEarly() ? KeyedTables.in(plan, governed, access) : KeyedTables.NONE;
        return keyed.equals(KeyedTables.NONE) ? governed : apply(viewsGoverned, rules(access, keyed));
    }

    private static List<RelOptRule> rules(Access access, KeyedTables keyed) {
        return List.of(
                new OrderRule(access),
                new FailingColumnRule(access, keyed),
                new MaskRule(access),
                new RowFilterRule(access));
    }

    public static RelNode apply(RelNode plan, List<RelOptRule> rules) {
        return new Enforcer(rules).rewrite(plan);
    }

    private RelNode rewrite(RelNode node) {
        if (node instanceof TableScan scan) {
            return OwnRows.areOnlyRead(scan)
                    ? run(scan)
                    : governed.computeIfAbsent(scan.getTable(), unused -> run(scan));
        }
        return Plans.withChildren(node, this::rewrite);
    }

    private RelNode run(TableScan scan) {
        HepPlanner planner = new HepPlanner(program, null, /* noDag= */ true, null, RelOptCostImpl.FACTORY);
        planner.setRoot(scan);
        return planner.findBestExp();
    }
}
