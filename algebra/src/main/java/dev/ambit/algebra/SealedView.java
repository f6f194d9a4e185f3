package dev.ambit.algebra;

import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.rel.AbstractRelNode;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;

/**
 * A view of the model's that sees more than its caller, such as one that averages salaries which are masked for them.
 *
 * <p>Its plan is no input. To the query around it the view is a table, so no rewrite can move anything into it or out of it. The
 * plan is governed, fenced and checked by itself, under the access that the view has.
 */
public final class SealedView extends AbstractRelNode {
    private final String name;
    private final RelNode plan;

    public SealedView(String name, RelNode plan) {
        super(plan.getCluster(), plan.getCluster().traitSet());
        this.name = name;
        this.plan = plan;
        this.rowType = plan.getRowType();
    }

    public String name() {
        return name;
    }

    public RelNode plan() {
        return plan;
    }

    public SealedView withPlan(RelNode other) {
        return new SealedView(name, other);
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        return writer.item("view", name).item("plan", "{\n" + RelOptUtil.toString(plan) + "}");
    }
}
