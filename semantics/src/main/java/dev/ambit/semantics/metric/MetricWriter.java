package dev.ambit.semantics.metric;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import dev.ambit.core.VisibleModel;
import dev.ambit.core.model.Grain;
import dev.ambit.core.model.MetricFormat;
import dev.ambit.core.model.MetricModel;
import dev.ambit.semantics.join.TableField;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes the SQL for a request.
 *
 * <ol>
 *   <li>{@link Formulas} spells each metric out in {@link Reading}s, which each count the rows of one table.
 *   <li>{@link FactsFinder} joins each such table by itself, so that no metric loses rows to a join that only another needs.
 *   <li>{@link PartChoice} groups them by period and dimensions, in {@link Part}s.
 *   <li>The parts are put side by side, and the formulas, {@code having} and the order are applied to that.
 * </ol>
 */
public final class MetricWriter {
    private final VisibleModel model;
    private final MetricRequest request;
    private final WithTables tables;
    private final Timeline timeline;
    private final FactsFinder finder;

    /** Those of the period and the dimensions. */
    private final List<String> labels;

    private MetricWriter(VisibleModel model, MetricRequest request) {
        if (request.metrics().isEmpty()) {
            throw MetricRequest.wrong("name at least one metric").withHint(Formulas.hint(model));
        }
        this.model = model;
        this.request = request;
        this.tables = new WithTables(model);
        this.timeline = new Timeline(request, model.dialect().phrases(), tables);
        this.finder = new FactsFinder(model, request, readings());
        this.labels = labels();
    }

    public static MetricSql write(VisibleModel model, MetricRequest request) {
        MetricWriter writer = new MetricWriter(model, request);
        Map<Integer, MetricFormat> formats = new HashMap<>();
        for (int i = 0; i < request.metrics().size(); i++) {
            MetricFormat format = formatOf(model, request.metrics().get(i));
            if (format != null) {
                formats.put(writer.labels.size() + i, format);
            }
        }
        return new MetricSql(
                (writer.isOneSelect() ? writer.oneSelect() : writer.sideBySide())
                        + (request.limit() == null ? "" : "\nLIMIT " + request.limit()),
                writer.finder.paths(),
                writer.finder.notices(),
                formats);
    }

    /** A running or shifted figure looks like its metric's, unless it says otherwise. */
    private static @Nullable MetricFormat formatOf(VisibleModel model, String name) {
        MetricModel metric = requireNonNull(model.metrics().get(name)).definition();
        if (metric.format() == null && metric.calculation() instanceof MetricModel.Cumulative running) {
            return formatOf(model, running.of());
        }
        return metric.format() == null && metric.calculation() instanceof MetricModel.Shifted shifted
                ? formatOf(model, shifted.of())
                : metric.format();
    }

    private Set<Reading> readings() {
        Set<Reading> readings = new LinkedHashSet<>();
        Formulas formulas = new Formulas(model, reading -> {
            readings.add(reading);
            return "figure";
        });
        request.metrics().forEach(formulas::ofMetric);
        request.having().forEach(formulas::ofCondition);
        request.orderBy().stream()
                .map(MetricWriter::withoutSign)
                .filter(model.metrics()::containsKey)
                .forEach(formulas::ofMetric);
        return readings;
    }

    /** A dimension goes by its column's name, or with its table's where that is taken. */
    private List<String> labels() {
        List<String> names =
                new ArrayList<>(request.grain().map(Grain::word).stream().toList());
        for (String name : request.dimensions()) {
            TableField field =
                    TableField.find(model, name, firstFacts().selection().table());
            String column = field.column().name();
            names.add(
                    names.contains(column) || request.metrics().contains(column)
                            ? field.table().name() + "_" + column
                            : column);
        }
        return names;
    }

    private Facts firstFacts() {
        return finder.facts().get(0);
    }

    private boolean isOneSelect() {
        List<Reading> readings = firstFacts().readings();
        return finder.facts().size() == 1
                && request.having().isEmpty()
                && request.orderBy().isEmpty()
                && !Subtotals.areQuicker(firstFacts(), timeline)
                && Lists.transform(readings, reading -> reading.metric().name()).equals(request.metrics())
                && readings.stream()
                        .allMatch(reading -> !reading.readsOtherPeriods()
                                && reading.definition().snapshot() == null);
    }

    private String oneSelect() {
        List<String> names = Lists.transform(labels, model::spell);
        int firstKey = request.grain().isPresent() ? 1 : 0;
        return new PeriodParts(firstFacts(), timeline, tables)
                        .grouped(
                                firstFacts().readings(),
                                firstKey == 0 ? "" : names.get(0),
                                names.subList(firstKey, names.size()),
                                Lists.transform(request.metrics(), model::spell))
                + orderBy(List.of());
    }

    /** Every group that any part has, with the figures of each part. */
    private String sideBySide() {
        List<Part> parts = finder.facts().stream()
                .flatMap(facts -> PartChoice.of(facts, timeline, tables).stream())
                .toList();
        List<String> names = new ArrayList<>();
        Map<Reading, String> figures = new HashMap<>();
        for (Part part : parts) {
            String name = tables.add("part_" + (names.size() + 1), part.query().get());
            names.add(name);
            Streams.forEachPair(
                    part.readings().stream(),
                    Part.figures(part.readings()).stream(),
                    (reading, column) -> figures.put(reading, name + "." + column));
        }
        List<String> columns = Stream.concat(
                        request.grain().map(grain -> Timeline.PERIOD).stream(), firstFacts().keys().stream())
                .toList();
        boolean hasAllKeys = names.size() == 1 || columns.isEmpty();
        List<String> keys = Lists.transform(columns, column -> (hasAllKeys ? names.get(0) : "k") + "." + column);

        Formulas formulas = new Formulas(model, reading -> requireNonNull(figures.get(reading)));
        SelectText select = new SelectText(hasAllKeys ? String.join(", ", names) : joined(names, columns))
                .outputs(keys, Lists.transform(labels, model::spell))
                .outputs(
                        Lists.transform(request.metrics(), formulas::ofMetric),
                        Lists.transform(request.metrics(), model::spell))
                .where(Lists.transform(request.having(), formulas::ofCondition));
        List<String> order = request.orderBy().stream()
                .map(entry -> timeline.phrases.nullsLast(
                        sortValue(withoutSign(entry), keys, formulas), entry.startsWith("-")))
                .toList();
        return tables.before(select + orderBy(order));
    }

    private String joined(List<String> parts, List<String> columns) {
        return parts.stream()
                        .map(part -> "SELECT " + String.join(", ", columns) + " FROM " + part)
                        .collect(joining(" UNION ", "(", ") k"))
                + parts.stream()
                        .map(part -> columns.stream()
                                .map(column -> timeline.phrases.sameOrBothNull("k." + column, part + "." + column))
                                .collect(joining(" AND ", "\nLEFT JOIN " + part + " ON ", "")))
                        .collect(joining());
    }

    /** Ties are in the order of the period and the dimensions, so a limit keeps the same rows each time. */
    private String orderBy(List<String> asked) {
        return labels.isEmpty()
                ? ""
                : Stream.concat(
                                asked.stream(),
                                IntStream.rangeClosed(1, labels.size()).mapToObj(Integer::toString))
                        .collect(joining(", ", "\nORDER BY ", ""));
    }

    private String sortValue(String name, List<String> keys, Formulas formulas) {
        int firstKey = request.grain().isPresent() ? 1 : 0;
        if (labels.contains(name)) {
            return keys.get(labels.indexOf(name));
        } else if (model.metrics().containsKey(name)) {
            return formulas.ofMetric(name);
        } else if (request.dimensions().contains(name)) {
            return keys.get(firstKey + request.dimensions().indexOf(name));
        } else if (firstFacts().dimensions().contains(name)) {
            return keys.get(firstKey + firstFacts().dimensions().indexOf(name));
        } else if (firstFacts().time() != null && firstFacts().time().sql().equals(name)) {
            return keys.get(0);
        }
        throw MetricRequest.wrong(
                        "orderBy: \"" + Ascii.truncate(name, 100, "…") + "\" is no metric and no column of the answer")
                .withHint("Use one of: "
                        + Stream.concat(labels.stream(), request.metrics().stream())
                                .collect(joining(", ")) + ". Put a - before it to descend.");
    }

    private static String withoutSign(String entry) {
        return entry.startsWith("-") ? entry.substring(1).strip() : entry;
    }
}
