package dev.ambit.algebra;

import com.google.common.collect.Maps;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.apache.calcite.plan.RelOptTable;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.hint.RelHint;
import org.jspecify.annotations.Nullable;

/**
 * A table's indexes, where a query can choose among them. One that holds a masked column would give the rows in the order of its real
 * values, so the source is told to use only the others.
 *
 * @param columns of each index, by its name; null if they are not known
 * @param areAll false if the table may have further ones, on columns that the account cannot read
 * @param orderedBy the columns that may order the rows whichever index is used; null if even those are not known
 * @param borrowsFrom whether a view may read a table, by its schema and name, and so come in the order of any of its indexes
 */
public record Indexes(
        @Nullable Map<String, List<String>> columns,
        boolean areAll,
        @Nullable List<String> orderedBy,
        Predicate<List<String>> borrowsFrom) {
    /** Of a table whose source takes no such advice. */
    public static final Indexes NONE = new Indexes(null, true, List.of(), table -> false);

    static final String HINT = "UNSEEN";

    /** A scan of a table, of which the caller does not see these columns. */
    public static RelNode noteUnseen(TableScan scan, List<String> columns) {
        return columns.isEmpty() || areUnknown(scan)
                ? scan
                : scan.withHints(
                        List.of(RelHint.builder(HINT).hintOptions(columns).build()));
    }

    /** Whether a table's rows may come in the order of one of these columns, or of one that is not known, whatever the source is told. */
    public static boolean mayOrderBy(RelOptTable table, List<String> columns) {
        List<String> orderedBy = of(table).orderedBy();
        return orderedBy == null || !Collections.disjoint(orderedBy, columns);
    }

    /** Whether a view's rows may come in the order of one of these columns of a table, even if it does not select that. */
    public static boolean mayOrderBy(RelOptTable view, RelOptTable table, Supplier<List<String>> columns) {
        if (!of(view).borrowsFrom.test(table.getQualifiedName())) {
            return false;
        }
        Indexes lent = of(table);
        List<String> sought = columns.get();
        return mayOrderBy(table, sought)
                || (!sought.isEmpty()
                        && (lent.columns == null
                                || !lent.areAll
                                || lent.columns.values().stream()
                                        .anyMatch(index -> !Collections.disjoint(index, sought))));
    }

    /** Whether a scan reads a view, or anything else whose indexes are not on record. */
    public static boolean areUnknown(TableScan scan) {
        return of(scan.getTable()).columns() == null;
    }

    /** Whether a scan surely reads a table and no view, since that has an index. */
    public static boolean showStoredTable(TableScan scan) {
        Map<String, List<String>> columns = of(scan.getTable()).columns();
        return columns != null && !columns.isEmpty();
    }

    /** The indexes that a scan may use; empty if it may use any. */
    public static Optional<List<String>> usableBy(TableScan scan) {
        Indexes all = of(scan.getTable());
        if (all.columns == null) {
            return Optional.empty();
        }
        List<String> unseen = scan.getHints().stream()
                .filter(hint -> hint.hintName.equals(HINT))
                .flatMap(hint -> hint.listOptions.stream())
                .toList();
        Set<String> usable = Maps.filterValues(all.columns, indexed -> Collections.disjoint(indexed, unseen))
                .keySet();
        return all.areAll && usable.size() == all.columns.size() ? Optional.empty() : Optional.of(List.copyOf(usable));
    }

    private static Indexes of(RelOptTable table) {
        return table instanceof SourceTable known ? known.indexes() : NONE;
    }
}
