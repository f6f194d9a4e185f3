package dev.ambit.algebra;

import java.util.List;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.SingleRel;
import org.apache.calcite.rex.RexNode;

/**
 * The root of a plan, with the constants that the source must evaluate before it reads any row. After those, the source
 * computes the input's tables that are {@link With#computedFirst}.
 *
 * <p>A constant such as {@code current_date - 7} can fail, and the source may put off evaluating it until a row needs
 * it. If that row is hidden, the error gives it away. Evaluated first, the constant fails always or never, so a
 * condition on it may stand beside the row filter, and use an index. PostgreSQL, for example, is sent:
 *
 * <pre>{@code
 * SELECT id FROM orders WHERE <policy> AND order_date >= current_date - 7
 * OFFSET (0 * num_nulls(current_date - 7))
 * }</pre>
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
