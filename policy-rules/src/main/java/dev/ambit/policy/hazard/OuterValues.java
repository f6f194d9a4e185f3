package dev.ambit.policy.hazard;

import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.CommonTable;
import dev.ambit.algebra.CommonTableScan;
import dev.ambit.algebra.OuterReference;
import dev.ambit.algebra.Plans;
import dev.ambit.algebra.Rows;
import dev.ambit.algebra.With;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Correlate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rex.RexNode;

/**
 * Tells which references to an outer query can fail, although they look like plain columns.
 *
 * <pre>{@code
 * written: SELECT ... FROM (SELECT 1 / x AS y FROM t) s WHERE EXISTS (SELECT FROM orders WHERE amount = s.y)
 * run as:  SELECT ... FROM t WHERE EXISTS (SELECT FROM orders WHERE amount = 1 / t.x)
 * }</pre>
 *
 * <p>The source merges {@code s} into its parent, and the division then runs inside the subquery, when an order asks
 * for it. If {@code amount = s.y} counted as safe, a hidden order could be the one that makes it fail.
 */
final class OuterValues {
    private final Hazards hazards;
    private final CommonTables commonTables;
    private final Map<OuterReference, Boolean> references = new HashMap<>();
    private final IdentityHashMap<RelNode, Map<Integer, Boolean>> columns = new IdentityHashMap<>();

    OuterValues(Hazards hazards, CommonTables commonTables) {
        this.hazards = hazards;
        this.commonTables = commonTables;
    }

    boolean canFail(OuterReference reference) {
        Boolean known = references.get(reference);
        if (known == null) {
            RelNode row = commonTables.lateralRow(reference.variable());
            List<CommonTables.Given> given = commonTables.given(reference.variable());
            known = row != null
                    ? canFail(row, reference.field())
                    : given.isEmpty() || given.stream().anyMatch(each -> canFail(each.owner(), each.value()));
            references.put(reference, known);
        }
        return known;
    }

    private boolean canFail(RelNode owner, RexNode value) {
        return hazards.canFail(value)
                || Plans.columnsRead(value).asList().stream().anyMatch(column -> inputCanFail(owner, column));
    }

    private boolean canFail(RelNode node, int column) {
        Map<Integer, Boolean> ofNode = columns.computeIfAbsent(node, unused -> new HashMap<>());
        Boolean known = ofNode.get(column);
        if (known == null) {
            known = inlinesFailure(node, column);
            ofNode.put(column, known);
        }
        return known;
    }

    private boolean inlinesFailure(RelNode node, int column) {
        if (node instanceof Project project) {
            return canFail(project, project.getProjects().get(column));
        } else if (node instanceof Filter || node instanceof Join || node instanceof Correlate) {
            return inputCanFail(node, column);
        } else if (node instanceof With with) {
            return canFail(with.body(), column);
        } else if (node instanceof CommonTableScan scan) {
            CommonTable table = commonTables.table(scan);
            return !table.recursive() && !table.isComputedFirst() && canFail(commonTables.plan(scan), column);
        } else if (node instanceof SetOp) {
            return hazards.failsItself(node) || node.getInputs().stream().anyMatch(input -> canFail(input, column));
        }
        // The source never merges a subquery that groups, sorts or limits into its parent.
        return node instanceof Rows && hazards.canFail(node);
    }

    /** The column is counted across all of the node's inputs. */
    private boolean inputCanFail(RelNode node, int column) {
        int leftWidth = Algebra.width(node.getInput(0));
        return column < leftWidth ? canFail(node.getInput(0), column) : canFail(node.getInput(1), column - leftWidth);
    }
}
