package dev.ambit.semantics.metric;

import dev.ambit.core.VisibleMetric;
import dev.ambit.core.model.Grain;
import dev.ambit.core.model.MetricModel;
import java.time.LocalDate;
import java.time.Period;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One table's metric, seen at the time that a request asks for or at another. Every metric is a formula of these: the running
 * average is the running sum over the running count.
 *
 * @param window null unless it is a running figure
 * @param shift how much earlier the figure is taken
 */
record Reading(VisibleMetric metric, MetricModel.@Nullable Reach window, Period shift) {
    MetricModel.Aggregated definition() {
        return (MetricModel.Aggregated) metric.definition().calculation();
    }

    String table() {
        return metric.tables().get(0);
    }

    boolean readsOtherPeriods() {
        return window != null || !shift.isZero();
    }

    /** The days whose rows it needs. Without a grain, the whole range is the one period. */
    TimeRange daysRead(TimeRange asked, Optional<Grain> grain) {
        TimeRange shifted = asked.earlier(shift);
        LocalDate from = asked.from();
        if (window == null) {
            return from != null && looksUpDays(grain) ? shifted.startingOn(from.minus(shift)) : shifted;
        }
        Optional<LocalDate> lastOfRange = Optional.ofNullable(shifted.to()).map(to -> to.minusDays(1));
        Optional<LocalDate> firstAsOf = grain.isEmpty()
                ? lastOfRange
                : Optional.ofNullable(from)
                        .map(day -> asOf(grain.get().startOf(day), grain.get()))
                        .map(day -> lastOfRange.filter(day::isAfter).orElse(day));
        return shifted.startingOn(firstAsOf.map(this::startOfWindow).orElse(null));
    }

    /** Months differ in length, so several days may show one day's figure: 29 to 31 March all show 28 February's. */
    boolean looksUpDays(Optional<Grain> grain) {
        return window == null && shift.getMonths() != 0 && grain.equals(Optional.of(Grain.DAY));
    }

    /** Whether it reads whole periods only, if the time range does. */
    boolean keepsTo(Grain grain) {
        if (window instanceof MetricModel.ToDate toDate) {
            return grain.divides(shift) && grain.divides(toDate.period().length());
        }
        return grain.divides(shift)
                && !(window instanceof MetricModel.Trailing trailing && !grain.divides(trailing.span()));
    }

    /** The same in Java as {@link Timeline#asOf} in SQL. */
    private LocalDate asOf(LocalDate period, Grain grain) {
        LocalDate next = period.plus(grain.length());
        return grain.isOfMonths()
                ? next.minus(shift).minusDays(1)
                : next.minusDays(1).minus(shift);
    }

    private @Nullable LocalDate startOfWindow(LocalDate asOf) {
        if (window instanceof MetricModel.Trailing trailing) {
            return asOf.plusDays(1).minus(trailing.span());
        }
        return window instanceof MetricModel.ToDate toDate ? toDate.period().startOf(asOf) : null;
    }
}
