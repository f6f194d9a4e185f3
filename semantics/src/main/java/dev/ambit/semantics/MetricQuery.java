package dev.ambit.semantics;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.google.common.base.Ascii;
import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.Multimap;
import dev.ambit.core.VisibleModel;
import dev.ambit.core.VisibleTable;
import dev.ambit.error.AmbitException;
import dev.ambit.error.Position;
import dev.ambit.error.SqlState;
import dev.ambit.sql.parse.Grammar;
import dev.ambit.sql.parse.Parser;
import dev.ambit.sql.syntax.Token;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Writes the SQL for metrics by dimensions. It then takes the pipeline like any other, so nothing here guards data.
 *
 * <p>Each metric's table is grouped by itself and the groups are then put side by side, so that no metric loses rows to a
 * join that only another needs.
 */
public final class MetricQuery {
    private static final List<String> GRAINS = List.of("day", "week", "month", "quarter", "year");

    private static final List<String> QUERY_STARTS = List.of("select", "with", "values", "table");

    /** A column of a table. */
    record Field(VisibleModel model, VisibleTable table, String column) {
        String sql() {
            return table.sqlName() + "." + model.spell(column);
        }
    }

    private final VisibleModel model;
    private final MetricRequest request;
    private final List<String> metrics;
    private final Optional<String> grain;

    private MetricQuery(VisibleModel model, MetricRequest request) {
        this.model = model;
        this.request = request;
        this.metrics = request.metrics();
        this.grain = Optional.ofNullable(request.timeGrain());
        if (metrics.isEmpty()) {
            throw wrong("name at least one metric").withHint(knownMetrics());
        } else if (grain.map(each -> !GRAINS.contains(each)).orElseGet(() -> request.timeDimension() != null)) {
            throw wrong("timeGrain must be one of: " + String.join(", ", GRAINS));
        }
    }

    public static String sql(VisibleModel model, MetricRequest request) {
        return new MetricQuery(model, request).sql();
    }

    private String sql() {
        Multimap<VisibleTable, VisibleTable.Metric> byTable = LinkedHashMultimap.create();
        metrics.forEach(name -> add(name, byTable));
        List<String> labels = labels(byTable.keySet().iterator().next());
        List<String> parts = byTable.asMap().entrySet().stream()
                .map(part -> grouped(part.getKey(), part.getValue(), labels))
                .toList();
        String order = labels.isEmpty() ? "" : "\nORDER BY " + ordinals(labels.size());
        return (parts.size() == 1 ? parts.get(0) : sideBySide(parts, labels)) + order;
    }

    private String grouped(VisibleTable table, Collection<VisibleTable.Metric> own, List<String> labels) {
        Joins joins = new Joins(model, table, Lists.transform(request.via(), name -> field(name, table)));
        List<String> outputs = new ArrayList<>();
        grain.ifPresent(unit ->
                outputs.add(model.dialect().phrases().startOfPeriod(unit, joins.reach(time(table, own)))));
        request.dimensions().forEach(name -> outputs.add(joins.reach(field(name, table))));
        for (int i = 0; i < labels.size(); i++) {
            outputs.set(i, outputs.get(i) + " AS " + labels.get(i));
        }
        own.forEach(metric -> outputs.add("MEASURE(" + model.spell(metric.name()) + ")"));
        List<String> filters = request.filters();
        filters.forEach(filter -> tablesIn(filter).forEach(joins::reach));
        return "SELECT " + String.join(", ", outputs) + "\nFROM " + joins.sql()
                + (filters.isEmpty()
                        ? ""
                        : filters.stream()
                                .map(filter -> "(" + filter + (filter.contains("--") ? "\n)" : ")"))
                                .collect(joining(" AND ", "\nWHERE ", "")))
                + (labels.isEmpty() ? "" : "\nGROUP BY " + ordinals(labels.size()));
    }

    /** Every group that any part has, with the figures of each part. */
    private String sideBySide(List<String> parts, List<String> labels) {
        List<String> names = IntStream.rangeClosed(1, parts.size())
                .mapToObj(n -> "part_" + n)
                .toList();
        String keys = names.stream()
                .map(name -> "SELECT " + String.join(", ", labels) + " FROM " + name)
                .collect(joining(" UNION ", "(", ") k"));
        String from = labels.isEmpty()
                ? String.join(", ", names)
                : keys
                        + names.stream()
                                .map(name -> "\nLEFT JOIN " + name + " ON "
                                        + labels.stream()
                                                .map(label -> model.dialect()
                                                        .phrases()
                                                        .sameOrBothNull("k." + label, name + "." + label))
                                                .collect(joining(" AND ")))
                                .collect(joining());
        return IntStream.range(0, parts.size())
                        .mapToObj(i -> names.get(i) + " AS (\n" + parts.get(i) + ")")
                        .collect(joining(",\n", "WITH ", "\nSELECT "))
                + Stream.concat(
                                labels.stream().map(label -> "k." + label),
                                metrics.stream().map(model::spell))
                        .collect(joining(", "))
                + "\nFROM " + from;
    }

    /** A dimension goes by its column's name, or with its table's where that is taken. */
    private List<String> labels(VisibleTable table) {
        List<String> labels = new ArrayList<>(grain.stream().toList());
        for (String name : request.dimensions()) {
            Field field = field(name, table);
            labels.add(
                    labels.contains(field.column()) || metrics.contains(field.column())
                            ? field.table().name() + "_" + field.column()
                            : field.column());
        }
        return Lists.transform(labels, model::spell);
    }

    private void add(String name, Multimap<VisibleTable, VisibleTable.Metric> byTable) {
        for (VisibleTable table : model.tables()) {
            for (VisibleTable.Metric metric : table.metrics()) {
                if (metric.name().equals(name)) {
                    byTable.put(table, metric);
                    return;
                }
            }
        }
        throw new AmbitException(SqlState.UNKNOWN_OBJECT, "metric \"" + name + "\" does not exist")
                .withHint(knownMetrics());
    }

    private Field time(VisibleTable table, Collection<VisibleTable.Metric> own) {
        Set<String> columns = own.stream()
                .map(metric -> requireNonNullElse(metric.definition().time(), ""))
                .collect(toSet());
        return Optional.ofNullable(request.timeDimension())
                .map(name -> field(name, table))
                .orElseGet(() -> {
                    if (columns.size() > 1 || columns.contains("")) {
                        throw wrong("the metrics of " + table.sqlName() + " have no one time column of their own")
                                .withHint("Give timeDimension, as table.column.");
                    }
                    return new Field(model, table, columns.iterator().next());
                });
    }

    /** A bare column is the metric's table's if that has one, and must else be that of only one table. */
    private Field field(String name, VisibleTable home) {
        int dot = name.lastIndexOf('.');
        String column = name.substring(dot + 1).replace("\"", "");
        List<VisibleTable> candidates = dot >= 0
                ? List.of(TableNames.find(model.tables(), name.substring(0, dot)))
                : home.column(column).isPresent()
                        ? List.of(home)
                        : model.tables().stream()
                                .filter(table -> !table.isView())
                                .toList();
        List<Field> found = candidates.stream()
                .filter(table -> table.column(column).isPresent())
                .map(table -> new Field(model, table, column))
                .toList();
        if (found.isEmpty()) {
            throw new AmbitException(SqlState.UNKNOWN_COLUMN, "column " + name + " does not exist")
                    .withHint("See describeTables, and write table.column.");
        } else if (found.size() > 1) {
            throw new AmbitException(SqlState.AMBIGUOUS_COLUMN, "the column " + name + " is ambiguous")
                    .withHint("Write one of: " + found.stream().map(Field::sql).collect(joining(", ")) + ".");
        }
        return found.get(0);
    }

    /** Those that a filter names before a dot, outside of its subqueries. */
    private List<VisibleTable> tablesIn(String filter) {
        Grammar grammar = model.dialect().grammar();
        Parser.expressionAt(grammar, new Position(1, 1), filter);
        List<Token> tokens = grammar.tokens(filter, false);
        List<VisibleTable> named = new ArrayList<>();
        int subqueryDepth = 0;
        for (int i = 0; i + 1 < tokens.size(); i++) {
            Token token = tokens.get(i);
            Token next = tokens.get(i + 1);
            if (token.isSymbol("(")
                    && (subqueryDepth > 0 || (next.type() == Token.Type.WORD && QUERY_STARTS.contains(next.text())))) {
                subqueryDepth++;
            } else if (subqueryDepth > 0) {
                subqueryDepth -= token.isSymbol(")") ? 1 : 0;
            } else if (next.isSymbol(".")) {
                String schema = i > 1 && tokens.get(i - 1).isSymbol(".")
                        ? tokens.get(i - 2).text()
                        : model.schema();
                model.tables().stream()
                        .filter(table -> table.name().equals(token.text())
                                && table.schema().equals(schema))
                        .forEach(named::add);
            }
        }
        return named;
    }

    private String knownMetrics() {
        String names = model.tables().stream()
                .flatMap(table -> table.metrics().stream())
                .map(VisibleTable.Metric::name)
                .collect(joining(", "));
        return names.isEmpty()
                ? "None is defined. Use SQL."
                : "The metrics are: " + Ascii.truncate(names, 1000, "…") + ".";
    }

    private static String ordinals(int count) {
        return IntStream.rangeClosed(1, count).mapToObj(Integer::toString).collect(joining(", "));
    }

    private static AmbitException wrong(String cause) {
        return new AmbitException(SqlState.BAD_ARGUMENT, cause);
    }
}
