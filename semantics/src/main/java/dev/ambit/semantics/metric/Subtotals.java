package dev.ambit.semantics.metric;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import dev.ambit.core.VisibleTable;
import dev.ambit.core.model.Grain;
import dev.ambit.semantics.join.Selection;
import dev.ambit.source.value.ValueType;
import dev.ambit.sql.AggregateSplit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A {@code WITH} table with the sums, counts and extremes of each day, or of each period where no reading cuts one. Readings
 * of any periods are then put together from these, so the table's rows are read once for all.
 */
final class Subtotals {
    /** The column that has the day, or the period's first. */
    static final String DAY = "on_day";

    private static final Set<ValueType> WHOLE = Set.of(ValueType.SMALLINT, ValueType.INTEGER, ValueType.BIGINT);

    /** One column: an aggregate of an argument. */
    private record Subtotal(AggregateSplit.Kind kind, String argument) {}

    private final Facts facts;
    private final Timeline timeline;
    private final List<Subtotal> subtotals = new ArrayList<>();
    private final String name;

    private Subtotals(Facts facts, Timeline timeline, WithTables tables, Function<Subtotals, SelectText> query) {
        this.facts = facts;
        this.timeline = timeline;
        this.name = tables.add("subtotals", query.apply(this).toString());
    }

    /** Whether the reading can be put together from subtotals. A row must fall into one of them only, and count there once. */
    static boolean canGive(Facts facts, Reading reading) {
        Selection rows = facts.selection();
        return reading.definition().snapshot() == null
                && rows.hasOneOf(requireNonNull(facts.time()))
                && (!rows.repeatsRows()
                        || rows.table().keys().contains(rows.table().primaryKey()))
                && facts.split(reading)
                        .filter(split -> split.pieces().stream()
                                .noneMatch(piece -> piece.kind() == AggregateSplit.Kind.DISTINCT_COUNT))
                        .isPresent();
    }

    /** For these readings. It has the days and groups of the {@code others} too, but nothing that they could be made from. */
    static Subtotals of(
            Facts facts, List<Reading> readings, List<Reading> others, Timeline timeline, WithTables tables) {
        Subtotals made = new Subtotals(facts, timeline, tables, own -> own.query(readings, others));
        timeline.note(made.name, DAY, DAY);
        return made;
    }

    /** For a running count of distinct values. It holds that count's {@link CountChanges changes}. */
    static Subtotals ofChanges(Facts facts, Reading reading, Timeline timeline, WithTables tables) {
        Subtotals made = new Subtotals(facts, timeline, tables, own -> {
            own.subtotals.addAll(own.needs(reading, facts.distinctCount(reading).orElseThrow()));
            return new CountChanges(facts, timeline, reading)
                    .query(own.selecting(List.of(reading)), own.columns().get(0));
        });
        timeline.note(made.name, DAY, CountChanges.LAST_DAY);
        return made;
    }

    String name() {
        return name;
    }

    List<String> columns() {
        return SelectText.numbered("subtotal", subtotals.size());
    }

    /** A reading's figure over some of these rows. {@code over} is a window, or empty in a grouped query. */
    String figure(Reading reading, String over) {
        AggregateSplit split = facts.split(reading).orElseThrow();
        List<String> values = new ArrayList<>();
        for (AggregateSplit.Piece piece : split.pieces()) {
            List<String> merged = needs(reading, piece).stream()
                    .map(subtotal ->
                            merging(subtotal.kind()) + "(" + columns().get(subtotals.indexOf(subtotal)) + ")" + over)
                    .toList();
            boolean isWhole = WHOLE.contains(reading.metric().pieceTypes().get(values.size()));
            values.add(
                    switch (piece.kind()) {
                        case COUNT, DISTINCT_COUNT -> timeline.phrases.asCount("COALESCE(" + merged.get(0) + ", 0)");
                        case SUM -> isWhole ? timeline.phrases.asCount(merged.get(0)) : merged.get(0);
                        case MIN, MAX -> merged.get(0);
                        case AVG ->
                            "(" + merged.get(0) + " / NULLIF(" + timeline.phrases.asCount(merged.get(1)) + ", 0))";
                    });
        }
        return split.with(values);
    }

    private static String merging(AggregateSplit.Kind kind) {
        return kind == AggregateSplit.Kind.MIN ? "min" : kind == AggregateSplit.Kind.MAX ? "max" : "sum";
    }

    private List<Subtotal> needs(Reading reading, AggregateSplit.Piece piece) {
        Subtotal own = new Subtotal(piece.kind(), facts.argument(reading, piece));
        return piece.kind() == AggregateSplit.Kind.AVG
                ? List.of(own, new Subtotal(AggregateSplit.Kind.COUNT, own.argument()))
                : List.of(own);
    }

    private SelectText query(List<Reading> readings, List<Reading> others) {
        readings.stream()
                .flatMap(reading -> facts.split(reading).orElseThrow().pieces().stream()
                        .flatMap(piece -> needs(reading, piece).stream()))
                .distinct()
                .forEach(subtotals::add);
        List<Reading> all = Stream.concat(readings.stream(), others.stream()).toList();
        List<String> arguments = Lists.transform(subtotals, Subtotal::argument);
        SelectText select = selecting(all).key(bucket(readings, others), DAY).keys(facts.dimensions(), facts.keys());
        if (facts.selection().repeatsRows() && !readings.isEmpty()) {
            VisibleTable table = facts.selection().table();
            List<String> rowKey = Lists.transform(
                    table.primaryKey(),
                    column -> table.sqlName() + "." + facts.model().spell(column));
            select.keys(arguments, columns()).keys(rowKey, SelectText.numbered("row", rowKey.size()));
            select = new SelectText(select.as("each_once")).key(DAY, DAY).keys(facts.keys(), facts.keys());
            arguments = columns();
        }
        for (int i = 0; i < subtotals.size(); i++) {
            AggregateSplit.Kind kind = subtotals.get(i).kind();
            select.output(
                    kind == AggregateSplit.Kind.AVG
                            ? timeline.phrases.sumForAverage(arguments.get(i))
                            : kind.name().toLowerCase(Locale.ROOT) + "(" + arguments.get(i) + ")",
                    columns().get(i));
        }
        return select;
    }

    private SelectText selecting(List<Reading> readings) {
        List<List<String>> ranges = readings.stream()
                .map(reading -> facts.within(reading.daysRead(timeline.range, timeline.grain)))
                .distinct()
                .toList();
        if (ranges.size() == 1 || ranges.contains(List.<String>of())) {
            return facts.select().where(ranges.size() == 1 ? ranges.get(0) : List.of());
        }
        return facts.select()
                .where(List.of(ranges.stream()
                        .map(range -> String.join(" AND ", range))
                        .collect(joining(" OR ", "(", ")"))));
    }

    /** Without dimensions there are few days, and grouping by them spares working out each row's period. */
    private String bucket(List<Reading> readings, List<Reading> others) {
        Grain grain = timeline.grain.orElseThrow();
        boolean wholePeriods = others.isEmpty()
                && !facts.dimensions().isEmpty()
                && timeline.range.liesOnBoundariesOf(grain)
                && readings.stream().allMatch(reading -> reading.keepsTo(grain));
        return timeline.startOf(wholePeriods ? grain : Grain.DAY, requireNonNull(facts.time()));
    }
}
