package dev.ambit.algebra;

import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rex.RexInputRef;
import org.jspecify.annotations.Nullable;

/** A column of a table of the source. */
public record StoredColumn(SourceTable table, String name) {
    /** The stored column that a node passes on unchanged, if the node only filters and projects one table; else null. */
    public static @Nullable StoredColumn of(RelNode node, int column) {
        if (node instanceof TableScan scan && scan.getTable() instanceof SourceTable table) {
            return new StoredColumn(
                    table, table.getRowType().getFieldList().get(column).getName());
        } else if (node instanceof Filter || node instanceof Barrier || node instanceof Shuffle) {
            return of(node.getInput(0), column);
        } else if (node instanceof Project project
                && project.getProjects().get(column) instanceof RexInputRef input
                && project.getProjects().stream().noneMatch(Trait.SET_RETURNING::within)) {
            return of(project.getInput(), input.getIndex());
        }
        return null;
    }

    public boolean isIndexed() {
        return table.isIndexed(name);
    }
}
