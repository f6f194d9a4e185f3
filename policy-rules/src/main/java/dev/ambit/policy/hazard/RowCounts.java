package dev.ambit.policy.hazard;

import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.Barrier;
import dev.ambit.algebra.CommonTableScan;
import dev.ambit.algebra.Family;
import dev.ambit.algebra.Gate;
import dev.ambit.algebra.GroupingSets;
import dev.ambit.algebra.Literal;
import dev.ambit.algebra.Plans;
import dev.ambit.algebra.Rows;
import dev.ambit.algebra.Shuffle;
import dev.ambit.algebra.SortWithTies;
import dev.ambit.algebra.SourceType;
import dev.ambit.algebra.StoredColumn;
import dev.ambit.algebra.Trait;
import dev.ambit.algebra.With;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;

/**
 * Tells from a plan's shape alone that it cannot have a second row. A scalar subquery fails on a second row, so
 * {@code (SELECT amount FROM orders WHERE id = 7)} is safe only because {@code id} is a key.
 */
public final class RowCounts {
    private RowCounts() {}

    public static boolean isAtMostOne(RelNode node, CommonTables commonTables) {
        if (node instanceof Aggregate aggregate && aggregate.getGroupCount() == 0) {
            return !(aggregate instanceof GroupingSets);
        } else if (node instanceof Rows rows) {
            return rows.count() <= 1;
        } else if (node instanceof With with) {
            return isAtMostOne(with.body(), commonTables);
        } else if (node instanceof CommonTableScan scan) {
            return !commonTables.table(scan).recursive() && isAtMostOne(commonTables.plan(scan), commonTables);
        } else if (node instanceof Sort sort
                && !(sort instanceof SortWithTies)
                && Literal.count(sort.fetch).orElse(2) <= 1) {
            return true;
        } else if (node instanceof Filter filter && looksUpKey(filter)) {
            return true;
        }
        boolean addsNoRows = node instanceof Filter
                || node instanceof Sort
                || node instanceof Shuffle
                || node instanceof Barrier
                || node instanceof Gate
                || (node instanceof Project project
                        && project.getProjects().stream().noneMatch(Trait.SET_RETURNING::within));
        return addsNoRows && isAtMostOne(node.getInput(0), commonTables);
    }

    /** Whether a filter on one table fixes every column of one of its keys. */
    private static boolean looksUpKey(Filter filter) {
        Set<String> fixed = new HashSet<>();
        List<List<String>> keys = List.of();
        for (RexNode conjunct : Algebra.conjuncts(filter.getCondition())) {
            List<RexNode> sides = Trait.EQUALITY.of(conjunct) ? ((RexCall) conjunct).getOperands() : List.of();
            for (int i = 0; i < sides.size(); i++) {
                StoredColumn column = sides.get(i) instanceof RexInputRef input && fixes(sides.get(1 - i), input)
                        ? StoredColumn.of(filter, input.getIndex())
                        : null;
                if (column != null && column.table().keepsKeys()) {
                    fixed.add(column.name());
                    keys = column.table().keys();
                }
            }
        }
        return keys.stream().anyMatch(fixed::containsAll);
    }

    /**
     * Whether {@code key = value} holds for at most one key. With a value of another type it may hold for several: two
     * large integers can equal one float, and two texts one that is padded with blanks.
     */
    private static boolean fixes(RexNode value, RexInputRef key) {
        SourceType type = SourceType.of(value);
        SourceType keyType = SourceType.of(key);
        return Plans.columnsRead(value).isEmpty()
                && !Trait.VOLATILE.within(value)
                && (type.family() == Family.UNTYPED
                        || type.isSameAs(keyType)
                        || (value instanceof Literal && type.family() == Family.TEXT && keyType.family() == Family.TEXT)
                        || (type.family() == Family.EXACT && keyType.family() == Family.EXACT));
    }
}
