package dev.ambit.semantics.metric;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import dev.ambit.core.model.Grain;
import dev.ambit.core.model.MetricModel;
import java.time.Period;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** Writes the parts of running figures. Each has a row for every period and every group, whether that has rows or not. */
record RunningParts(Facts facts, Timeline timeline, WithTables tables) {
    private static final String AS_OF = "as_of";
    private static final String DAY = Subtotals.DAY;
    private static final String PERIOD = Timeline.PERIOD;

    /** The readings must have one window and one shift. */
    Part fromSubtotals(List<Reading> readings, Subtotals subtotals) {
        Optional<String> frame = frame(readings.get(0));
        return new Part(
                readings,
                () -> frame.map(over -> framed(readings, subtotals, over))
                        .orElseGet(() -> joined(readings, subtotals)));
    }

    /** The changes of a trailing window already say when a value leaves it, so all of them are added up. */
    Part fromChanges(Reading reading, Subtotals changes) {
        MetricModel.Reach sum =
                reading.window() instanceof MetricModel.ToDate toDate ? toDate : new MetricModel.AllTime();
        String over = frame(new Reading(reading.metric(), sum, reading.shift())).orElseThrow();
        return new Part(List.of(reading), () -> framed(List.of(reading), changes, over));
    }

    /**
     * For any aggregate, such as a median: each row is joined to every period whose window holds it. {@code days} has only to say
     * which days and groups there are.
     */
    Part fromRows(Reading reading, Subtotals days) {
        return new Part(List.of(reading), () -> {
            String members = tables.add(
                    "members",
                    new SelectText(probes(reading) + " JOIN " + daysOf(days) + " ON " + inWindow(reading))
                            .output(PERIOD, "member_of")
                            .output(DAY, "member_day")
                            .toString());
            SelectText windows = new SelectText(facts.selection().from() + "\nJOIN " + members + " ON member_day = "
                            + timeline.startOf(Grain.DAY, requireNonNull(facts.time())))
                    .where(facts.selection().conditions())
                    .where(facts.within(reading.daysRead(timeline.range, timeline.grain)))
                    .key(members + ".member_of", PERIOD)
                    .keys(facts.dimensions(), facts.keys());
            // MEASURE cannot know that a row meets each period once, and would sort all rows to make sure.
            if (facts.selection().repeatsRows() && facts.distinctCount(reading).isEmpty()) {
                windows.output(facts.measure(reading), "figure");
            } else {
                windows.where(facts.ownFilter(reading)).output(facts.expression(reading), "figure");
            }
            String ofNoRows = "(SELECT " + facts.measure(reading) + " FROM "
                    + facts.selection().table().sqlName() + " WHERE 1 = 0)";
            return new SelectText(grid(reading, days) + "\nLEFT JOIN " + windows.as("found") + " ON found." + PERIOD
                            + " = grid." + PERIOD + sameKeys("found"))
                    .output("grid." + PERIOD, PERIOD)
                    .outputs(gridKeys(), facts.keys())
                    .output(
                            "CASE WHEN found." + PERIOD + " IS NULL THEN " + ofNoRows + " ELSE found.figure END",
                            Part.figures(List.of(reading)).get(0))
                    .toString();
        });
    }

    /**
     * Sorts a row for each period among the subtotals, at the day on which its figure is taken, and lets a window function add up
     * what comes before.
     */
    private String framed(List<Reading> readings, Subtotals subtotals, String over) {
        Reading first = readings.get(0);
        List<String> columns = subtotals.columns();
        SelectText figures = daysRead(first, subtotals)
                .output("NULL", PERIOD)
                .output(DAY, DAY)
                .outputs(facts.keys(), facts.keys())
                .outputs(columns, columns);
        SelectText questions = new SelectText(grid(first, subtotals))
                .output(PERIOD, PERIOD)
                .output(AS_OF, DAY)
                .outputs(facts.keys(), facts.keys())
                .outputs(Collections.nCopies(columns.size(), "NULL"), columns);
        SelectText running = new SelectText("(" + figures + "\nUNION ALL " + questions + ") events")
                .output(PERIOD, PERIOD)
                .outputs(facts.keys(), facts.keys())
                .outputs(Lists.transform(readings, reading -> subtotals.figure(reading, over)), Part.figures(readings));
        return "SELECT * FROM " + running.as("running") + " WHERE " + PERIOD + " IS NOT NULL";
    }

    /** Empty for a span of months that may begin on any day, since that is no fixed number of days or months. */
    private Optional<String> frame(Reading reading) {
        List<String> partition = new ArrayList<>(facts.keys());
        String order = DAY;
        if (reading.window() instanceof MetricModel.ToDate toDate) {
            partition.add(timeline.startOf(toDate.period(), DAY));
        } else if (reading.window() instanceof MetricModel.Trailing trailing) {
            Period span = trailing.span();
            if (span.getMonths() != 0 && !endsWithMonths(reading)) {
                return Optional.empty();
            }
            order = (span.getMonths() == 0
                            ? timeline.phrases.dayNumber(DAY)
                            : timeline.phrases.asCount(
                                    "12 * EXTRACT(YEAR FROM " + DAY + ") + EXTRACT(MONTH FROM " + DAY + ")"))
                    + " RANGE BETWEEN " + (span.getMonths() + span.getDays() - 1) + " PRECEDING AND CURRENT ROW";
        }
        return Optional.of(" OVER (" + (partition.isEmpty() ? "" : "PARTITION BY " + String.join(", ", partition) + " ")
                + "ORDER BY " + order + ")");
    }

    private boolean endsWithMonths(Reading reading) {
        return timeline.grain.orElseThrow().isOfMonths()
                && reading.shift().get(ChronoUnit.DAYS) == 0
                && timeline.range.startingOn(null).liesOnBoundariesOf(Grain.MONTH);
    }

    private String joined(List<Reading> readings, Subtotals subtotals) {
        Reading first = readings.get(0);
        return new SelectText(grid(first, subtotals) + "\nLEFT JOIN " + subtotals.name() + " ON " + inWindow(first)
                        + sameKeys(subtotals.name()))
                .key(PERIOD, PERIOD)
                .keys(gridKeys(), facts.keys())
                .outputs(Lists.transform(readings, reading -> subtotals.figure(reading, "")), Part.figures(readings))
                .toString();
    }

    private String inWindow(Reading reading) {
        String since = "";
        if (reading.window() instanceof MetricModel.ToDate toDate) {
            since = " AND " + DAY + " >= " + timeline.startOf(toDate.period(), AS_OF);
        } else if (reading.window() instanceof MetricModel.Trailing trailing) {
            since = " AND " + DAY + " >= " + timeline.earlier(timeline.plusDays(AS_OF, 1), trailing.span());
        }
        return DAY + " <= " + AS_OF + since;
    }

    /** Each period, with the day on which its figure is taken. */
    private String probes(Reading reading) {
        return new SelectText(timeline.periods())
                .output(PERIOD, PERIOD)
                .output(timeline.asOf(reading.shift()), AS_OF)
                .as("probes");
    }

    /** The same for each group. */
    private String grid(Reading reading, Subtotals subtotals) {
        String groups = facts.keys().isEmpty()
                ? ""
                : " CROSS JOIN "
                        + daysRead(reading, subtotals)
                                .keys(facts.keys(), facts.keys())
                                .as("all_groups");
        return "(SELECT * FROM " + probes(reading) + groups + ") grid";
    }

    private SelectText daysRead(Reading reading, Subtotals subtotals) {
        List<String> within = reading.daysRead(timeline.range, timeline.grain).conditions(DAY);
        return new SelectText(subtotals.name()).where(within.isEmpty() ? List.of(DAY + " IS NOT NULL") : within);
    }

    /** Every day on which there may be rows. */
    private String daysOf(Subtotals subtotals) {
        return new SelectText(subtotals.name()).key(DAY, DAY).as("all_days");
    }

    private List<String> gridKeys() {
        return Lists.transform(facts.keys(), key -> "grid." + key);
    }

    private String sameKeys(String table) {
        return facts.keys().stream()
                .map(key -> " AND " + timeline.phrases.sameOrBothNull("grid." + key, table + "." + key))
                .collect(joining());
    }
}
