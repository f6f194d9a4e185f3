package dev.ambit.core.model;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.Period;
import java.time.temporal.IsoFields;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** A period of the calendar. A week begins on Monday. */
public enum Grain {
    DAY(0, 1),
    WEEK(0, 7),
    MONTH(1, 0),
    QUARTER(3, 0),
    YEAR(12, 0);

    private final int months;
    private final int days;

    Grain(int months, int days) {
        this.months = months;
        this.days = days;
    }

    public static Optional<Grain> named(String word) {
        return Stream.of(values()).filter(grain -> grain.word().equals(word)).findFirst();
    }

    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** In months or in days, and never in years. */
    public Period length() {
        return Period.of(0, months, days);
    }

    public boolean isOfMonths() {
        return months > 0;
    }

    /** Whether a span is a whole number of these periods. */
    public boolean divides(Period span) {
        return isOfMonths()
                ? span.getDays() == 0 && span.getMonths() % months == 0
                : this == DAY || (span.getMonths() == 0 && span.getDays() % days == 0);
    }

    public LocalDate startOf(LocalDate day) {
        return switch (this) {
            case DAY -> day;
            case WEEK -> day.with(DayOfWeek.MONDAY);
            case MONTH -> day.withDayOfMonth(1);
            case QUARTER -> day.with(IsoFields.DAY_OF_QUARTER, 1);
            case YEAR -> day.withDayOfYear(1);
        };
    }
}
