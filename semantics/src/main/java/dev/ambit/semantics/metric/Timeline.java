package dev.ambit.semantics.metric;

import dev.ambit.core.model.Grain;
import dev.ambit.semantics.join.TableField;
import dev.ambit.sql.Phrases;
import java.time.LocalDate;
import java.time.Period;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A request's periods, and the SQL for dates. The periods run from the time range's start, or else from the first in which any
 * metric has rows, to its end, or else to the last.
 */
final class Timeline {
    /** The column that has a period's first day. */
    static final String PERIOD = "period_start";

    final Optional<Grain> grain;
    final TimeRange range;
    final Phrases phrases;
    private final WithTables tables;
    private final List<String> extents = new ArrayList<>();
    private @Nullable String bounds;
    private @Nullable String periods;

    Timeline(MetricRequest request, Phrases phrases, WithTables tables) {
        this.grain = request.grain();
        this.range = request.timeRange();
        this.phrases = phrases;
        this.tables = tables;
    }

    /** Says where a table has its days with rows. All are noted before any period is asked for. */
    void note(String table, String earliest, String latest) {
        extents.add("SELECT min(" + earliest + ") AS first_day, max(" + latest + ") AS last_day FROM " + table);
    }

    /** A table with a row for each period. */
    String periods() {
        if (periods == null) {
            String days = "(" + phrases.everyDay(bounds()) + ") all_days";
            periods = tables.add(
                    "periods",
                    new SelectText(days)
                            .key(startOf(grain.orElseThrow(), "on_day"), PERIOD)
                            .toString());
        }
        return periods;
    }

    /** True for a period that has not passed the last day with rows. */
    String hasBegun(String period) {
        return period + " <= (SELECT last_day FROM " + bounds() + ")";
    }

    /** The day on which a period's running figure is taken: its last within the time range, and then a span earlier. */
    String asOf(Period shift) {
        Grain unit = grain.orElseThrow();
        String last = unit.isOfMonths()
                ? plusDays(earlier(later(PERIOD, unit.length()), shift), -1)
                : earlier(plusDays(PERIOD, (int) unit.length().get(ChronoUnit.DAYS) - 1), shift);
        LocalDate end = range.earlier(shift).to();
        return end == null ? last : "LEAST(" + last + ", " + TimeRange.literal(end.minusDays(1)) + ")";
    }

    String startOf(Grain unit, String date) {
        return unit == Grain.DAY ? date : phrases.startOfPeriodOfDate(unit.word(), date);
    }

    String startOf(Grain unit, TableField time) {
        return time.isDate() ? startOf(unit, time.sql()) : phrases.startOfPeriod(unit.word(), time.sql());
    }

    String later(String date, Period span) {
        return plusMonths(plusDays(date, span.getDays()), span.getMonths());
    }

    String earlier(String date, Period span) {
        return plusDays(plusMonths(date, -span.getMonths()), -span.getDays());
    }

    String plusDays(String date, int days) {
        return days == 0 ? date : phrases.plusDays(date, days);
    }

    private String plusMonths(String date, int months) {
        return months == 0 ? date : phrases.plusMonths(date, months);
    }

    private String bounds() {
        if (bounds == null) {
            LocalDate from = range.from();
            LocalDate to = range.to();
            bounds = tables.add(
                    "bounds",
                    "SELECT " + (from == null ? "min(first_day)" : TimeRange.literal(from)) + " AS first_day, "
                            + (to == null ? "max(last_day)" : TimeRange.literal(to.minusDays(1))) + " AS last_day"
                            + (from == null || to == null
                                    ? "\nFROM (" + String.join("\nUNION ALL ", extents) + ") extents"
                                    : ""));
        }
        return bounds;
    }
}
