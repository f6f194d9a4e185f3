package dev.ambit.sql.bind;

import dev.ambit.algebra.Algebra;
import dev.ambit.error.Position;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/** A plan, with the names by which a query reads its rows. */
public record Relation(RelNode plan, Namespace names) {
    /**
     * Adds a column that holds the table's whole row, as in {@code SELECT o FROM orders o}, if the query may use it. It
     * is computed here, below any outer join, so that a row without a match gives NULL and not a row of NULLs.
     */
    public Relation withWholeRow(Binder binder, Position position) {
        Namespace.Range range = names.ranges().get(0);
        if (!binder.rowNames.contains(range.name()) || binder.has(Habit.NO_WHOLE_ROWS)) {
            return this;
        }
        List<RexNode> columns = Algebra.columns(plan);
        columns.add(binder.rules.wholeRow(fields(range), position));
        RelNode extended = Algebra.project(plan, columns);
        RexNode wholeRow = Algebra.column(extended, columns.size() - 1);
        Namespace.Range complete = new Namespace.Range(
                range.schema(), range.name(), range.columns(), wholeRow, range.table(), range.lookups());
        List<Namespace.Dependency> dependencies = new ArrayList<>(names.dependencies());
        if (plan instanceof TableScan) {
            dependencies.replaceAll(
                    each -> new Namespace.Dependency(each.key(), ImmutableBitSet.range(columns.size()), each.unique()));
        }
        return new Relation(extended, new Namespace(names.columns(), List.of(complete), dependencies));
    }

    /** The row of a table or a view has that table's type, and so its names, whatever an alias calls the columns. */
    private static List<NamedValue> fields(Namespace.Range range) {
        return range.table() == null ? range.columns() : range.columnsByStoredName();
    }
}
