package dev.ambit.sql.bind;

import com.google.common.collect.Sets;
import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.Operators;
import dev.ambit.algebra.Plans;
import dev.ambit.algebra.SourceType;
import dev.ambit.algebra.Trait;
import dev.ambit.error.Position;
import dev.ambit.error.SqlState;
import dev.ambit.sql.template.SqlTemplate;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSpecialOperator;

/**
 * The filters by which a metric's aggregates count each row of its table once.
 *
 * <p>A join may repeat those rows, as joining orders to their items does, or pad them with NULLs. A plain
 * {@code sum(amount)} would then count an order once for each item. So wherever that can happen, each aggregate gets a
 * filter that keeps only the first copy of each row in its group. The table's primary key tells the rows apart.
 */
final class MeasureRows {
    /** {@code FIRST_COPY(key...)} stands in a filter until the query's groups are known. */
    private static final SqlOperator FIRST_COPY = new SqlSpecialOperator("FIRST_COPY", SqlKind.OTHER);

    /** So does {@code ONE_TIME(time)}, which requires that each group has only one. */
    private static final SqlOperator ONE_TIME = new SqlSpecialOperator("ONE_TIME", SqlKind.OTHER);

    private MeasureRows() {}

    /** {@code chosen} is the caller's own {@code FILTER}, which some copies of a row may pass and others not. */
    static List<RexNode> eachOnce(
            Copies copies, List<RexNode> key, List<RexNode> chosen, String metric, Position position) {
        if (key.isEmpty() && (copies.repeated() || copies.nulled())) {
            throw Binder.error(
                            SqlState.UNSUPPORTED,
                            position,
                            "the joins may repeat or pad the rows of the metric " + metric
                                    + ", which have no primary key to tell them apart")
                    .withHint(
                            "Start FROM with the metric's table, and join other tables only by their keys. Test the rest with EXISTS. Or declare a \"key\" in the model.");
        }
        List<RexNode> filters = new ArrayList<>(chosen);
        if (copies.nulled()) {
            filters.add(isNotNull(key.get(0), position));
        }
        if (copies.repeated()) {
            filters.add(Algebra.call(SourceType.BOOLEAN, FIRST_COPY, Namespace.concat(key, chosen)));
        }
        return filters;
    }

    static RexNode atOneTime(RexNode time) {
        return Algebra.call(SourceType.BOOLEAN, ONE_TIME, List.of(time));
    }

    /** Completes an aggregate's filter, now that the groups are known. */
    static RexNode withGroups(RexNode filter, GroupKeys groups, Position position) {
        if (Operators.isCall(filter, ONE_TIME)) {
            RexNode time = ((RexCall) filter).getOperands().get(0);
            int key = groups.indexOf(time, position);
            if (key < 0 || !groups.sets().stream().allMatch(set -> set.get(key))) {
                throw Binder.error(
                                SqlState.UNSUPPORTED,
                                position,
                                "this metric is a snapshot, and MEASURE would add up its rows of different times")
                        .withHint("Group by its time column, or ask for it in a metric request, such as queryMetrics.");
            }
            return isNotNull(time, position);
        }
        if (!Operators.isCall(filter, FIRST_COPY)) {
            return Plans.withOperands(filter, operand -> withGroups(operand, groups, position));
        }
        if (groups.sets().size() > 1) {
            throw Binder.error(
                            SqlState.UNSUPPORTED,
                            position,
                            "the joins may repeat this metric's rows, so ROLLUP, CUBE and GROUPING SETS could count them twice")
                    .withHint("Use a plain GROUP BY, or join only along foreign keys with JOIN ... ON.");
        }
        return SqlTemplate.named("FIRST COPY")
                .text("(row_number() OVER (PARTITION BY ")
                .operands(Namespace.concat(((RexCall) filter).getOperands(), groups.keys()))
                .text(") = 1)")
                .trait(Trait.WINDOW)
                .build(SourceType.BOOLEAN, position);
    }

    /** The value, with these filters on each of its aggregates, which are marked as a metric's. */
    static RexNode filtered(RexNode value, List<RexNode> filters) {
        if (!(value instanceof RexCall call && call.getOperator() instanceof PendingAggregate pending)) {
            return Plans.withOperands(value, operand -> filtered(operand, filters));
        }
        PendingAggregate.Shape shape = pending.shape;
        List<RexNode> operands = new ArrayList<>(call.getOperands());
        if (!filters.isEmpty()) {
            operands.add(Algebra.and(
                    shape.filtered()
                            ? Namespace.concat(filters, List.of(operands.remove(operands.size() - 1)))
                            : filters));
        }
        return Algebra.call(
                call.getParserPosition(),
                call.getType(),
                new PendingAggregate(new PendingAggregate.Shape(
                        shape.function(),
                        shape.style(),
                        shape.distinct(),
                        shape.arguments(),
                        shape.order(),
                        shape.filtered() || !filters.isEmpty(),
                        Set.copyOf(Sets.union(shape.traits(), Set.of(Trait.MEASURED))),
                        shape.tail())),
                operands);
    }

    private static RexNode isNotNull(RexNode value, Position position) {
        return SqlTemplate.named("IS NOT NULL")
                .text("(")
                .operand(value)
                .text(" IS NOT NULL)")
                .trait(Trait.TOTAL)
                .build(SourceType.BOOLEAN, position);
    }
}
