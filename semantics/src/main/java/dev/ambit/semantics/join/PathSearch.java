package dev.ambit.semantics.join;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds the best way from one table to another. A way may first go down to details (orders to their items), and then up (items to
 * their products). Two tables that merely share a parent say nothing about each other, so it turns down again only into a bridge
 * table, or where {@code via} says so.
 */
final class PathSearch {
    /** A way of at most so many joins, and without a turn, comes before any other. */
    private static final int SHORT = 4;

    /** The most joins that are found without being named in {@code via}. */
    private static final int MOST_UNNAMED = 8;

    private static final int MOST_TRIED = 100_000;

    private final JoinGraph graph;
    private final Set<String> via;
    private final String start;
    private final String target;
    private final List<List<JoinStep>> found = new ArrayList<>();
    private int tried;

    PathSearch(JoinGraph graph, Set<String> via, String start, String target) {
        this.graph = graph;
        this.via = via;
        this.start = start;
        this.target = target;
    }

    List<JoinStep> best() {
        search(false);
        if (found.isEmpty()) {
            search(true);
        }
        Comparator<List<JoinStep>> better = Comparator.<List<JoinStep>, Boolean>comparing(this::turnsUnasked)
                .thenComparingLong(way -> -way.stream().filter(this::isNamed).count())
                .thenComparingLong(way -> turns(way).count())
                .thenComparing(way -> way.size() > SHORT)
                .thenComparing(way -> way.stream().anyMatch(JoinStep::toMany))
                .thenComparingInt(List::size);
        List<JoinStep> best = found.stream()
                .min(better)
                .orElseThrow(
                        () -> new AmbitException(
                                        SqlState.UNSUPPORTED, "no relationship leads from " + start + " to " + target)
                                .withHint(
                                        "Choose other dimensions, name each foreign key of the way in via, or write the join in SQL."));
        List<List<JoinStep>> equals =
                found.stream().filter(way -> better.compare(way, best) == 0).toList();
        if (equals.size() > 1) {
            throw ambiguous(start, target, equals);
        }
        return best;
    }

    static AmbitException ambiguous(String start, String target, List<List<JoinStep>> ways) {
        return new AmbitException(SqlState.AMBIGUOUS_ALIAS, start + " can be joined to " + target + " in several ways")
                .withHint("Choose one with via: "
                        + ways.stream()
                                .limit(10)
                                .map(way -> Lists.transform(way, JoinStep::key).toString())
                                .collect(joining(" or "))
                        + ".");
    }

    /** Longer and longer ways, until no longer one can be better. In a dense schema, the ways found so far have to do. */
    private void search(boolean withPolicies) {
        for (int most = SHORT; most <= MOST_UNNAMED; most++) {
            List<List<JoinStep>> ways = new ArrayList<>();
            tried = 0;
            extend(List.of(), most, withPolicies, ways);
            if (tried > MOST_TRIED) {
                if (found.isEmpty()) {
                    throw new AmbitException(SqlState.SIZE_LIMIT, "there are too many ways to search from " + start)
                            .withHint("Name the foreign keys of the way in via, or write the join in SQL.");
                }
                return;
            }
            found.clear();
            found.addAll(ways);
            if (via.isEmpty() && found.stream().anyMatch(way -> way.size() <= SHORT && !turnsUnasked(way))) {
                return;
            }
        }
    }

    private void extend(List<JoinStep> way, int unnamedLeft, boolean withPolicies, List<List<JoinStep>> ways) {
        String end = way.isEmpty() ? start : way.get(way.size() - 1).to();
        if (end.equals(target)) {
            ways.add(way);
            return;
        }
        for (JoinStep step : graph.from(end)) {
            int left = unnamedLeft - (isNamed(step) ? 0 : 1);
            boolean isOpen = isNamed(step)
                    || ((withPolicies || !step.ofPolicy()) && (!isTurn(way, step) || graph.isBridge(step.to())));
            if (left >= 0
                    && isOpen
                    && !step.to().equals(start)
                    && way.stream().noneMatch(earlier -> earlier.to().equals(step.to()))
                    && ++tried <= MOST_TRIED) {
                extend(Stream.concat(way.stream(), Stream.of(step)).toList(), left, withPolicies, ways);
            }
        }
    }

    private boolean isNamed(JoinStep step) {
        return !Collections.disjoint(step.columns(), via);
    }

    private static boolean isTurn(List<JoinStep> before, JoinStep step) {
        return step.toMany() && !before.stream().allMatch(JoinStep::toMany);
    }

    private static IntStream turns(List<JoinStep> way) {
        return IntStream.range(0, way.size()).filter(i -> isTurn(way.subList(0, i), way.get(i)));
    }

    /** A key in {@code via} may be meant for another way, so a turn is asked for only if both of its keys are named. */
    private boolean turnsUnasked(List<JoinStep> way) {
        return turns(way).anyMatch(i -> !isNamed(way.get(i)) || !isNamed(way.get(i - 1)));
    }
}
