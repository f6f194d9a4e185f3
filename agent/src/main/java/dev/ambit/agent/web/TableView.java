package dev.ambit.agent.web;

import dev.ambit.core.VisibleMetric;
import dev.ambit.core.VisibleModel;
import dev.ambit.core.VisibleTable;
import dev.ambit.core.model.Meaning;
import dev.ambit.core.model.MetricFormat;
import dev.ambit.semantics.MetricWords;
import dev.ambit.source.catalog.ListedTable;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table as {@code /api/tables} gives it.
 *
 * @param related the tables that it refers to
 * @param terms the business words that bear on it, with their synonyms
 */
record TableView(
        String name,
        @Nullable String description,
        List<String> synonyms,
        List<Column> columns,
        List<Column> dimensions,
        List<Metric> metrics,
        List<String> related,
        List<String> terms) {
    record Column(
            String name,
            String type,
            @Nullable String description,
            List<String> synonyms,
            boolean masked,
            boolean primaryKey) {}

    /** {@code name} is for SQL, and {@code id} for a request. {@code inSql} is whether {@code MEASURE} can give it. */
    record Metric(
            String name,
            String id,
            @Nullable String description,
            List<String> synonyms,
            String definition,
            @Nullable MetricFormat format,
            boolean inSql) {}

    static TableView of(VisibleModel model, VisibleTable table) {
        Function<VisibleTable.Column, Column> shown = column -> new Column(
                model.spell(column.name()),
                column.type().sqlName(),
                column.comment(),
                column.meaning().synonyms(),
                column.masked(),
                table.primaryKey().contains(column.name()));
        return new TableView(
                table.sqlName(),
                table.comment(),
                table.meaning().synonyms(),
                table.columns().stream().map(shown).toList(),
                table.dimensions().stream().map(shown).toList(),
                table.metrics().stream().map(metric -> metric(model, metric)).toList(),
                Stream.concat(table.references().stream(), table.policyReferences().stream())
                        .map(ListedTable.Reference::target)
                        .distinct()
                        .toList(),
                model.terms().stream()
                        .filter(term -> term.tables().contains(table.sqlName()))
                        .flatMap(term -> Stream.concat(Stream.of(term.name()), term.meaning().synonyms().stream()))
                        .toList());
    }

    private static Metric metric(VisibleModel model, VisibleMetric metric) {
        Meaning meaning = metric.definition().meaning();
        return new Metric(
                model.spell(metric.name()),
                metric.name(),
                meaning.description(),
                meaning.synonyms(),
                MetricWords.of(metric),
                metric.definition().format(),
                MetricWords.fitsMeasure(model, metric.name()));
    }
}
