package dev.ambit.semantics.join;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import dev.ambit.core.VisibleTable;
import dev.ambit.core.model.MetricModel;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The rows of one metric's table that a request's filters let through, joined to the columns that it groups by. The joins are
 * outer ones, so a row whose partner is missing or hidden still counts, under NULL.
 */
public final class Selection {
    private final JoinGraph graph;
    private final VisibleTable home;
    private final Set<String> via;
    private final Map<String, List<JoinStep>> ways = new LinkedHashMap<>();

    /** By the table that each arrives at, and each after the one that it starts from. */
    private final Map<String, JoinStep> joins = new LinkedHashMap<>();

    private final List<RequestFilter> filters;
    private final List<String> conditions = new ArrayList<>();

    /** {@code via} has foreign keys, and {@code outputs} all columns that are read besides the filters'. */
    public Selection(
            JoinGraph graph, VisibleTable home, Set<String> via, List<TableField> outputs, List<String> written) {
        this.graph = graph;
        this.home = home;
        this.via = via;
        outputs.forEach(field -> reach(field.table().sqlName()));
        Set<String> forOutputs = Set.copyOf(joins.keySet());
        this.filters = written.stream().map(this::filter).toList();

        List<RequestFilter> direct = new ArrayList<>(filters);
        if (filters.stream().noneMatch(RequestFilter::hasInnerNames)) {
            for (JoinStep step : List.copyOf(joins.values())) {
                if (step.repeats() && joins.containsKey(step.to()) && !forOutputs.contains(step.to())) {
                    testWithExists(step, direct);
                }
            }
        }
        conditions.addAll(0, Lists.transform(direct, RequestFilter::sql));
    }

    public VisibleTable table() {
        return home;
    }

    public String from() {
        return home.sqlName() + leftJoins(joins.values());
    }

    public List<String> conditions() {
        return conditions;
    }

    /** Whether {@link #from()} may have a row of the table more than once. */
    public boolean repeatsRows() {
        return joins.values().stream().anyMatch(JoinStep::repeats);
    }

    /** Whether each row of the table has at most one value in this output. */
    public boolean hasOneOf(TableField output) {
        return wayTo(output).stream().noneMatch(JoinStep::repeats);
    }

    /** Whether an output is worked out from a time, be it through a calendar that is joined on that time. */
    public boolean tells(TableField output, TableField time) {
        Set<String> ofTime = time.inputs(graph.model);
        return !Collections.disjoint(output.inputs(graph.model), ofTime)
                || wayTo(output).stream().anyMatch(step -> !Collections.disjoint(step.columns(), ofTime));
    }

    /** The filters that read such an output. */
    public List<String> filtersOn(TableField time) {
        return filters.stream()
                .filter(filter -> filter.fields().stream().anyMatch(field -> tells(field, time)))
                .map(RequestFilter::written)
                .toList();
    }

    /** Whether a filter on details may hold for a row that has none. */
    public boolean mayKeepRowsWithout(String filter) {
        return filters.stream()
                .anyMatch(each ->
                        each.written().equals(filter) && each.needsRowOf().isEmpty());
    }

    public List<JoinPath> paths() {
        return ways.entrySet().stream()
                .map(way -> new JoinPath(
                        home.sqlName(),
                        way.getKey(),
                        way.getValue().stream().map(JoinStep::key).toList()))
                .toList();
    }

    public boolean follows(String foreignKey) {
        return ways.values().stream()
                .flatMap(List::stream)
                .anyMatch(step -> step.columns().contains(foreignKey));
    }

    /**
     * Each filter that chooses this table's rows by those of another table of facts, with that table. Rentals "in June" by the
     * payments' date are those that were paid for in June, whenever they began.
     */
    public Map<String, String> filtersThroughFacts() {
        Map<String, String> through = new LinkedHashMap<>();
        for (RequestFilter filter : filters) {
            for (TableField field : filter.fields()) {
                wayTo(field).stream()
                        .filter(step -> step.toMany() ? holdsFacts(step.to()) : isTimeOfFacts(field, step.to()))
                        .findFirst()
                        .ifPresent(step -> through.putIfAbsent(filter.written(), step.to()));
            }
        }
        return through;
    }

    private boolean holdsFacts(String table) {
        return !graph.isBridge(table) || !graph.table(table).metrics().isEmpty();
    }

    private static boolean isTimeOfFacts(TableField field, String table) {
        return field.table().sqlName().equals(table)
                && field.table().metrics().stream()
                        .anyMatch(metric -> metric.definition().calculation() instanceof MetricModel.Aggregated own
                                && field.column().name().equals(own.time()));
    }

    private List<JoinStep> wayTo(TableField field) {
        return ways.getOrDefault(field.table().sqlName(), List.of());
    }

    private RequestFilter filter(String written) {
        RequestFilter filter = RequestFilter.of(
                graph.model,
                written,
                Stream.concat(Stream.of(home), joins.keySet().stream().map(graph::table))
                        .toList());
        filter.tables().forEach(this::reach);
        return filter;
    }

    private void reach(String table) {
        if (table.equals(home.sqlName()) || ways.containsKey(table)) {
            return;
        }
        List<JoinStep> way = new PathSearch(graph, via, home.sqlName(), table).best();
        ways.put(table, way);
        for (JoinStep step : way) {
            JoinStep earlier = joins.putIfAbsent(step.to(), step);
            if (earlier != null && !earlier.equals(step)) {
                throw PathSearch.ambiguous(home.sqlName(), step.to(), List.of(List.of(earlier), List.of(step)));
            }
        }
    }

    /**
     * Details that are only filtered on need not repeat any row: {@code orders LEFT JOIN items ... WHERE items.quantity > 1} becomes
     * {@code orders WHERE EXISTS (SELECT 1 FROM items ...)}. That is the same unless an order without items could pass.
     */
    private void testWithExists(JoinStep first, List<RequestFilter> direct) {
        Map<String, JoinStep> branch = new LinkedHashMap<>(Map.of(first.to(), first));
        joins.values().forEach(step -> {
            if (branch.containsKey(step.from())) {
                branch.put(step.to(), step);
            }
        });
        List<RequestFilter> own = filters.stream()
                .filter(filter -> !Collections.disjoint(filter.tables(), branch.keySet()))
                .toList();
        if (own.stream().allMatch(filter -> branch.keySet().containsAll(filter.tables()))
                && own.stream().anyMatch(filter -> !filter.needsRowOf().isEmpty())) {
            joins.keySet().removeAll(branch.keySet());
            direct.removeAll(own);
            conditions.add("EXISTS (SELECT 1 FROM " + first.to()
                    + leftJoins(branch.values().stream().skip(1).toList()) + "\nWHERE " + first.condition()
                    + own.stream().map(filter -> " AND " + filter.sql()).collect(joining()) + ")");
        }
    }

    private static String leftJoins(Collection<JoinStep> steps) {
        return steps.stream()
                .map(step -> "\nLEFT JOIN " + step.to() + " ON " + step.condition())
                .collect(joining());
    }
}
