package dev.ambit.semantics.metric;

import dev.ambit.core.model.Grain;
import java.time.LocalDate;
import java.time.Period;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The days from {@code from} up to, but without, {@code to}. Null is an open end. */
public record TimeRange(@Nullable LocalDate from, @Nullable LocalDate to) {
    public static final TimeRange OPEN = new TimeRange(null, null);

    private static final LocalDate FIRST_DAY = LocalDate.of(1, 1, 1);
    private static final Pattern DAY = Pattern.compile("(?!0000)(\\d{4}-\\d\\d-\\d\\d)([T ]00:00(:00)?)?");

    /** Reads the dates that a caller has given. */
    public static TimeRange parse(@Nullable String from, @Nullable String to) {
        TimeRange range = new TimeRange(from == null ? null : day("from", from), to == null ? null : day("to", to));
        if (range.from != null && range.to != null && !range.from.isBefore(range.to)) {
            throw MetricRequest.wrong("timeRange: \"to\" must be after \"from\"")
                    .withHint("\"to\" is the first day that does not count.");
        }
        return range;
    }

    boolean isOpen() {
        return from == null && to == null;
    }

    boolean liesOnBoundariesOf(Grain grain) {
        return Stream.of(from, to)
                .allMatch(end -> end == null || grain.startOf(end).equals(end));
    }

    /** The days that fall into this range once they are moved a span later. */
    TimeRange earlier(Period span) {
        return new TimeRange(
                from == null ? null : firstReaching(from, span), to == null ? null : firstReaching(to, span));
    }

    TimeRange startingOn(@Nullable LocalDate first) {
        return new TimeRange(first, to);
    }

    /** The conditions on a time. One that is NULL is in no range but the open one. */
    List<String> conditions(String time) {
        return Stream.concat(
                        Stream.ofNullable(from).map(day -> time + " >= " + literal(day)),
                        Stream.ofNullable(to).map(day -> time + " < " + literal(day)))
                .toList();
    }

    /** A span may lead to a day before any that the sources can spell alike. */
    static String literal(LocalDate day) {
        return "DATE '" + (day.isBefore(FIRST_DAY) ? FIRST_DAY : day) + "'";
    }

    /** A month before 31 March is 28 February, but a month after that is only 28 March. */
    private static LocalDate firstReaching(LocalDate day, Period span) {
        LocalDate before = day.minusMonths(span.getMonths());
        return (before.plusMonths(span.getMonths()).equals(day) ? before : before.plusDays(1))
                .minusDays(span.getDays());
    }

    private static LocalDate day(String name, String text) {
        Matcher day = DAY.matcher(text.strip());
        try {
            return LocalDate.parse(day.matches() ? day.group(1) : "");
        } catch (DateTimeParseException e) {
            throw MetricRequest.wrong("timeRange: \"" + name + "\" must be a date, such as 2027-01-31")
                    .withHint("For a time of day, use a filter.");
        }
    }
}
