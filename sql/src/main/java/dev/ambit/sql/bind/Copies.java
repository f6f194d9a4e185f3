package dev.ambit.sql.bind;

import static java.util.stream.Collectors.toSet;

import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.Family;
import dev.ambit.algebra.SourceTable;
import dev.ambit.algebra.SourceType;
import dev.ambit.algebra.Trait;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.rel.BiRel;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Correlate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;

/**
 * What the joins of a {@code FROM} clause may do to the rows of one of its items. What cannot be ruled out counts.
 *
 * @param repeated whether one of its rows may come out more than once
 * @param nulled whether a row may come out that has NULLs in its place
 */
record Copies(boolean repeated, boolean nulled) {
    /**
     * What may happen to the {@code FROM} item that gives this column. The search goes down through joins, and through
     * the filter of a lateral one; any other node is an item.
     */
    static Copies of(RelNode rows, int column, Map<RelNode, SourceTable> views) {
        if (rows instanceof Filter filter) {
            return of(filter.getInput(), column, views);
        } else if (!(rows instanceof BiRel)) {
            return new Copies(false, false);
        }
        JoinRelType type = rows instanceof Join join ? join.getJoinType() : ((Correlate) rows).getJoinType();
        int leftWidth = Algebra.width(rows.getInput(0));
        boolean onLeft = column < leftWidth;
        Copies inner = of(rows.getInput(onLeft ? 0 : 1), onLeft ? column : column - leftWidth, views);
        boolean matchesOnce =
                rows instanceof Join join && isKey(rows.getInput(onLeft ? 1 : 0), equated(join, !onLeft), views);
        return new Copies(
                inner.repeated || !matchesOnce,
                inner.nulled || (onLeft ? type.generatesNullsOnLeft() : type.generatesNullsOnRight()));
    }

    /** The columns of one side that the condition sets equal to a column of the other, in a way that keeps distinct values apart. */
    private static Set<Integer> equated(Join join, boolean left) {
        int leftWidth = Algebra.width(join.getLeft());
        Set<Integer> columns = new HashSet<>();
        for (RexNode conjunct : Algebra.conjuncts(join.getCondition())) {
            if (Trait.EQUALITY.of(conjunct)
                    && ((RexCall) conjunct).getOperands().size() == 2
                    && ((RexCall) conjunct).getOperands().get(0) instanceof RexInputRef one
                    && ((RexCall) conjunct).getOperands().get(1) instanceof RexInputRef other
                    && (one.getIndex() < leftWidth) != (other.getIndex() < leftWidth)
                    && comparesExactly(SourceType.of(one), SourceType.of(other))) {
                columns.add(
                        left
                                ? Math.min(one.getIndex(), other.getIndex())
                                : Math.max(one.getIndex(), other.getIndex()) - leftWidth);
            }
        }
        return columns;
    }

    private static boolean comparesExactly(SourceType one, SourceType other) {
        return one.isOrdered()
                && (one.isSameAs(other) || (one.family() == Family.EXACT && other.family() == Family.EXACT));
    }

    /** Whether no two rows agree in all of these columns, NULLs aside. */
    private static boolean isKey(RelNode rows, Set<Integer> columns, Map<RelNode, SourceTable> views) {
        SourceTable table =
                rows instanceof TableScan && rows.getTable() instanceof SourceTable stored ? stored : views.get(rows);
        if (table != null) {
            List<String> all = table.getRowType().getFieldNames();
            Set<String> names = columns.stream().map(all::get).collect(toSet());
            return table.keys().stream().anyMatch(names::containsAll);
        }
        if (rows instanceof Project project && project.getProjects().stream().noneMatch(Trait.SET_RETURNING::within)) {
            Set<Integer> passed = columns.stream()
                    .map(project.getProjects()::get)
                    .filter(RexInputRef.class::isInstance)
                    .map(column -> ((RexInputRef) column).getIndex())
                    .collect(toSet());
            return isKey(project.getInput(), passed, views);
        }
        if (!(rows instanceof Join join)) {
            return false;
        }
        int leftWidth = Algebra.width(join.getLeft());
        Set<Integer> left =
                columns.stream().filter(column -> column < leftWidth).collect(toSet());
        Set<Integer> right = columns.stream()
                .filter(column -> column >= leftWidth)
                .map(column -> column - leftWidth)
                .collect(toSet());
        return (!left.isEmpty()
                        && isKey(join.getRight(), equated(join, false), views)
                        && isKey(join.getLeft(), left, views))
                || (!right.isEmpty()
                        && isKey(join.getLeft(), equated(join, true), views)
                        && isKey(join.getRight(), right, views));
    }
}
