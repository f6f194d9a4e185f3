package dev.ambit.algebra;

import com.google.common.collect.ImmutableList;
import java.util.List;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.AbstractRelNode;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;

/** A query with common tables. Its inputs are their plans, in the order of their dependencies, and then its body. */
public final class With extends AbstractRelNode {
    private final List<CommonTable> tables;
    private final List<RelNode> inputs;

    public With(List<CommonTable> tables, List<RelNode> plans, RelNode body) {
        super(body.getCluster(), body.getCluster().traitSet());
        this.tables = List.copyOf(tables);
        this.inputs = ImmutableList.<RelNode>builder().addAll(plans).add(body).build();
        this.rowType = body.getRowType();
    }

    public List<CommonTable> tables() {
        return tables;
    }

    /** The tables that a {@link Gate} right above must compute, in order. */
    public static List<CommonTable> computedFirst(RelNode node) {
        return node instanceof With with
                ? with.tables.stream().filter(CommonTable::isComputedFirst).toList()
                : List.of();
    }

    public RelNode body() {
        return inputs.get(tables.size());
    }

    public With withBody(RelNode body) {
        return new With(tables, inputs.subList(0, tables.size()), body);
    }

    @Override
    public List<RelNode> getInputs() {
        return inputs;
    }

    @Override
    public RelNode copy(RelTraitSet traits, List<RelNode> others) {
        return new With(tables, others.subList(0, tables.size()), others.get(tables.size()));
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        for (int i = 0; i < inputs.size(); i++) {
            writer.input("input#" + i, inputs.get(i));
        }
        return writer.item(
                "tables",
                tables.stream().map(table -> table.name() + "#" + table.id()).toList());
    }
}
