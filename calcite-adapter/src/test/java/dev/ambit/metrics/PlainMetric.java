package dev.ambit.metrics;

import java.time.Period;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.function.DoubleBinaryOperator;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;

/** A metric of the {@link Market}: its entry in the model, and what it means in plain Java. */
sealed interface PlainMetric {
    Map<String, PlainMetric> ALL = all();

    String json();

    /** {@code figure} gets the rows that count, each once. */
    record OfTable(
            String table,
            String time,
            String sql,
            Predicate<Map<String, Object>> filter,
            String snapshot,
            Function<List<Map<String, Object>>, Double> figure)
            implements PlainMetric {
        @Override
        public String json() {
            return "{table: '" + table + "', time: '" + time + "', " + sql
                    + (snapshot == null ? "}" : ", snapshot: '" + snapshot + "'}");
        }
    }

    record Combined(String sql, String left, String right, DoubleBinaryOperator operator) implements PlainMetric {
        @Override
        public String json() {
            return "{formula: '" + sql + "'}";
        }
    }

    record Windowed(String of, String window) implements PlainMetric {
        @Override
        public String json() {
            return "{of: '" + of + "', window: '" + window + "'}";
        }
    }

    record Earlier(String of, String shift) implements PlainMetric {
        @Override
        public String json() {
            return "{of: '" + of + "', shift: '" + shift + "'}";
        }
    }

    static Period span(String words) {
        int count = Integer.parseInt(words.substring(0, words.indexOf(' ')));
        return words.contains("day")
                ? Period.ofDays(count)
                : words.contains("week")
                        ? Period.ofWeeks(count)
                        : Period.ofMonths(words.contains("year") ? 12 * count : count);
    }

    private static Map<String, PlainMetric> all() {
        Map<String, PlainMetric> all = new LinkedHashMap<>();
        all.put(
                "revenue",
                new OfTable(
                        "sale",
                        "sold_on",
                        "expression: 'sum(amount)', filter: 'is_large -- a named filter'",
                        row -> (boolean) row.get("sale.is_large"),
                        null,
                        rows -> sum(rows, "sale.amount")));
        all.put("sales", ofSale("count(*)", rows -> (double) rows.size()));
        all.put("buyers", ofSale("COUNT(DISTINCT client_id)", rows ->
                (double) values(rows, "sale.client_id").distinct().count()));
        all.put(
                "largest",
                ofSale(
                        "max(sale.amount)",
                        rows -> boxed(values(rows, "sale.amount").max())));
        all.put(
                "mean_units",
                ofSale("avg(units)", rows -> boxed(values(rows, "sale.units").average())));
        all.put(
                "spread",
                ofSale(
                        "sum(DISTINCT units) - min(units)",
                        rows -> rows.isEmpty()
                                ? null
                                : values(rows, "sale.units").distinct().sum()
                                        - values(rows, "sale.units").min().orElseThrow()));
        all.put(
                "odd_units",
                ofSale(
                        "mod(sum(units), 7) + count(CASE WHEN units < 3 THEN amount END)",
                        rows -> rows.isEmpty()
                                ? null
                                : sum(rows, "sale.units") % 7
                                        + rows.stream()
                                                .filter(row -> row.get("sale.amount") != null
                                                        && (int) row.get("sale.units") < 3)
                                                .count()));
        all.put(
                "talk",
                new OfTable(
                        "meeting",
                        "seen_at",
                        "expression: 'sum(minutes)'",
                        row -> true,
                        null,
                        rows -> sum(rows, "meeting.minutes")));
        for (String edge : List.of("first", "last")) {
            all.put(
                    edge + "_balance",
                    new OfTable(
                            "balance",
                            "counted_on",
                            "expression: 'sum(amount)', filter: 'amount > 20'",
                            row -> (int) row.get("balance.amount") > 20,
                            edge,
                            rows -> sum(rows, "balance.amount")));
        }
        all.put("effort", new Combined("revenue - 2 * talk", "revenue", "talk", (revenue, talk) -> revenue - 2 * talk));
        for (String of : List.of(
                "revenue", "sales", "buyers", "largest", "mean_units", "spread", "odd_units", "talk", "effort")) {
            for (String window : List.of("all", "year", "month", "week", "7 days", "2 weeks", "3 months")) {
                all.put(of + "_" + window.replace(' ', '_'), new Windowed(of, window));
            }
        }
        for (String of : List.of(
                "revenue",
                "buyers",
                "talk",
                "last_balance",
                "effort",
                "revenue_year",
                "sales_7_days",
                "buyers_3_months")) {
            for (String shift : List.of("1 year", "1 month", "1 week", "3 days")) {
                all.put(of + "_before_" + shift.replace(' ', '_'), new Earlier(of, shift));
            }
        }
        all.put(
                "growth",
                new Combined(
                        "revenue - revenue_before_1_year",
                        "revenue",
                        "revenue_before_1_year",
                        (now, then) -> now - then));
        return all;
    }

    private static OfTable ofSale(String expression, Function<List<Map<String, Object>>, Double> figure) {
        return new OfTable("sale", "sold_on", "expression: '" + expression + "'", row -> true, null, figure);
    }

    private static DoubleStream values(List<Map<String, Object>> rows, String column) {
        return rows.stream()
                .map(row -> (Number) row.get(column))
                .filter(Objects::nonNull)
                .mapToDouble(Number::doubleValue);
    }

    private static Double sum(List<Map<String, Object>> rows, String column) {
        return boxed(values(rows, column).reduce(Double::sum));
    }

    private static Double boxed(OptionalDouble value) {
        return value.isPresent() ? value.getAsDouble() : null;
    }
}
