package dev.ambit.algebra;

import java.util.List;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.SingleRel;
import org.apache.calcite.rex.RexNode;

/**
 * The root of a plan whose constants the source must evaluate before it reads any row. A constant that failed only
 * when a hidden row reached it would give that row away. After them come the tables of its input that are {@link With#computedFirst}.
 */
public final class Gate extends SingleRel {
    private final List<RexNode> constants;

    public Gate(RelNode input, List<RexNode> constants) {
        super(input.getCluster(), input.getCluster().traitSet(), input);
        this.constants = List.copyOf(constants);
    }

    public List<RexNode> constants() {
        return constants;
    }

    @Override
    public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
        return new Gate(sole(inputs), constants);
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        return super.explainTerms(writer).item("first", constants);
    }
}
