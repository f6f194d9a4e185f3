package dev.ambit.metrics;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.ImmutableMap;
import dev.ambit.MetricQuery;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A request on the {@link Market}. {@code grain}, {@code from}, {@code to}, {@code positive} and {@code top} may be null.
 *
 * @param positive a metric that {@code having} requires to be above 2
 * @param top a metric by which only the first five rows are kept
 */
record RandomRequest(
        String user,
        List<String> metrics,
        List<String> dimensions,
        List<String> filters,
        String grain,
        LocalDate from,
        LocalDate to,
        String positive,
        String top) {
    /** Each filter's SQL, and when it holds for a joined row. */
    static final Map<String, Predicate<Map<String, Object>>> FILTERS =
            ImmutableMap.<String, Predicate<Map<String, Object>>>builder()
                    .put("client.tier = 'g1'", row -> "g1".equals(row.get("client.tier")))
                    .put("region.name IS NULL", row -> row.get("region.name") == null)
                    .put(
                            "client.standing <> 'g2'",
                            row -> Stream.of("g1", "none").anyMatch(tier -> tier.equals(row.get("client.standing"))))
                    .put("sale.is_large", row -> Boolean.TRUE.equals(row.get("sale.is_large")))
                    .put(
                            "item.kind IN ('k0', 'k1')",
                            row -> "k0".equals(row.get("item.kind")) || "k1".equals(row.get("item.kind")))
                    .put("tag.label = 't1' -- by a bridge", row -> "t1".equals(row.get("tag.label")))
                    .put("item.kind IS NULL", row -> row.get("item.kind") == null)
                    .put(
                            "sale_line.quantity > 2 OR sale.channel = 'c1'",
                            row -> (row.get("sale_line.quantity") instanceof Integer quantity && quantity > 2)
                                    || "c1".equals(row.get("sale.channel")))
                    .buildOrThrow();

    private static final List<String> DIMENSIONS = List.of(
            "client.tier",
            "client.standing",
            "client.initial",
            "region.name",
            "sale.channel",
            "item.kind",
            "tag.label");

    /** The first so many of the filters and of the dimensions can be reached from every metric's table. */
    private static final int COMMON_FILTERS = 3;

    private static final int COMMON_DIMENSIONS = 4;

    static RandomRequest of(Random random) {
        boolean onlySales = random.nextBoolean();
        List<String> names = PlainMetric.ALL.keySet().stream()
                .filter(name -> !onlySales || !name.matches(".*(talk|balance|effort).*"))
                .toList();
        List<String> plain = names.stream()
                .filter(name ->
                        PlainMetric.ALL.get(name) instanceof PlainMetric.OfTable || name.matches("effort|growth"))
                .toList();
        List<String> metrics = Stream.generate(() -> pick(random, random.nextBoolean() ? plain : names))
                .limit(1 + random.nextInt(3))
                .distinct()
                .toList();
        String grain = pick(random, Arrays.asList(null, "day", "week", "month", "month", "quarter", "year"));
        LocalDate from =
                random.nextBoolean() ? null : day(random, Market.FIRST_DAY.plusDays(random.nextInt(Market.DAYS) - 30L));
        boolean needsEnd = grain == null && (metrics.contains("growth") || !plain.containsAll(metrics));
        LocalDate to = !needsEnd && random.nextBoolean()
                ? null
                : day(random, requireNonNullElse(from, Market.FIRST_DAY).plusDays(32L + random.nextInt(Market.DAYS)));
        List<String> filters = List.copyOf(FILTERS.keySet());
        String positive = random.nextInt(6) == 0 ? pick(random, metrics) : null;
        String top = random.nextInt(6) == 0 ? pick(random, metrics) : null;
        return new RandomRequest(
                pick(random, List.of("root", "root", "root", "member", "member", "member", "newcomer")),
                metrics,
                some(random, onlySales ? DIMENSIONS : DIMENSIONS.subList(0, COMMON_DIMENSIONS)),
                some(random, onlySales ? filters : filters.subList(0, COMMON_FILTERS)),
                grain,
                from,
                to,
                positive,
                top);
    }

    MetricQuery query() {
        MetricQuery query = MetricQuery.of(metrics.toArray(String[]::new))
                .dimensions(dimensions.toArray(String[]::new))
                .filters(filters.toArray(String[]::new))
                .timeGrain(grain)
                .timeRange(from, to);
        query = positive == null ? query : query.having(positive + " > 2.001");
        return top == null ? query : query.orderBy("-" + top).limit(5);
    }

    private static LocalDate day(Random random, LocalDate any) {
        return random.nextBoolean() ? any : any.withDayOfMonth(1);
    }

    private static List<String> some(Random random, List<String> all) {
        return Stream.generate(() -> pick(random, all))
                .limit(pick(random, List.of(0, 0, 1, 1, 2)))
                .distinct()
                .toList();
    }

    private static <T> T pick(Random random, List<T> all) {
        return all.get(random.nextInt(all.size()));
    }
}
