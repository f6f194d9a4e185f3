package dev.ambit.algebra;

import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.rel.AbstractRelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.type.RelDataType;

/** A use of a {@link CommonTable}, which stays one plan however often it is used. */
public final class CommonTableScan extends AbstractRelNode {
    private final int tableId;
    private final String name;

    public CommonTableScan(RelOptCluster cluster, int tableId, String name, RelDataType rowType) {
        super(cluster, cluster.traitSet());
        this.tableId = tableId;
        this.name = name;
        this.rowType = rowType;
    }

    public int tableId() {
        return tableId;
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        return super.explainTerms(writer).item("table", name + "#" + tableId);
    }
}
