package dev.ambit.core.schema;

import dev.ambit.core.model.Meaning;
import dev.ambit.core.model.Semantics;
import dev.ambit.policy.lineage.ColumnOrigin;
import dev.ambit.source.value.ResultColumn;
import dev.ambit.sql.bind.Catalog;
import java.util.List;
import java.util.Map;

/** The model's views, metrics, terms and examples, once they are checked. */
record BoundSemantics(
        Map<String, View> views, Map<String, Metric> metrics, Map<String, Term> terms, List<Example> examples) {
    static final BoundSemantics NONE = new BoundSemantics(Map.of(), Map.of(), Map.of(), List.of());

    /** {@code origins} has those of each column. */
    record View(
            Semantics.View written, Audience audience, List<ResultColumn> columns, List<List<ColumnOrigin>> origins) {}

    record Metric(Semantics.Metric written, Catalog.Metric bound, Audience audience) {}

    /** {@code tables} are named as in SQL. */
    record Term(Meaning meaning, List<String> tables, Audience audience) {}

    /** {@code tables} are named as in SQL. */
    record Example(Semantics.Example written, List<String> tables, Audience audience) {}
}
