package dev.ambit.algebra;

import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** The values that one stored {@code column} has in those rows of a {@code table} that meet a {@code policy}. */
public record VisibleKey(List<String> table, int column, RexNode policy) {
    /** Null unless each value of the node's column is one of such a set, or is NULL. */
    public static @Nullable VisibleKey of(RelNode node, int column) {
        if (Operators.isPolicyFilter(node) && node.getInput(0) instanceof TableScan scan) {
            return new VisibleKey(scan.getTable().getQualifiedName(), column, ((Filter) node).getCondition());
        } else if (node instanceof Filter || node instanceof Barrier || node instanceof Join) {
            return ofInput(node, column);
        }
        return node instanceof Project project && project.getProjects().get(column) instanceof RexInputRef plain
                ? ofInput(node, plain.getIndex())
                : null;
    }

    /** The same for a column that is counted across all of the node's inputs. */
    public static @Nullable VisibleKey ofInput(RelNode node, int column) {
        int leftWidth = Algebra.width(node.getInput(0));
        return column < leftWidth ? of(node.getInput(0), column) : of(node.getInput(1), column - leftWidth);
    }
}
