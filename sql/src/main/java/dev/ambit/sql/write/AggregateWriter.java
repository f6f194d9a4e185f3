package dev.ambit.sql.write;

import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.GroupingSets;
import dev.ambit.algebra.Operators;
import dev.ambit.algebra.Plans;
import dev.ambit.algebra.SourceType;
import dev.ambit.algebra.Trait;
import dev.ambit.sql.template.AggregateTemplate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Writes one aggregate. */
final class AggregateWriter {
    private final Writer writer;
    private final Aggregate aggregate;

    AggregateWriter(Writer writer, Aggregate aggregate) {
        this.writer = writer;
        this.aggregate = aggregate;
    }

    Block write() {
        boolean distinct = aggregate.getAggCallList().isEmpty()
                && !(aggregate instanceof GroupingSets)
                && aggregate.getGroupCount() > 0
                && aggregate.getGroupCount() == Algebra.width(aggregate.getInput());
        return distinct ? distinct() : grouped();
    }

    private Block distinct() {
        Block block = writer.upTo(Block.Stage.PROJECTED, writer.block(aggregate.getInput()));
        block.stage = Block.Stage.DISTINCT;
        block.distinct = true;
        return block;
    }

    /**
     * Arguments are written inside their calls, as the caller wrote them: a literal stays untyped, and a {@code FILTER}
     * guards its argument.
     */
    private Block grouped() {
        RelNode input = aggregate.getInput();
        List<RexNode> values =
                new ArrayList<>(input instanceof Project project ? project.getProjects() : Algebra.columns(input));
        Block block = withPlainKeys(
                writer.upTo(Block.Stage.OPEN, writer.block(input instanceof Project ? input.getInput(0) : input)),
                values);
        IntFunction<Sql> operand = index -> writer.expressions.write(values.get(index), block.columns);
        List<Item> columns = new ArrayList<>();
        aggregate.getGroupSet().forEachInt(key -> columns.add(new Item(Item.Kind.OPTIONAL, operand.apply(key))));
        List<Sql> dependents = new ArrayList<>();
        for (AggregateCall call : aggregate.getAggCallList()) {
            boolean isBare = ((AggregateTemplate) call.getAggregation()).style() == AggregateTemplate.Style.BARE;
            columns.add(new Item(isBare ? Item.Kind.BARE : Item.Kind.COMPUTED, call(call, operand, dependents)));
        }
        block.groupBy = groupBy(operand, dependents);
        if (block.groupBy == null && columns.isEmpty()) {
            block.having.add(Sql.text("TRUE"));
        }
        block.hasGroupingSets = aggregate instanceof GroupingSets;
        block.stage = Block.Stage.GROUPED;
        block.columns = columns;
        return block;
    }

    /** Computes in a subquery each key that is no column of its own, and each window call, and points {@code values} at them there. */
    private Block withPlainKeys(Block input, List<RexNode> values) {
        List<Item> columns = new ArrayList<>(input.columns);
        Set<Item> taken = new HashSet<>();
        boolean repeats = false;
        for (int key : aggregate.getGroupSet()) {
            RexNode value = values.get(key);
            if (!(value instanceof RexInputRef column) || !taken.add(input.columns.get(column.getIndex()))) {
                repeats |= value instanceof RexInputRef;
                Sql sql = writer.expressions.write(value, input.columns);
                columns.add(new Item(Item.Kind.COMPUTED, sql));
                values.set(key, new RexInputRef(columns.size() - 1, value.getType()));
            }
        }
        Map<RexNode, RexNode> computed = new HashMap<>();
        for (int i = 0; i < values.size(); i++) {
            if (Trait.WINDOW.within(values.get(i)) || isAnchoredTwice(i, values.get(i))) {
                values.set(i, computed.computeIfAbsent(values.get(i), value -> {
                    columns.add(new Item(Item.Kind.COMPUTED, writer.expressions.write(value, input.columns)));
                    return new RexInputRef(columns.size() - 1, value.getType());
                }));
            }
        }
        if (columns.size() == input.columns.size()) {
            return input;
        }
        input.columns = columns;
        // In a grouping set, two keys that copy one column must stay two. Without the fence the source would merge the
        // subquery into its parent and take them for one, so that a set with either would have both.
        return writer.wrap(
                repeats && aggregate instanceof GroupingSets ? writer.fence(input, aggregate.getInput()) : input);
    }

    /** In {@code array_agg(DISTINCT x ORDER BY x)} the source must see that both are the same, which it cannot if they are opaque. */
    private boolean isAnchoredTwice(int index, RexNode value) {
        return aggregate.getAggCallList().stream()
                        .anyMatch(call -> call.isDistinct()
                                && !call.getCollation().getKeys().isEmpty()
                                && (call.getArgList().contains(index)
                                        || call.getCollation().getKeys().contains(index)))
                && Plans.contains(value, part -> Operators.isCall(part, Operators.OPAQUE));
    }

    /** Null for a plain aggregate: {@code GROUP BY ()} would have the source evaluate inlined expressions early. */
    private @Nullable Sql groupBy(IntFunction<Sql> operand, List<Sql> dependents) {
        Function<ImmutableBitSet, Sql> list = set -> Sql.join(
                ", ",
                Stream.concat(set.asList().stream().map(operand::apply), dependents.stream())
                        .toList());
        if (aggregate instanceof GroupingSets grouping) {
            return writer.renderer.clauses().groupingSets(grouping.sets(), list);
        }
        return aggregate.getGroupCount() == 0 ? null : list.apply(aggregate.getGroupSet());
    }

    private Sql call(AggregateCall call, IntFunction<Sql> operand, List<Sql> dependents) {
        AggregateTemplate function = (AggregateTemplate) call.getAggregation();
        boolean hasFilter = call.hasFilter() && writer.renderer.clauses().filtersAggregates();
        UnaryOperator<Sql> counted = value -> call.hasFilter() && !hasFilter
                ? Sql.format("CASE WHEN % THEN % END", operand.apply(call.filterArg), value)
                : value;
        Sql arguments = Sql.join(
                function.style() == AggregateTemplate.Style.PAIR ? " : " : ", ",
                call.getArgList().stream().map(operand::apply).map(counted).toList());
        Sql order = Sql.join(
                ", ",
                call.getCollation().getFieldCollations().stream()
                        .map(key -> operand.apply(key.getFieldIndex()).then(AggregateTemplate.ordering(key)))
                        .toList());
        Sql name = Sql.text(function.getName() + (call.isDistinct() ? "(DISTINCT " : "("));
        Sql text = switch (function.style()) {
            case STAR ->
                Sql.format("%%)", name, call.hasFilter() && !hasFilter ? counted.apply(Sql.text("1")) : Sql.text("*"));
            case WITHIN_GROUP ->
                Sql.format("%%%) WITHIN GROUP (ORDER BY %)", name, arguments, Sql.text(function.tail()), order);
            case PLAIN, PAIR, GROUPING ->
                call.getCollation().getFieldCollations().isEmpty()
                        ? Sql.format("%%", name, arguments).then(function.tail() + ")")
                        : Sql.format("%% ORDER BY %", name, arguments, order).then(function.tail() + ")");
            case BARE -> arguments;
            case DEPENDENT -> dependent(arguments, SourceType.of(call.getType()), dependents);
            case FIRST_ROW -> writer.renderer.ofFirstRow(arguments, SourceType.of(call.getType()));
        };
        return ExpressionWriter.located(
                hasFilter ? Sql.format("% FILTER (WHERE %)", text, operand.apply(call.filterArg)) : text,
                call.getParserPosition());
    }

    /**
     * Writes a column that the grouped primary key determines. It is added to {@code GROUP BY} if its type is known to
     * allow that. Otherwise its value is taken from the group's first row.
     */
    private Sql dependent(Sql column, SourceType type, List<Sql> dependents) {
        if (type.isOrdered()) {
            dependents.add(column);
            return column;
        }
        return writer.renderer.ofFirstRow(column, type);
    }
}
