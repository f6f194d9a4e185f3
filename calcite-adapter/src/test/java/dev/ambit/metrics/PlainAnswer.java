package dev.ambit.metrics;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Works a request out from the definitions in {@code docs/semantics.md}, by loops over the user's copy and without any SQL. */
final class PlainAnswer {
    /** A table's metric through a window, which may be null, and a shift. */
    private record Lens(PlainMetric.OfTable metric, String window, Period shift) {}

    /** The joins to each table, as the column on hand and the one that must equal it. {@code ~} is the metric's table. */
    private static final Map<String, List<String>> JOINS = ImmutableMap.of(
            "client", List.of("~.client_id", "client.id"),
            "region", List.of("client.region_id", "region.id"),
            "sale_line", List.of("sale.id", "sale_line.sale_id"),
            "item", List.of("sale_line.item_id", "item.id"),
            "item_tag", List.of("item.id", "item_tag.item_id"),
            "tag", List.of("item_tag.tag_id", "tag.id"));

    private final Market market;
    private final RandomRequest request;
    private final Map<String, Map<List<Object>, List<Map<String, Object>>>> groups = new HashMap<>();
    private final Map<Lens, Map<List<Object>, Double>> figures = new LinkedHashMap<>();

    PlainAnswer(Market market, RandomRequest request) {
        this.market = market;
        this.request = request;
    }

    /** Each metric's figure, by the period and the dimensions. */
    Map<List<Object>, List<Double>> rows() {
        request.metrics().forEach(name -> figure(name, null, Period.ZERO, null));
        List<LocalDate> periods = periods();
        figures.replaceAll((lens, none) -> figuresOf(lens, periods));
        Set<List<Object>> keys = new HashSet<>();
        figures.values().forEach(each -> keys.addAll(each.keySet()));
        if (request.grain() == null && request.dimensions().isEmpty()) {
            keys.add(List.of());
        }
        if (request.positive() != null) {
            keys.removeIf(key -> requireNonNullElse(figure(request.positive(), null, Period.ZERO, key), 0.0) <= 2.001);
        }
        return keys.stream()
                .collect(toMap(
                        key -> key,
                        key -> request.metrics().stream()
                                .map(name -> figure(name, null, Period.ZERO, key))
                                .toList()));
    }

    private Double figure(String name, String window, Period shift, List<Object> key) {
        PlainMetric metric = PlainMetric.ALL.get(name);
        if (metric instanceof PlainMetric.Windowed windowed) {
            return figure(windowed.of(), windowed.window(), shift, key);
        } else if (metric instanceof PlainMetric.Earlier earlier) {
            return figure(earlier.of(), window, PlainMetric.span(earlier.shift()), key);
        } else if (metric instanceof PlainMetric.Combined combined) {
            Double left = figure(combined.left(), window, shift, key);
            Double right = figure(combined.right(), window, shift, key);
            return left == null || right == null ? null : combined.operator().applyAsDouble(left, right);
        }
        return figures.computeIfAbsent(new Lens((PlainMetric.OfTable) metric, window, shift), lens -> new HashMap<>())
                .get(key);
    }

    /** From the range's start or the first day that is read, to its end or the last. */
    private List<LocalDate> periods() {
        if (request.grain() == null) {
            return List.of();
        }
        List<LocalDate> days = figures.keySet().stream()
                .flatMap(lens -> groupsOf(lens).values().stream()
                        .flatMap(List::stream)
                        .map(row -> dayOf(lens, row))
                        .filter(day -> day != null && isRead(lens, day)))
                .sorted()
                .toList();
        if (days.isEmpty() && (request.from() == null || request.to() == null)) {
            return List.of();
        }
        LocalDate first = request.from() == null ? days.get(0) : request.from();
        LocalDate end = request.to() == null ? endOf(startOf(request.grain(), Iterables.getLast(days))) : request.to();
        return first.isBefore(end)
                ? first.datesUntil(end)
                        .map(day -> startOf(request.grain(), day))
                        .distinct()
                        .toList()
                : List.of();
    }

    private Map<List<Object>, Double> figuresOf(Lens lens, List<LocalDate> periods) {
        Map<List<Object>, Double> found = new HashMap<>();
        List<LocalDate> all = new ArrayList<>(periods);
        all.add(null);
        for (LocalDate period : all) {
            Predicate<Map<String, Object>> counts = row -> counts(lens, period, dayOf(lens, row));
            Predicate<Map<String, Object>> atEdge = atEdge(lens, counts);
            groupsOf(lens).forEach((group, rows) -> {
                List<Map<String, Object>> own =
                        rows.stream().filter(counts.and(atEdge)).toList();
                boolean runsThrough = lens.window() != null
                        && period != null
                        && (group.isEmpty()
                                || rows.stream()
                                        .map(row -> dayOf(lens, row))
                                        .anyMatch(day -> day != null && isRead(lens, day)));
                boolean isTotal = request.grain() == null && group.isEmpty();
                if (!own.isEmpty() || runsThrough || isTotal) {
                    List<Object> key = new ArrayList<>(group);
                    if (request.grain() != null) {
                        key.add(0, period == null ? null : period.toString());
                    }
                    found.put(
                            key,
                            lens.metric()
                                    .figure()
                                    .apply(own.stream()
                                            .filter(lens.metric().filter())
                                            .toList()));
                }
            });
        }
        return found;
    }

    private Predicate<Map<String, Object>> atEdge(Lens lens, Predicate<Map<String, Object>> counts) {
        if (lens.metric().snapshot() == null) {
            return row -> true;
        }
        Optional<LocalDate> edge = groupsOf(lens).values().stream()
                .flatMap(List::stream)
                .filter(counts.and(lens.metric().filter()))
                .flatMap(row -> Stream.ofNullable(dayOf(lens, row)))
                .min(lens.metric().snapshot().equals("first") ? Comparator.naturalOrder() : Comparator.reverseOrder());
        return row -> edge.isPresent() && edge.get().equals(dayOf(lens, row));
    }

    /** Whether a row of this day counts in this period, which is null for rows without a time, and where there is no grain. */
    private boolean counts(Lens lens, LocalDate period, LocalDate day) {
        if (day == null) {
            return period == null
                    && lens.window() == null
                    && lens.shift().isZero()
                    && request.from() == null
                    && request.to() == null;
        } else if (period == null && request.grain() != null) {
            return false;
        } else if (lens.window() != null) {
            LocalDate asOf = asOf(lens, period);
            return !day.isAfter(asOf) && !day.isBefore(startOfWindow(lens, asOf));
        } else if ("day".equals(request.grain())) {
            return day.equals(period.minus(lens.shift()));
        }
        return isRead(lens, day) && (period == null || period.equals(startOf(request.grain(), day.plus(lens.shift()))));
    }

    private boolean isRead(Lens lens, LocalDate day) {
        LocalDate later = day.plus(lens.shift());
        if (request.to() != null && !later.isBefore(request.to())) {
            return false;
        } else if (request.from() == null) {
            return true;
        } else if (lens.window() != null) {
            return !day.isBefore(startOfWindow(lens, asOf(lens, startOf(request.grain(), request.from()))));
        }
        return "day".equals(request.grain())
                ? !day.isBefore(request.from().minus(lens.shift()))
                : !later.isBefore(request.from());
    }

    private LocalDate asOf(Lens lens, LocalDate period) {
        LocalDate day = request.to();
        if (period != null) {
            day = request.grain().matches("day|week")
                    ? endOf(period).minusDays(1).minus(lens.shift())
                    : endOf(period).minus(lens.shift()).minusDays(1);
        }
        while (request.to() != null && !day.plus(lens.shift()).isBefore(request.to())) {
            day = day.minusDays(1);
        }
        return day;
    }

    private static LocalDate startOfWindow(Lens lens, LocalDate asOf) {
        return lens.window().equals("all")
                ? LocalDate.MIN
                : lens.window().contains(" ")
                        ? asOf.plusDays(1).minus(PlainMetric.span(lens.window()))
                        : startOf(lens.window(), asOf);
    }

    private static LocalDate startOf(String grain, LocalDate day) {
        return switch (grain) {
            case "day" -> day;
            case "week" -> day.minusDays(day.getDayOfWeek().getValue() - DayOfWeek.MONDAY.getValue());
            case "month" -> day.withDayOfMonth(1);
            case "quarter" -> LocalDate.of(day.getYear(), (day.getMonthValue() - 1) / 3 * 3 + 1, 1);
            default -> day.withDayOfYear(1);
        };
    }

    private LocalDate endOf(LocalDate period) {
        return period.plus(PlainMetric.span(request.grain().equals("quarter") ? "3 months" : "1 " + request.grain()));
    }

    private static LocalDate dayOf(Lens lens, Map<String, Object> row) {
        Object time = row.get(lens.metric().table() + "." + lens.metric().time());
        return time instanceof LocalDateTime exact ? exact.toLocalDate() : (LocalDate) time;
    }

    /** The rows of the metric's table by their dimensions. A row is in each group that any of its partners puts it in. */
    private Map<List<Object>, List<Map<String, Object>>> groupsOf(Lens lens) {
        return groups.computeIfAbsent(lens.metric().table(), table -> {
            Map<List<Object>, List<Map<String, Object>>> found = new HashMap<>();
            if (request.dimensions().isEmpty()) {
                found.put(List.of(), new ArrayList<>());
            }
            for (Map<String, Object> row : market.seenBy(request.user(), table)) {
                joined(table, row).stream()
                        .filter(all -> request.filters().stream()
                                .allMatch(filter ->
                                        RandomRequest.FILTERS.get(filter).test(all)))
                        .map(all -> request.dimensions().stream().map(all::get).toList())
                        .distinct()
                        .forEach(group -> found.computeIfAbsent(group, unused -> new ArrayList<>())
                                .add(row));
            }
            return found;
        });
    }

    private List<Map<String, Object>> joined(String table, Map<String, Object> row) {
        List<Map<String, Object>> rows = List.of(row);
        for (Map.Entry<String, List<String>> join : JOINS.entrySet()) {
            List<Map<String, Object>> partners = market.seenBy(request.user(), join.getKey());
            List<Map<String, Object>> next = new ArrayList<>();
            for (Map<String, Object> left : rows) {
                Object key = left.get(join.getValue().get(0).replace("~", table));
                int before = next.size();
                for (Map<String, Object> partner : partners) {
                    if (key != null && key.equals(partner.get(join.getValue().get(1)))) {
                        Map<String, Object> both = new HashMap<>(left);
                        both.putAll(partner);
                        next.add(both);
                    }
                }
                if (next.size() == before) {
                    next.add(left);
                }
            }
            rows = next;
        }
        return rows;
    }
}
