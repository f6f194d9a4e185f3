package dev.ambit.core.schema;

import static java.util.Objects.requireNonNull;

import dev.ambit.core.model.Meaning;
import dev.ambit.core.model.Semantics;
import dev.ambit.policy.Access;
import dev.ambit.policy.ColumnAccess;
import dev.ambit.policy.lineage.ColumnOrigin;
import dev.ambit.source.value.ResultColumn;
import dev.ambit.sql.bind.Catalog;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The model's views, metrics, terms and examples, once they are checked. */
record BoundSemantics(
        Map<String, View> views, Map<String, Metric> metrics, Map<String, Term> terms, List<Example> examples) {
    static final BoundSemantics NONE = new BoundSemantics(Map.of(), Map.of(), Map.of(), List.of());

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

    record Metric(Semantics.Metric written, Catalog.Metric bound, Audience audience) {}

    /** {@code tables} are named as in SQL. */
    record Term(Meaning meaning, List<String> tables, Audience audience) {}

    /** {@code tables} are named as in SQL. */
    record Example(Semantics.Example written, List<String> tables, Audience audience) {}
}
