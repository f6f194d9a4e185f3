package dev.ambit.core.schema;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import dev.ambit.algebra.Algebra;
import dev.ambit.algebra.Trait;
import dev.ambit.core.model.MetricModel;
import dev.ambit.error.Position;
import dev.ambit.policy.rollup.Rollup;
import dev.ambit.source.value.ResultColumn;
import dev.ambit.source.value.ValueType;
import dev.ambit.sql.AggregateSplit;
import dev.ambit.sql.ExpressionText;
import dev.ambit.sql.Phrases;
import dev.ambit.sql.template.SqlTemplate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Finds the subtotals that a rollup's metrics need, and how each aggregate is put together from them. */
final class RollupMeasures {
    /** An aggregate, and the SQL that gives it from columns {@code s0}, {@code s1} and so on. */
    private record Found(Aggregate aggregate, List<Integer> subtotals, Project merge) {}

    private final RollupSource source;
    private final List<String> subtotals = new ArrayList<>();
    private final List<Found> found = new ArrayList<>();

    RollupMeasures(RollupSource source) {
        this.source = source;
    }

    /** Gives the reason if the metric cannot be had from subtotals. */
    Optional<String> add(MetricModel.Aggregated metric) {
        Optional<AggregateSplit> split = AggregateSplit.of(text(metric.expression()));
        if (metric.snapshot() != null
                || split.isEmpty()
                || split.get().pieces().stream()
                        .anyMatch(piece -> piece.kind() == AggregateSplit.Kind.DISTINCT_COUNT)) {
            return Optional.of("it does not add up");
        }
        return split.get().pieces().stream()
                .flatMap(piece -> add(piece, metric.filter()).stream())
                .findFirst();
    }

    /** The aggregate of each, on the base table. */
    List<String> subtotals() {
        return subtotals;
    }

    /** For a rollup whose subtotals begin at this column. */
    List<Rollup.Measure> measures(int start) {
        return found.stream().map(each -> measure(each, start)).toList();
    }

    private Optional<String> add(AggregateSplit.Piece piece, @Nullable String filter) {
        Aggregate aggregate = source.measure(piece.sql(), filter);
        if (source.readsOutside(aggregate)) {
            return Optional.of("it reads the clock or another table");
        }
        Phrases phrases = source.dialect().phrases();
        String argument = piece.argumentWhere(Stream.ofNullable(filter)
                .map(sql -> text(sql).withNames(name -> Optional.empty()))
                .toList());
        List<String> own = Lists.transform(piece.kind().subtotals(), kind -> kind.subtotalOf(argument, phrases));
        List<String> names =
                IntStream.range(0, own.size()).mapToObj(i -> "s" + i).toList();
        ResultColumn type = source.describe(source.bind("SELECT " + piece.sql() + source.from()))
                .get(0);
        RelNode merge = source.bind(
                "SELECT " + piece.kind().merged(names, "", type.type().isWhole(), phrases) + " FROM (SELECT "
                        + Streams.zip(own.stream(), names.stream(), (sql, name) -> sql + " AS " + name)
                                .collect(joining(", "))
                        + source.from() + ") subtotals");
        if (!isExact(piece.kind(), type, source.describe(merge).get(0))) {
            return Optional.of(
                    "subtotals of its type, " + type.typeName() + ", would not give exactly the same figure");
        }
        own.stream().filter(sql -> !subtotals.contains(sql)).toList().forEach(subtotals::add);
        found.add(new Found(aggregate, own.stream().map(subtotals::indexOf).toList(), (Project) merge));
        return Optional.empty();
    }

    /** A sum of floats depends on their order, and the least of texts that compare as equal on which comes first. */
    private static boolean isExact(AggregateSplit.Kind kind, ResultColumn own, ResultColumn merged) {
        boolean isExtreme = kind == AggregateSplit.Kind.MIN || kind == AggregateSplit.Kind.MAX;
        if (own.type().isWhole()) {
            return merged.type().isWhole();
        }
        return own.typeName().equals(merged.typeName())
                && own.scale() == merged.scale()
                && (own.type() == ValueType.NUMERIC
                        || (isExtreme
                                && (own.type().isNumber()
                                        || own.type() == ValueType.DATE
                                        || own.type() == ValueType.TIMESTAMP)));
    }

    private static Rollup.Measure measure(Found found, int start) {
        Aggregate steps = RollupSource.aggregateIn(found.merge());
        List<RexNode> inputs = ((Project) steps.getInput()).getProjects();
        Function<AggregateCall, Integer> column = step -> start
                + found.subtotals()
                        .get(((RexInputRef) inputs.get(step.getArgList().get(0))).getIndex());
        // The source gives both the same type, of which the binder may know less here.
        RexNode result = SqlTemplate.named("MERGED SUBTOTALS")
                .text("(")
                .operand(found.merge().getProjects().get(0))
                .text(")")
                .trait(Trait.TOTAL)
                .build(Algebra.columnType(found.aggregate(), 0), new Position(0, 0));
        return Rollup.Measure.of(
                found.aggregate(),
                steps.getAggCallList().stream()
                        .map(step -> step.withArgList(List.of(column.apply(step))))
                        .toList(),
                result);
    }

    private ExpressionText text(String sql) {
        return new ExpressionText(source.dialect().grammar(), sql);
    }
}
