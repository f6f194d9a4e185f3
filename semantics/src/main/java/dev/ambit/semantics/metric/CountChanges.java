package dev.ambit.semantics.metric;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.ambit.core.model.Grain;
import dev.ambit.core.model.MetricModel;
import dev.ambit.semantics.join.TableField;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Counts of distinct values do not add up, but their changes do. This writes, for each day, how many values enter a window less
 * how many leave it.
 */
record CountChanges(Facts facts, Timeline timeline, Reading reading) {
    /** The column that has the last day on which a value was seen. */
    static final String LAST_DAY = "last_day";

    private static final String DAY = Subtotals.DAY;

    /** A span of months is no fixed number of days after which a value leaves. */
    static boolean canGive(Facts facts, Reading reading) {
        return reading.window() != null
                && !(reading.window() instanceof MetricModel.Trailing trailing
                        && trailing.span().getMonths() != 0)
                && facts.distinctCount(reading).isPresent();
    }

    SelectText query(SelectText rows, String change) {
        rows.keys(facts.dimensions(), facts.keys())
                .key(facts.argument(reading, facts.distinctCount(reading).orElseThrow()), "counted");
        return reading.window() instanceof MetricModel.Trailing trailing
                ? spells(rows, (int) trailing.span().get(ChronoUnit.DAYS), change)
                : firstSights(rows, change);
    }

    /** A value enters when it is first seen in the window, and never leaves. */
    private SelectText firstSights(SelectText rows, String change) {
        TableField time = requireNonNull(facts.time());
        Function<String, String> dayOf = aggregate -> timeline.startOf(
                Grain.DAY, new TableField(time.table(), time.column(), aggregate + "(" + time.sql() + ")"));
        rows.output(dayOf.apply("min"), DAY).output(dayOf.apply("max"), LAST_DAY);
        if (reading.window() instanceof MetricModel.ToDate toDate) {
            rows.key(timeline.startOf(toDate.period(), time), "window_start");
        }
        return new SelectText(rows.as("sights"))
                .key(DAY, DAY)
                .keys(facts.keys(), facts.keys())
                .output("count(counted)", change)
                .output("max(" + LAST_DAY + ")", LAST_DAY);
    }

    /** A value enters on each day that it is seen. It leaves a span later, or when it enters again. */
    private SelectText spells(SelectText rows, int days, String change) {
        TableField time = requireNonNull(facts.time());
        rows.key(timeline.startOf(Grain.DAY, time), "seen_on").where(List.of(time.sql() + " IS NOT NULL"));
        String next = "lead(seen_on) OVER (PARTITION BY "
                + Stream.concat(facts.keys().stream(), Stream.of("counted")).collect(joining(", "))
                + " ORDER BY seen_on)";
        String expiry = timeline.plusDays("seen_on", days);
        SelectText spells = new SelectText(rows.as("sights"))
                .outputs(facts.keys(), facts.keys())
                .output("counted", "counted")
                .output("seen_on", "seen_on")
                .output("LEAST(" + expiry + ", COALESCE(" + next + ", " + expiry + "))", "leaves_on");
        SelectText alike = new SelectText(spells.as("spells"))
                .keys(facts.keys(), facts.keys())
                .key("seen_on", "seen_on")
                .key("leaves_on", "leaves_on")
                .output("count(counted)", "spell_count");
        return new SelectText(alike.as("alike") + " CROSS JOIN (SELECT 1 AS step UNION ALL SELECT -1) steps")
                .key("CASE WHEN step = 1 THEN seen_on ELSE leaves_on END", DAY)
                .keys(facts.keys(), facts.keys())
                .output("sum(step * spell_count)", change)
                .output("max(seen_on)", LAST_DAY);
    }
}
