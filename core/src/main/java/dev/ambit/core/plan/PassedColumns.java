package dev.ambit.core.plan;

import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.CommonTableScan;
import dev.ambit.algebra.DistinctOn;
import dev.ambit.algebra.SourceTable;
import dev.ambit.algebra.With;
import dev.ambit.source.value.ResultColumn;
import dev.ambit.sql.bind.Bound;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Correlate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rex.RexInputRef;
import org.jspecify.annotations.Nullable;

/** Finds the outputs that are a table's or a view's column and nothing more, as the source would report them. */
final class PassedColumns {
    private final Map<RelNode, SourceTable> views;
    private final Map<Integer, RelNode> commonTables = new HashMap<>();

    private PassedColumns(Map<RelNode, SourceTable> views) {
        this.views = views;
    }

    /** By the output's place, from 0. */
    static Map<Integer, ResultColumn.Home> of(Bound bound) {
        Map<Integer, ResultColumn.Home> homes = new HashMap<>();
        PassedColumns search = new PassedColumns(bound.views());
        for (int i = 0; i < bound.labels().size(); i++) {
            ResultColumn.Home home = search.home(bound.plan(), i);
            if (home != null) {
                homes.put(i, home);
            }
        }
        return Map.copyOf(homes);
    }

    private ResultColumn.@Nullable Home home(RelNode node, int column) {
        SourceTable table = node instanceof TableScan scan ? (SourceTable) scan.getTable() : views.get(node);
        if (table != null) {
            return new ResultColumn.Home(
                    table.schemaName(),
                    table.getName(),
                    table.getRowType().getFieldNames().get(column));
        } else if (node instanceof With with) {
            IntStream.range(0, with.tables().size())
                    .forEach(i -> commonTables.put(with.tables().get(i).id(), with.getInput(i)));
            return home(with.body(), column);
        } else if (node instanceof CommonTableScan scan) {
            RelNode rows = commonTables.get(scan.tableId());
            return rows == null || column >= Algebra.width(rows) ? null : home(rows, column);
        } else if (node instanceof Project project) {
            return project.getProjects().get(column) instanceof RexInputRef input
                    ? home(node.getInput(0), input.getIndex())
                    : null;
        } else if (node instanceof Aggregate aggregate) {
            return column < aggregate.getGroupCount()
                    ? home(node.getInput(0), aggregate.getGroupSet().nth(column))
                    : null;
        } else if (node instanceof Join || node instanceof Correlate) {
            int left = Algebra.width(node.getInput(0));
            return column < left ? home(node.getInput(0), column) : home(node.getInput(1), column - left);
        }
        return node instanceof Filter || node instanceof Sort || node instanceof DistinctOn
                ? home(node.getInput(0), column)
                : null;
    }
}
