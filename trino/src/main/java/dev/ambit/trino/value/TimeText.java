package dev.ambit.trino.value;

import static java.util.Objects.requireNonNullElse;

import java.sql.SQLDataException;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.GregorianCalendar;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a date or a time from Trino's text, since its driver gives few of Java's classes for those. */
final class TimeText {
    private static final Pattern FORM =
            Pattern.compile("([+-]?\\d+-\\d\\d-\\d\\d)? ?(?:(\\d\\d:\\d\\d:\\d\\d(?:\\.\\d{1,9})?)\\d*)? ?(.+)?");

    private TimeText() {}

    /** A value without a zone is in UTC where a class calls for one, and in the JVM's zone as one of {@code java.sql}'s. */
    static Object read(String text, Class<?> wanted) throws SQLDataException {
        try {
            Matcher parts = FORM.matcher(text);
            if (parts.matches() && (parts.group(1) != null || parts.group(2) != null)) {
                LocalDate day = parts.group(1) == null ? LocalDate.EPOCH : LocalDate.parse(parts.group(1));
                LocalDateTime local =
                        day.atTime(parts.group(2) == null ? LocalTime.MIDNIGHT : LocalTime.parse(parts.group(2)));
                return as(wanted, local, parts.group(3) == null ? null : ZoneId.of(parts.group(3)));
            }
        } catch (DateTimeException e) {
            throw new SQLDataException("not a date or a time: " + text, "22007", e);
        }
        throw new SQLDataException("not a date or a time: " + text, "22007");
    }

    private static Object as(Class<?> wanted, LocalDateTime local, @Nullable ZoneId zone) {
        ZonedDateTime here = local.atZone(requireNonNullElse(zone, ZoneId.systemDefault()));
        OffsetDateTime offset =
                local.atZone(requireNonNullElse(zone, ZoneOffset.UTC)).toOffsetDateTime();
        return switch (wanted.getSimpleName()) {
            case "LocalDate" -> local.toLocalDate();
            case "LocalTime" -> local.toLocalTime();
            case "LocalDateTime" -> local;
            case "OffsetTime" -> offset.toOffsetTime();
            case "OffsetDateTime" -> offset;
            case "Date" -> java.sql.Date.valueOf(local.toLocalDate());
            case "Time" -> new Time(here.toInstant().toEpochMilli());
            case "Calendar" -> GregorianCalendar.from(here);
            default -> zone == null ? Timestamp.valueOf(local) : Timestamp.from(here.toInstant());
        };
    }
}
