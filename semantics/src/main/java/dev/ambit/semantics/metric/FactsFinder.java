package dev.ambit.semantics.metric;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toList;

import com.google.common.collect.Streams;
import dev.ambit.algebra.Notice;
import dev.ambit.core.VisibleModel;
import dev.ambit.core.VisibleTable;
import dev.ambit.core.model.MetricModel;
import dev.ambit.semantics.join.JoinGraph;
import dev.ambit.semantics.join.JoinPath;
import dev.ambit.semantics.join.Selection;
import dev.ambit.semantics.join.TableField;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Sorts a request's readings by their table and their time, and finds the joins for each such group. */
final class FactsFinder {
    private record Group(String table, Optional<TableField> time, Optional<TableField> rangeTime) {}

    private final VisibleModel model;
    private final MetricRequest request;
    private final JoinGraph graph;
    private final List<Facts> found = new ArrayList<>();
    private final Set<String> via = new LinkedHashSet<>();

    FactsFinder(VisibleModel model, MetricRequest request, Collection<Reading> readings) {
        this.model = model;
        this.request = request;
        this.graph = new JoinGraph(model);
        readings.stream()
                .collect(groupingBy(this::groupOf, LinkedHashMap::new, toList()))
                .forEach((group, own) -> found.add(facts(group, own)));
    }

    List<Facts> facts() {
        return found;
    }

    List<JoinPath> paths() {
        return found.stream()
                .flatMap(facts -> facts.selection().paths().stream())
                .distinct()
                .toList();
    }

    List<Notice> notices() {
        return RequestNotices.of(found, via);
    }

    private Facts facts(Group group, List<Reading> readings) {
        VisibleTable table = graph.table(group.table());
        List<TableField> keys = fields(request.via(), table);
        keys.forEach(graph::requireKey);
        Set<String> ownVia = keys.stream().map(TableField::sql).collect(toCollection(LinkedHashSet::new));
        via.addAll(ownVia);
        List<TableField> dimensions = fields(request.dimensions(), table);
        List<TableField> outputs = Streams.concat(
                        group.time().stream(), group.rangeTime().stream(), dimensions.stream())
                .toList();
        Selection selection = new Selection(graph, table, ownVia, outputs, request.filters());
        List<String> ofTime = dimensions.stream()
                .filter(dimension -> group.rangeTime()
                        .filter(time -> selection.tells(dimension, time))
                        .isPresent())
                .map(TableField::sql)
                .toList();
        if (!ofTime.isEmpty() && readings.stream().anyMatch(Reading::readsOtherPeriods)) {
            throw MetricRequest.wrong("a running or shifted figure reads other periods, so it cannot be grouped by "
                            + ofTime.get(0))
                    .withHint("Use timeGrain in place of that dimension.");
        }
        return new Facts(
                model,
                selection,
                dimensions.stream().map(TableField::sql).toList(),
                ofTime,
                group.time().orElse(null),
                group.rangeTime().orElse(null),
                readings);
    }

    private List<TableField> fields(List<String> names, VisibleTable home) {
        return names.stream().map(name -> TableField.find(model, name, home)).toList();
    }

    private Group groupOf(Reading reading) {
        VisibleTable table = graph.table(reading.table());
        String name = reading.metric().name();
        boolean isSnapshot = reading.definition().snapshot() != null;
        if (request.grain().isEmpty() && request.timeRange().isOpen() && !isSnapshot && !reading.readsOtherPeriods()) {
            return new Group(reading.table(), Optional.empty(), Optional.empty());
        }
        requireAnchor(reading);
        Optional<TableField> own =
                Optional.ofNullable(reading.definition().time()).flatMap(time -> TableField.of(model, table, time));
        TableField time = Optional.ofNullable(request.timeDimension())
                .map(given -> TableField.find(model, given, table))
                .or(() -> own)
                .orElseThrow(() -> MetricRequest.wrong("the metric " + name + " has no time column of its own")
                        .withHint("Give timeDimension, as table.column."));
        // Without a grain, timeDimension can only be meant for the range.
        TableField rangeTime = request.timeRange().isOpen() || request.grain().isEmpty() ? time : own.orElse(time);
        if ((isSnapshot && !own.equals(Optional.of(time)))
                || (reading.readsOtherPeriods() && !rangeTime.equals(time))) {
            throw MetricRequest.wrong("the metric " + name + " goes by "
                            + own.orElseThrow().sql() + " here, and not by " + time.sql())
                    .withHint("Leave timeDimension out.");
        }
        return new Group(reading.table(), request.grain().map(grain -> time), Optional.of(rangeTime));
    }

    /** "The last seven days" and "a year earlier" need a time to count back from. */
    private void requireAnchor(Reading reading) {
        if (request.grain().isPresent()) {
            return;
        }
        boolean needsEnd = !reading.shift().isZero()
                || (reading.window() != null && !(reading.window() instanceof MetricModel.AllTime));
        if (needsEnd && request.timeRange().to() == null) {
            throw MetricRequest.wrong("a running or shifted figure of "
                            + reading.metric().name() + " needs a time to count back from")
                    .withHint("Give timeGrain, or a timeRange with \"to\".");
        }
    }
}
