package dev.ambit.algebra;

import java.util.List;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * A caller's {@code MATCHES(column, value)}. It is worked out right on the scan, as one more column of the table, so that only
 * true or false leaves the masks and the stored value never does.
 *
 * @param test compares the stored value, which is its column 0, with the value sought
 */
public record Lookup(String column, RexNode test) {
    public boolean canFail() {
        return !Trait.TOTAL.of(test);
    }

    /** Those that a scan of this table gives, as its last columns. */
    public static List<Lookup> allOf(RelOptTable table) {
        return table instanceof SourceTable source ? source.lookups() : List.of();
    }

    /** The one that a column of a scan of this table stands for; null for a column of the table's own. */
    public static @Nullable Lookup at(RelOptTable table, int column) {
        List<Lookup> all = allOf(table);
        int index = column - (table.getRowType().getFieldCount() - all.size());
        return index < 0 ? null : all.get(index);
    }
}
