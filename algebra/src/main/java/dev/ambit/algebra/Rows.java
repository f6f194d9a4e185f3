package dev.ambit.algebra;

import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.AbstractRelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.core.Values;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexNode;

/** {@code VALUES} whose cells are any expressions; Calcite's {@link Values} holds only literals. */
public final class Rows extends AbstractRelNode {
    private final int count;
    private final List<RexNode> cells;

    /** Takes the cells row after row. */
    public Rows(RelOptCluster cluster, RelDataType rowType, int count, List<RexNode> cells) {
        super(cluster, cluster.traitSet());
        this.rowType = rowType;
        this.count = count;
        this.cells = List.copyOf(cells);
    }

    /** The input of a query without {@code FROM}: one row of no columns. */
    public static Rows unit(RelOptCluster cluster) {
        return new Rows(cluster, Algebra.rowType(List.of()), 1, List.of());
    }

    public int count() {
        return count;
    }

    public List<RexNode> row(int index) {
        int width = Algebra.width(this);
        return cells.subList(index * width, (index + 1) * width);
    }

    List<RexNode> cells() {
        return cells;
    }

    Rows withCells(List<RexNode> others) {
        return new Rows(getCluster(), getRowType(), count, others);
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        return super.explainTerms(writer)
                .item("rows", IntStream.range(0, count).mapToObj(this::row).toList());
    }
}
