package dev.ambit.semantics;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.Lists;
import com.google.common.collect.Multimap;
import com.google.common.collect.Sets;
import dev.ambit.core.VisibleModel;
import dev.ambit.core.VisibleTable;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.source.catalog.ListedTable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds the joins from a metric's table to others. A way may first go down to details (orders to their items), and then
 * only up (items to their products): two tables that merely share a parent say nothing about each other.
 */
final class Joins {
    private static final int LONGEST_WAY = 4;
    private static final int MOST_WAYS = 100_000;

    /** A relationship in either direction. {@code key} is the foreign key, as {@code table.column}. */
    private record Step(String from, String to, String key, String condition, boolean toMany) {}

    private final String start;
    private final Set<String> preferred;
    private final Multimap<String, Step> steps = LinkedHashMultimap.create();
    private final Map<String, Step> joined = new LinkedHashMap<>();
    private int waysSeen;

    Joins(VisibleModel model, VisibleTable start, List<MetricQuery.Field> via) {
        this.start = start.sqlName();
        this.preferred = via.stream().map(MetricQuery.Field::sql).collect(toSet());
        for (VisibleTable table : model.tables()) {
            for (ListedTable.Reference reference : table.references()) {
                String key =
                        new MetricQuery.Field(model, table, reference.columns().get(0)).sql();
                String condition = model.joinCondition(table, reference);
                boolean oneToOne = Set.copyOf(reference.columns()).equals(Set.copyOf(table.primaryKey()));
                steps.put(table.sqlName(), new Step(table.sqlName(), reference.target(), key, condition, false));
                steps.put(reference.target(), new Step(reference.target(), table.sqlName(), key, condition, !oneToOne));
            }
        }
        Set<String> keys = steps.values().stream().map(Step::key).collect(toSet());
        Sets.difference(preferred, keys).stream().findFirst().ifPresent(key -> {
            throw new AmbitException(SqlState.BAD_ARGUMENT, "via: no relationship starts at " + key);
        });
    }

    /** Joins the field's table, and gives the field's SQL. */
    String reach(MetricQuery.Field field) {
        reach(field.table());
        return field.sql();
    }

    void reach(VisibleTable table) {
        if (!table.sqlName().equals(start)) {
            for (Step step : bestWay(table.sqlName())) {
                Step earlier = joined.putIfAbsent(step.to(), step);
                if (earlier != null && !earlier.equals(step)) {
                    throw ambiguous(step.to(), List.of(List.of(earlier), List.of(step)));
                }
            }
        }
    }

    /** Outer joins, so that a row whose partner is missing or hidden still counts, under NULL. */
    String sql() {
        return start
                + joined.values().stream()
                        .map(step -> "\nLEFT JOIN " + step.to() + " ON " + step.condition())
                        .collect(joining());
    }

    private List<Step> bestWay(String target) {
        List<List<Step>> ways = new ArrayList<>();
        waysSeen = 0;
        extend(List.of(), start, target, ways);
        Comparator<List<Step>> better = Comparator.<List<Step>>comparingLong(way ->
                        -way.stream().map(Step::key).filter(preferred::contains).count())
                .thenComparing(way -> way.stream().anyMatch(Step::toMany))
                .thenComparingInt(List::size);
        List<Step> best = ways.stream()
                .min(better)
                .orElseThrow(() -> new AmbitException(
                                SqlState.UNSUPPORTED, "no relationship leads from " + start + " to " + target)
                        .withHint("Choose other dimensions, or write the join in SQL."));
        List<List<Step>> equals =
                ways.stream().filter(way -> better.compare(way, best) == 0).toList();
        if (equals.size() > 1) {
            throw ambiguous(target, equals);
        }
        return best;
    }

    private void extend(List<Step> way, String end, String target, List<List<Step>> found) {
        if (++waysSeen > MOST_WAYS) {
            throw new AmbitException(SqlState.SIZE_LIMIT, "there are too many ways to search from " + start)
                    .withHint("Write the join in SQL.");
        }
        if (end.equals(target)) {
            found.add(way);
        } else if (way.size() < LONGEST_WAY) {
            for (Step step : steps.get(end)) {
                boolean isNew = !step.to().equals(start)
                        && way.stream().noneMatch(earlier -> earlier.to().equals(step.to()));
                if (isNew && (!step.toMany() || way.stream().allMatch(Step::toMany))) {
                    extend(Stream.concat(way.stream(), Stream.of(step)).toList(), step.to(), target, found);
                }
            }
        }
    }

    private AmbitException ambiguous(String target, List<List<Step>> ways) {
        return new AmbitException(SqlState.AMBIGUOUS_ALIAS, start + " can be joined to " + target + " in several ways")
                .withHint("Choose one with via: "
                        + ways.stream()
                                .limit(10)
                                .map(way -> Lists.transform(way, Step::key).toString())
                                .collect(joining(" or "))
                        + ".");
    }
}
