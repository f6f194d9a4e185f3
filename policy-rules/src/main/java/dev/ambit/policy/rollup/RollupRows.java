package dev.ambit.policy.rollup;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.Lookup;
import dev.ambit.algebra.OwnRows;
import dev.ambit.algebra.Plans;
import dev.ambit.algebra.Trait;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;

/**
 * The rows under an aggregate, with a rollup in the place of its base table.
 *
 * <p>Each column of the old rows is kept as an expression over a wide row that does not exist: the base table's stored columns, and
 * then those of the new {@code plan}. {@link #translate} gets rid of the former, if the rollup's keys allow.
 *
 * @param start where the rollup's columns begin in the new plan
 */
record RollupRows(Rollup rollup, RelNode plan, int start, List<RexNode> columns) {
    /** Each reading of the rows in which one scan of the base table is replaced. A self-join has two. */
    static Stream<RollupRows> of(RelNode node, Rollup rollup) {
        if (node instanceof TableScan scan) {
            return ofScan(scan, rollup).stream();
        } else if (!Plans.expressions(node).stream().allMatch(RollupRows::isOfOneRow)) {
            return Stream.empty();
        } else if (node instanceof Project project) {
            return of(project.getInput(), rollup)
                    .map(rows -> new RollupRows(
                            rollup,
                            rows.plan,
                            rows.start,
                            project.getProjects().stream().map(rows::widened).toList()));
        } else if (node instanceof Filter filter) {
            return of(filter.getInput(), rollup)
                    .flatMap(rows -> rows.translate(rows.widened(filter.getCondition())).stream()
                            .map(condition -> new RollupRows(
                                    rollup, Algebra.filter(rows.plan, List.of(condition)), rows.start, rows.columns)));
        } else if (node instanceof Join join) {
            // On a side that is padded with NULLs, count(*) counts rows that no subtotal has.
            return Stream.concat(
                    join.getJoinType().generatesNullsOnLeft()
                            ? Stream.empty()
                            : of(join.getLeft(), rollup).flatMap(rows -> rows.joined(join, true).stream()),
                    join.getJoinType().generatesNullsOnRight()
                            ? Stream.empty()
                            : of(join.getRight(), rollup).flatMap(rows -> rows.joined(join, false).stream()));
        }
        return Stream.empty();
    }

    /** An expression on the old rows, as one on the wide row. */
    RexNode widened(RexNode expression) {
        return Plans.withColumns(expression, column -> columns.get(column.getIndex()));
    }

    /** An expression on the wide row, as one on the new plan. Empty if it can differ among the base rows of one subtotal. */
    Optional<RexNode> translate(RexNode wide) {
        RexNode result = onKeys(wide);
        return Plans.columnsRead(result).intersects(ImmutableBitSet.range(baseWidth()))
                ? Optional.empty()
                : Optional.of(Plans.renumbered(result, column -> column - baseWidth()));
    }

    RexNode rollupColumn(int column) {
        return Algebra.column(plan, start + column);
    }

    private RexNode onKeys(RexNode wide) {
        int key = rollup.keys().indexOf(wide);
        RollupTime time = rollup.time();
        if (key >= 0) {
            return new RexInputRef(baseWidth() + start + key, wide.getType());
        } else if (time != null
                && Plans.columnsRead(wide).equals(ImmutableBitSet.of(time.baseColumn()))
                && time.isSteady(wide)) {
            return Plans.renumbered(
                    wide, column -> baseWidth() + start + rollup.keys().size());
        }
        return Plans.withOperands(wide, this::onKeys);
    }

    /** The caller's table lacks the columns that are hidden from them, so a column is found by its name. */
    private static Optional<RollupRows> ofScan(TableScan scan, Rollup rollup) {
        RelDataType stored = rollup.base().stored().getRowType();
        if (!scan.getTable().getQualifiedName().equals(rollup.base().stored().getQualifiedName())
                || OwnRows.areOnlyRead(scan)
                || !Lookup.allOf(scan.getTable()).isEmpty()) {
            return Optional.empty();
        }
        List<RexNode> columns = scan.getRowType().getFieldNames().stream()
                .<RexNode>map(name -> RexInputRef.of(stored.getFieldNames().indexOf(name), stored))
                .toList();
        return Optional.of(new RollupRows(
                rollup, Algebra.scan(scan.getCluster(), rollup.policy().stored()), 0, columns));
    }

    private Optional<RollupRows> joined(Join join, boolean onLeft) {
        RelNode other = onLeft ? join.getRight() : join.getLeft();
        int ownShift = onLeft ? 0 : Algebra.width(other);
        int otherStart = baseWidth() + (onLeft ? Algebra.width(plan) : 0);
        List<RexNode> own = Lists.transform(
                columns, column -> Plans.renumbered(column, index -> index < baseWidth() ? index : index + ownShift));
        List<RexNode> others = Lists.transform(
                Algebra.columns(other), column -> Plans.renumbered(column, index -> index + otherStart));
        List<RexNode> both =
                ImmutableList.copyOf(onLeft ? Iterables.concat(own, others) : Iterables.concat(others, own));
        RollupRows paired = new RollupRows(rollup, plan, start + ownShift, both);
        return paired.translate(paired.widened(join.getCondition()))
                .map(condition -> new RollupRows(
                        rollup,
                        Algebra.join(
                                onLeft ? plan : other, onLeft ? other : plan, join.getJoinType(), List.of(condition)),
                        paired.start,
                        both));
    }

    private int baseWidth() {
        return rollup.base().stored().getRowType().getFieldCount();
    }

    /** A subtotal stands for many rows, so whatever numbers them, multiplies them or draws lots for each would go wrong. */
    private static boolean isOfOneRow(RexNode expression) {
        return !Trait.WINDOW.within(expression)
                && !Trait.SET_RETURNING.within(expression)
                && !Plans.containsDeeply(expression, part -> Trait.VOLATILE.of(part) || Trait.STORED.of(part));
    }
}
