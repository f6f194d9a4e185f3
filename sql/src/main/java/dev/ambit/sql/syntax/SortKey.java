package dev.ambit.sql.syntax;

import org.apache.calcite.rel.RelFieldCollation;

/** One key of an {@code ORDER BY}. Unless it says where NULLs go, that is left to the source. */
public record SortKey(Expr value, boolean descending, RelFieldCollation.NullDirection nulls) {
    /** This order, on a column of a plan. */
    public RelFieldCollation on(int column) {
        return new RelFieldCollation(
                column,
                descending ? RelFieldCollation.Direction.DESCENDING : RelFieldCollation.Direction.ASCENDING,
                nulls);
    }
}
