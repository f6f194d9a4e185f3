package dev.ambit.metrics;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.google.common.base.Splitter;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.HashBasedTable;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Streams;
import com.google.common.collect.Table;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;

/** A small seeded database in SQL that every source reads, with NULLs, gaps in time, and partners that are missing or hidden. */
final class Market {
    static final LocalDate FIRST_DAY = LocalDate.of(2023, 11, 20);
    static final int DAYS = 500;

    private static final Map<String, String> COLUMNS = ImmutableMap.<String, String>builder()
            .put("dept", "id int, parent_id int, name varchar(9)")
            .put("region", "id int, name varchar(9)")
            .put("item", "id int, kind varchar(9)")
            .put("tag", "id int, label varchar(9)")
            .put("item_tag", "item_id int, tag_id int")
            .put("client", "id int, dept_id int, region_id int, tier varchar(9), name varchar(9)")
            .put(
                    "sale",
                    "id int, dept_id int, client_id int, channel varchar(9), amount decimal(9,2), units int, sold_on date")
            .put("sale_line", "id int, sale_id int, item_id int, quantity int")
            .put("visit", "id int, dept_id int, client_id int, minutes int, seen_at timestamp(0)")
            .put("balance", "id int, dept_id int, client_id int, amount int, counted_on date")
            .buildOrThrow();

    private final ListMultimap<String, List<Object>> rows = ArrayListMultimap.create();
    private final Table<String, String, List<Map<String, Object>>> copies = HashBasedTable.create();
    private final Random random;

    Market(long seed) {
        random = new Random(seed);
        add("dept", 1, null, "one");
        add("dept", 2, null, "two");
        for (int id = 1; id <= 4; id++) {
            add("region", id, orNull("r" + id % 3));
            add("tag", id, orNull("t" + id % 3));
        }
        for (int id = 1; id <= 6; id++) {
            add("item", id, orNull("k" + id % 3));
            for (int tag = 1; tag <= 4; tag++) {
                if (random.nextInt(3) == 0) {
                    add("item_tag", id, tag);
                }
            }
        }
        for (int id = 1; id <= 9; id++) {
            add("client", id, upTo(2), orNull(upTo(5)), orNull("g" + upTo(2)), "abc".substring(id % 3));
        }
        for (int id = 1; id <= 120; id++) {
            BigDecimal amount = BigDecimal.valueOf(upTo(50_000), 2);
            add("sale", id, upTo(2), orNull(upTo(10)), orNull("c" + upTo(2)), orNull(amount), upTo(6), orNull(day()));
            add("sale_line", id, upTo(80), orNull(upTo(7)), upTo(4));
        }
        for (int id = 1; id <= 50; id++) {
            add(
                    "visit",
                    id,
                    upTo(2),
                    orNull(upTo(10)),
                    orNull(upTo(60)),
                    orNull(day().plusDays(40).atTime(upTo(23), 30)));
            add("balance", id, upTo(2), orNull(upTo(10)), upTo(99), orNull(FIRST_DAY.plusDays(25L * upTo(16))));
        }
    }

    String script() {
        return COLUMNS.entrySet().stream()
                .map(table -> "CREATE TABLE " + table.getKey() + " (" + table.getValue() + ");\nINSERT INTO "
                        + table.getKey()
                        + rows.get(table.getKey()).stream()
                                .map(row -> row.stream().map(Market::literal).collect(joining(", ", "(", ")")))
                                .collect(joining(", ", " VALUES ", ";\n")))
                .collect(joining());
    }

    /** The user's copy of a table or of the view, with its computed columns. Columns are named {@code table.column}. */
    List<Map<String, Object>> seenBy(String user, String table) {
        if (!copies.contains(user, table)) {
            copies.put(user, table, copy(user, table));
        }
        return copies.get(user, table);
    }

    private List<Map<String, Object>> copy(String user, String table) {
        String stored = table.equals("meeting") ? "visit" : table;
        List<String> names = Splitter.on(", ").splitToList(COLUMNS.get(stored));
        Set<Object> sales = table.equals("sale_line")
                ? seenBy(user, "sale").stream().map(sale -> sale.get("sale.id")).collect(toSet())
                : Set.of();
        List<Map<String, Object>> seen = new ArrayList<>();
        for (List<Object> values : rows.get(stored)) {
            Map<String, Object> row = new HashMap<>();
            Streams.forEachPair(
                    names.stream(),
                    values.stream(),
                    (name, value) -> row.put(table + "." + name.substring(0, name.indexOf(' ')), value));
            if (table.equals("client")) {
                row.put("client.standing", requireNonNullElse(row.get("client.tier"), "none"));
                row.put(
                        "client.initial",
                        user.equals("root") ? row.get("client.name").toString().substring(0, 1) : "*");
            } else if (table.equals("sale")) {
                row.put("sale.is_large", (int) row.get("sale.units") > 3);
            }
            Object department = row.get(table + ".dept_id");
            if (table.equals("sale_line")
                    ? sales.contains(row.get("sale_line.sale_id"))
                    : department == null || user.equals("root") || (user.equals("member") && department.equals(1))) {
                seen.add(row);
            }
        }
        return seen;
    }

    /** Most days lie around the ends of months, where spans of months are hardest, and the summer has none. */
    private LocalDate day() {
        LocalDate day = FIRST_DAY.plusDays(random.nextInt(DAYS));
        if (day.getMonthValue() == 7 || day.getMonthValue() == 8) {
            return day();
        }
        return random.nextBoolean() ? day : day.withDayOfMonth(1).minusDays(random.nextInt(5) - 1L);
    }

    private void add(String table, Object... values) {
        rows.put(table, Arrays.asList(values));
    }

    private int upTo(int most) {
        return 1 + random.nextInt(most);
    }

    private Object orNull(Object value) {
        return random.nextInt(8) == 0 ? null : value;
    }

    private static String literal(Object value) {
        if (value instanceof LocalDateTime time) {
            return "TIMESTAMP '" + time.toString().replace('T', ' ') + ":00'";
        }
        return value instanceof LocalDate
                ? "DATE '" + value + "'"
                : value instanceof String ? "'" + value + "'" : String.valueOf(value);
    }
}
