package dev.ambit.sql.bind;

import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.GroupingSets;
import dev.ambit.algebra.Literal;
import dev.ambit.algebra.Plans;
import dev.ambit.algebra.SourceType;
import dev.ambit.error.Position;
import dev.ambit.error.SqlState;
import dev.ambit.sql.template.AggregateTemplate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.util.ImmutableBitSet;

/** Builds the aggregate of a grouped query, while it restates the query's expressions in terms of the groups. */
final class Grouping {
    private static final RelDataType FILTER_TYPE = Algebra.REX.getTypeFactory().createSqlType(SqlTypeName.BOOLEAN);

    private final GroupKeys keys;
    private final Namespace names;
    private final List<RexNode> inputs;
    private final List<AggregateCall> calls = new ArrayList<>();
    private final Map<RexNode, RexNode> results = new HashMap<>();

    private final boolean isLoose;

    Grouping(GroupKeys keys, Namespace names, boolean isLoose) {
        this.isLoose = isLoose;
        this.keys = keys;
        this.names = names;
        this.inputs = new ArrayList<>(keys.keys());
    }

    RexNode restate(RexNode expression, Position position) {
        // A literal that equals a key stays a literal: it may be untyped, and no grouping set makes it NULL.
        int key = expression instanceof Literal ? -1 : keys.indexOf(expression, position);
        if (key >= 0) {
            return keyColumn(key);
        } else if (expression instanceof RexInputRef column) {
            return once(column, () -> dependent(column, position));
        } else if (expression instanceof RexCall call && call.getOperator() instanceof PendingAggregate pending) {
            return once(call, () -> aggregate(call, pending.shape, position));
        } else if (JoinBinder.unmerged(expression) instanceof RexInputRef side) {
            return restate(side, position);
        }
        return Plans.withOperands(withKeysNested(expression), operand -> restate(operand, position));
    }

    /** {@code x OR (a OR b)} has been made flat, which would hide the key {@code a OR b}. */
    private RexNode withKeysNested(RexNode expression) {
        if (!expression.isA(SqlKind.AND) && !expression.isA(SqlKind.OR)) {
            return expression;
        }
        List<RexNode> operands = new ArrayList<>(((RexCall) expression).getOperands());
        for (RexNode key : keys.keys()) {
            if (key.isA(expression.getKind())) {
                List<RexNode> parts = ((RexCall) key).getOperands();
                int at = Collections.indexOfSubList(operands, parts);
                while (at >= 0) {
                    operands.subList(at, at + parts.size()).clear();
                    operands.add(at, key);
                    at = Collections.indexOfSubList(operands, parts);
                }
            }
        }
        return ((RexCall) expression).clone(expression.getType(), operands);
    }

    /** Restates an entry of the select list, where a literal that is grouped by is a key like any other. */
    RexNode restateOutput(int output, RexNode expression, Position position) {
        int key = keys.indexOfOutput(output, position);
        return key >= 0 ? keyColumn(key) : restate(expression, position);
    }

    RelNode aggregate(RelNode input) {
        RelNode projected = Algebra.project(input, inputs);
        return keys.sets().size() == 1
                ? LogicalAggregate.create(projected, List.of(), keys.sets().get(0), null, calls)
                : new GroupingSets(projected, keys.sets(), calls);
    }

    private RexNode keyColumn(int key) {
        return new RexInputRef(key, inputs.get(key).getType());
    }

    private RexNode once(RexNode expression, Supplier<AggregateCall> call) {
        RexNode result = results.get(expression);
        if (result == null) {
            calls.add(call.get());
            result = new RexInputRef(keys.keys().size() + calls.size() - 1, expression.getType());
            results.put(expression, result);
        }
        return result;
    }

    private AggregateCall dependent(RexInputRef column, Position position) {
        // Whatever its type, taking one value of a group compares nothing.
        PendingAggregate.Shape shape = PendingAggregate.Shape.total(
                "ANY_VALUE", isLoose ? AggregateTemplate.Style.BARE : dependentStyle(column, position), 1);
        return call(shape, SourceType.of(column), List.of(input(column)), SqlParserPos.ZERO);
    }

    private AggregateTemplate.Style dependentStyle(RexInputRef column, Position position) {
        ImmutableBitSet grouped = keys.alwaysGrouped();
        Namespace.Dependency dependency = names.dependencies().stream()
                .filter(each -> each.columns().get(column.getIndex()) && grouped.contains(each.key()))
                .findFirst()
                .orElseThrow(() -> Binder.error(
                        SqlState.GROUPING,
                        position,
                        "column \"" + names.describe(column)
                                + "\" must appear in the GROUP BY clause or be used in an aggregate function"));
        return dependency.unique() ? AggregateTemplate.Style.DEPENDENT : AggregateTemplate.Style.FIRST_ROW;
    }

    private AggregateCall aggregate(RexCall call, PendingAggregate.Shape shape, Position position) {
        List<Integer> operands = new ArrayList<>();
        for (RexNode operand : call.getOperands()) {
            if (shape.style() == AggregateTemplate.Style.GROUPING) {
                operands.add(groupingKey(operand, position));
            } else if (shape.filtered() && operands.size() == call.getOperands().size() - 1) {
                operands.add(input(Algebra.call(
                        FILTER_TYPE,
                        SqlStdOperatorTable.IS_TRUE,
                        List.of(MeasureRows.withGroups(operand, keys, position)))));
            } else {
                operands.add(input(operand));
            }
        }
        return call(shape, SourceType.of(call), operands, call.getParserPosition());
    }

    private int groupingKey(RexNode operand, Position position) {
        int key = keys.indexOf(operand, position);
        if (key < 0) {
            throw Binder.error(
                    SqlState.GROUPING,
                    position,
                    "arguments to GROUPING must be grouping expressions of the associated query level");
        }
        return key;
    }

    private static AggregateCall call(
            PendingAggregate.Shape shape, SourceType type, List<Integer> operands, SqlParserPos position) {
        return AggregateCall.create(
                position,
                new AggregateTemplate(shape.function(), shape.style(), type, shape.traits(), shape.tail()),
                shape.distinct(),
                false,
                false,
                List.of(),
                operands.subList(0, shape.arguments()),
                shape.filtered() ? operands.get(operands.size() - 1) : -1,
                null,
                RelCollations.of(shape.order().stream()
                        .map(key -> key.withFieldIndex(operands.get(key.getFieldIndex())))
                        .toList()),
                type,
                null);
    }

    private int input(RexNode value) {
        inputs.add(value);
        return inputs.size() - 1;
    }
}
