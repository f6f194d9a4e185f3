package dev.ambit.semantics.metric;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import dev.ambit.core.model.Grain;
import dev.ambit.core.model.MetricModel;
import java.util.List;
import java.util.Optional;

/** Writes the parts in which each row counts in one period: its own, or the one a span later. */
record PeriodParts(Facts facts, Timeline timeline, WithTables tables) {
    /** The readings must have one shift, and read the same days. A snapshot must come alone. */
    Part fromRows(List<Reading> readings) {
        Reading first = readings.get(0);
        SelectText select = grouped(readings, Timeline.PERIOD, facts.keys(), Part.figures(readings));
        if (timeline.grain.isEmpty()) {
            // Side by side with others, it must have its one row even if it finds no time at all.
            boolean mayBeEmpty =
                    first.definition().snapshot() != null && facts.keys().isEmpty();
            return new Part(
                    readings,
                    () -> mayBeEmpty
                            ? "SELECT (" + select + ") AS "
                                    + Part.figures(readings).get(0)
                            : select.toString());
        }
        if (first.shift().isZero()) {
            String name = tables.add("grouped", select.toString());
            timeline.note(name, Timeline.PERIOD, Timeline.PERIOD);
            return new Part(readings, () -> "SELECT * FROM " + name);
        }
        String day = timeline.startOf(Grain.DAY, requireNonNull(facts.time()));
        String name = tables.add(
                "grouped",
                select.output("min(" + day + ")", "first_day")
                        .output("max(" + day + ")", "last_day")
                        .toString());
        timeline.note(name, "first_day", "last_day");
        return new Part(readings, () -> shifted(name, readings));
    }

    /** The readings must have one shift. */
    Part fromSubtotals(List<Reading> readings, Subtotals subtotals) {
        Reading first = readings.get(0);
        SelectText select = new SelectText(subtotals.name())
                .where(first.daysRead(timeline.range, timeline.grain).conditions(Subtotals.DAY))
                .key(periodOf(Subtotals.DAY, first), Timeline.PERIOD)
                .keys(facts.keys(), facts.keys())
                .outputs(Lists.transform(readings, reading -> subtotals.figure(reading, "")), Part.figures(readings));
        return new Part(
                readings, () -> first.shift().isZero() ? select.toString() : shifted("(" + select + ")", readings));
    }

    /** The query of {@link #fromRows}, with these names for its columns. */
    SelectText grouped(List<Reading> readings, String period, List<String> keys, List<String> figures) {
        Reading first = readings.get(0);
        SelectText select = rowsOf(first);
        periodOf(first).ifPresent(start -> select.key(start, period));
        select.keys(facts.dimensions(), keys).outputs(Lists.transform(readings, facts::measure), figures);
        MetricModel.Edge edge = first.definition().snapshot();
        if (edge == null) {
            return select;
        }
        String time = requireNonNull(facts.rangeTime()).sql();

        SelectText edges = rowsOf(first)
                .where(facts.ownFilter(first))
                .output((edge == MetricModel.Edge.LAST ? "max(" : "min(") + time + ")", "edge");
        periodOf(first).ifPresent(edges::alsoGroupedBy);
        // A dimension such as a calendar's month makes periods too.
        facts.dimensionsOfTime().forEach(edges::alsoGroupedBy);
        boolean isOne = timeline.grain.isEmpty() && facts.dimensionsOfTime().isEmpty();
        return select.where(List.of(time + (isOne ? " = (" : " IN (") + edges + ")"))
                .alsoGroupedBy(time);
    }

    private SelectText rowsOf(Reading reading) {
        List<String> within = facts.within(reading.daysRead(timeline.range, timeline.grain));
        return facts.select()
                .where(
                        within.isEmpty() && reading.readsOtherPeriods()
                                ? List.of(requireNonNull(facts.rangeTime()).sql() + " IS NOT NULL")
                                : within);
    }

    private Optional<String> periodOf(Reading reading) {
        return timeline.grain.map(grain -> reading.shift().isZero()
                ? timeline.startOf(grain, requireNonNull(facts.time()))
                : periodOf(timeline.startOf(Grain.DAY, requireNonNull(facts.time())), reading));
    }

    private String periodOf(String day, Reading reading) {
        return reading.looksUpDays(timeline.grain)
                ? day
                : timeline.startOf(timeline.grain.orElseThrow(), timeline.later(day, reading.shift()));
    }

    /** Last year's figures would else run a year into the future. */
    private String shifted(String table, List<Reading> readings) {
        Reading first = readings.get(0);
        String own = "earlier." + Timeline.PERIOD;
        SelectText select;
        if (first.looksUpDays(timeline.grain)) {
            String shown = "shown." + Timeline.PERIOD;
            select = new SelectText(timeline.periods() + " shown JOIN " + table + " earlier ON " + own + " = "
                            + timeline.earlier(shown, first.shift()))
                    .output(shown, Timeline.PERIOD);
        } else {
            select = new SelectText(table + " earlier")
                    .where(List.of(timeline.range.to() == null ? timeline.hasBegun(own) : own + " IS NOT NULL"))
                    .output(own, Timeline.PERIOD);
        }
        return select.outputs(facts.keys(), facts.keys())
                .outputs(Part.figures(readings), Part.figures(readings))
                .toString();
    }
}
