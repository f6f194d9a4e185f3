package dev.ambit.core.schema;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.ambit.core.model.DimensionModel;
import dev.ambit.core.model.Meaning;
import dev.ambit.core.model.MetricModel;
import dev.ambit.core.model.Semantics;
import dev.ambit.policy.Access;
import dev.ambit.policy.ColumnAccess;
import dev.ambit.policy.lineage.ColumnOrigin;
import dev.ambit.source.value.ResultColumn;
import dev.ambit.sql.bind.Catalog;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The model's views, dimensions, metrics, terms and examples, once they are checked.
 *
 * @param dimensions by the schema and the name of their table, and then by their own
 */
record BoundSemantics(
        Map<String, View> views,
        Map<List<String>, Map<String, Computed>> dimensions,
        Map<String, Metric> metrics,
        Map<String, Term> terms,
        List<Example> examples) {
    static final BoundSemantics NONE = new BoundSemantics(Map.of(), Map.of(), Map.of(), Map.of(), List.of());

    /** {@code origins} has those of each column. */
    record View(
            Semantics.View written, Audience audience, List<ResultColumn> columns, List<List<ColumnOrigin>> origins) {
        /** Its declared key, unless a mask could make two of this caller's rows alike in it. */
        List<String> keyFor(Access access) {
            boolean isClear = IntStream.range(0, columns.size())
                    .filter(i -> written.key().contains(columns.get(i).label()))
                    .boxed()
                    .flatMap(i -> origins.get(i).stream())
                    .allMatch(origin -> (origin.view() == null ? access : access.inside(origin.view()))
                            .column(requireNonNull(access.policies().table(origin.table())), origin.column())
                            .equals(ColumnAccess.CLEAR));
            return isClear && !columns.isEmpty() ? written.key() : List.of();
        }
    }

    /** {@code column} is null until the dimension is checked. */
    record Computed(
            DimensionModel written,
            Audience audience,
            @Nullable ResultColumn column,
            List<ColumnOrigin> origins) {}

    /**
     * A metric.
     *
     * @param tables those whose rows it counts, by the model's names
     * @param columns its figure, and then each piece of its {@link dev.ambit.sql.AggregateSplit}
     */
    record Metric(
            MetricModel written,
            Catalog.Metric bound,
            Audience audience,
            List<String> tables,
            List<ResultColumn> columns) {}

    /** {@code tables} are named as in SQL. */
    record Term(Meaning meaning, List<String> tables, Audience audience) {}

    /** {@code tables} are named as in SQL. */
    record Example(Semantics.Example written, List<String> tables, Audience audience) {}

    /** The definitions that SQL can name, each open to everybody, so that they can be tried. */
    static BoundSemantics unchecked(BoundModel model) {
        Semantics written = model.written().semantics();
        Map<List<String>, Map<String, Computed>> dimensions = new HashMap<>();
        model.written()
                .dimensions()
                .forEach((table, own) -> dimensions.put(
                        model.qualified(table),
                        Maps.transformValues(own, each -> new Computed(each, Audience.EVERYBODY, null, List.of()))));
        return new BoundSemantics(
                Maps.transformValues(written.views(), view -> new View(view, Audience.EVERYBODY, List.of(), List.of())),
                dimensions,
                Maps.transformValues(
                        written.metrics(),
                        metric ->
                                new Metric(metric, forBinder(metric, model), Audience.EVERYBODY, List.of(), List.of())),
                Map.of(),
                List.of());
    }

    Map<String, Computed> dimensionsOf(List<String> table) {
        return dimensions.getOrDefault(table, Map.of());
    }

    private static Catalog.Metric forBinder(MetricModel metric, BoundModel model) {
        if (metric.calculation() instanceof MetricModel.Aggregated own) {
            List<String> table = model.qualified(own.table());
            return new Catalog.TableMetric(
                    table.get(0),
                    table.get(1),
                    own.expression(),
                    own.filter(),
                    own.snapshot() == null ? null : own.time());
        }
        return metric.calculation() instanceof MetricModel.Formula formula
                ? new Catalog.FormulaMetric(formula.sql())
                : new Catalog.TimeMetric();
    }
}
