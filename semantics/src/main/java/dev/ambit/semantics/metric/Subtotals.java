package dev.ambit.semantics.metric;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import dev.ambit.core.VisibleTable;
import dev.ambit.core.model.Grain;
import dev.ambit.semantics.join.Selection;
import dev.ambit.semantics.join.TableField;
import dev.ambit.source.value.ValueType;
import dev.ambit.sql.AggregateSplit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A {@code WITH} table with the sums, counts and extremes of each day, or of each period where no reading cuts one. Readings
 * of any periods are then put together from these, so the table's rows are read once for all.
 */
final class Subtotals {
    /** The column that has the day, or the period's first. */
    static final String DAY = "on_day";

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

    /**
     * Whether they pay even where each reading keeps to its own period: the period of each day is quicker to find than that of each
     * row. A rollup is quicker still, and a floating-point sum would be rounded otherwise.
     */
    static boolean areQuicker(Facts facts, Timeline timeline) {
        TableField time = facts.time();
        return time != null
                && time.isDate()
                && time.equals(facts.rangeTime())
                && timeline.grain.orElseThrow() != Grain.DAY
                && facts.dimensions().isEmpty()
                && !facts.selection().repeatsRows()
                && facts.readings().stream()
                        .allMatch(reading -> canGive(facts, reading)
                                && !reading.metric().mayHaveRollup()
                                && reading.metric().pieceTypes().stream().noneMatch(ValueType::isFloatingPoint));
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
            values.add(piece.kind()
                    .merged(
                            Lists.transform(
                                    needs(reading, piece), subtotal -> columns().get(subtotals.indexOf(subtotal))),
                            over,
                            reading.metric().pieceTypes().get(values.size()).isWhole(),
                            timeline.phrases));
        }
        return split.with(values);
    }

    private List<Subtotal> needs(Reading reading, AggregateSplit.Piece piece) {
        return piece.kind().subtotals().stream()
                .map(kind -> new Subtotal(kind, facts.argument(reading, piece)))
                .toList();
    }

    private SelectText query(List<Reading> readings, List<Reading> others) {
        readings.stream()
                .flatMap(reading -> facts.split(reading).orElseThrow().pieces().stream()
                        .flatMap(piece -> needs(reading, piece).stream()))
                .distinct()
                .forEach(subtotals::add);
        List<Reading> all = Stream.concat(readings.stream(), others.stream()).toList();
        Map<Subtotal, String> measures = measures(readings);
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
            measures.clear();
        }
        for (int i = 0; i < subtotals.size(); i++) {
            Subtotal subtotal = subtotals.get(i);
            select.output(
                    measures.getOrDefault(subtotal, subtotal.kind().subtotalOf(arguments.get(i), timeline.phrases)),
                    columns().get(i));
        }
        return select;
    }

    /** A metric that is one subtotal and no more is asked for by its name, so that a rollup can give it. */
    private Map<Subtotal, String> measures(List<Reading> readings) {
        Map<Subtotal, String> measures = new HashMap<>();
        for (Reading reading : readings) {
            AggregateSplit split = facts.split(reading).orElseThrow();
            List<Subtotal> needed = needs(reading, split.pieces().get(0));
            if (needed.size() == 1 && split.isOnePiece()) {
                measures.put(needed.get(0), facts.measure(reading));
            }
        }
        return measures;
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

    /** Without dimensions there are few days, and grouping by them spares working out each row's period. A rollup may have no days. */
    private String bucket(List<Reading> readings, List<Reading> others) {
        Grain grain = timeline.grain.orElseThrow();
        boolean wholePeriods = others.isEmpty()
                && (!facts.dimensions().isEmpty()
                        || readings.stream()
                                .allMatch(reading -> reading.metric().mayHaveRollup()))
                && timeline.range.liesOnBoundariesOf(grain)
                && readings.stream().allMatch(reading -> reading.keepsTo(grain));
        return timeline.startOf(wholePeriods ? grain : Grain.DAY, requireNonNull(facts.time()));
    }
}
