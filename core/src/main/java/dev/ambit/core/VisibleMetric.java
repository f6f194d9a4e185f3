package dev.ambit.core;

import dev.ambit.core.model.MetricModel;
import dev.ambit.source.value.ValueType;
import java.util.List;

/**
 * A metric that one caller may know of.
 *
 * @param tables those whose rows it counts, named as in SQL
 * @param pieceTypes the type of each piece of its expression's {@link dev.ambit.sql.AggregateSplit}
 * @param mayHaveRollup whether the model has a rollup of its table
 */
public record VisibleMetric(
        String name, MetricModel definition, List<String> tables, List<ValueType> pieceTypes, boolean mayHaveRollup) {}
