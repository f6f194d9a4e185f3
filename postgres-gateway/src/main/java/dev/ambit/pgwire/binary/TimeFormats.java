package dev.ambit.pgwire.binary;

import static com.google.common.base.Preconditions.checkArgument;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Strings;
import com.google.common.primitives.Ints;
import com.google.common.primitives.Longs;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Dates and times count days or microseconds from the year 2000, and an infinity is the largest or smallest count. */
final class TimeFormats {
    static final BinaryFormat DATE = new BinaryFormat(TimeFormats::writeDate, TimeFormats::readDate);
    static final BinaryFormat TIME =
            new BinaryFormat(text -> Longs.toByteArray(micros(text)), in -> clock(in.getLong()));
    static final BinaryFormat TIME_WITH_ZONE = new BinaryFormat(
            text -> ByteBuffer.allocate(Long.BYTES + Integer.BYTES)
                    .putLong(micros(text))
                    .putInt(-secondsEast(text))
                    .array(),
            in -> clock(in.getLong()) + ZoneOffset.ofTotalSeconds(-in.getInt()));
    static final BinaryFormat INTERVAL = new BinaryFormat(TimeFormats::writeInterval, TimeFormats::readInterval);

    private static final LocalDate EPOCH = LocalDate.of(2000, 1, 1);
    private static final long MILLION = 1_000_000;
    private static final long DAY_MICROS = 86_400 * MILLION;
    private static final String INFINITY = "infinity";
    private static final Pattern DAY = Pattern.compile("([0-9]+)-([0-9]+)-([0-9]+)");
    private static final Pattern CLOCK = Pattern.compile("([0-9]+):([0-9]+):([0-9]+)\\.?([0-9]*)([+-][0-9:]+)?");
    private static final Pattern SPAN = Pattern.compile(
            "(?:([+-]?[0-9]+) years? ?)?(?:([+-]?[0-9]+) mons? ?)?(?:([+-]?[0-9]+) days? ?)?([+-]?[0-9]+:[0-9:.]+)?");

    private TimeFormats() {}

    /** {@code zone} is what makes the text of a count an instant, if the type is one. */
    static BinaryFormat timestamp(String zone) {
        return new BinaryFormat(
                text -> Longs.toByteArray(
                        text.endsWith(INFINITY)
                                ? text.equals(INFINITY) ? Long.MAX_VALUE : Long.MIN_VALUE
                                : days(text) * DAY_MICROS + micros(text) - secondsEast(text) * MILLION),
                in -> {
                    long micros = in.getLong();
                    return micros == Long.MAX_VALUE || micros == Long.MIN_VALUE
                            ? infinity(micros)
                            : moment(
                                    Math.floorDiv(micros, DAY_MICROS),
                                    " " + clock(Math.floorMod(micros, DAY_MICROS)) + zone);
                });
    }

    private static byte[] writeDate(String text) {
        return Ints.toByteArray(
                text.endsWith(INFINITY)
                        ? text.equals(INFINITY) ? Integer.MAX_VALUE : Integer.MIN_VALUE
                        : (int) days(text));
    }

    private static String readDate(ByteBuffer in) {
        int days = in.getInt();
        return days == Integer.MAX_VALUE || days == Integer.MIN_VALUE ? infinity(days) : moment(days, "");
    }

    private static byte[] writeInterval(String text) {
        ByteBuffer out = ByteBuffer.allocate(Long.BYTES + 2 * Integer.BYTES);
        if (text.endsWith(INFINITY)) {
            int extreme = text.equals(INFINITY) ? Integer.MAX_VALUE : Integer.MIN_VALUE;
            return out.putLong(extreme > 0 ? Long.MAX_VALUE : Long.MIN_VALUE)
                    .putInt(extreme)
                    .putInt(extreme)
                    .array();
        }
        Matcher span = SPAN.matcher(text);
        checkArgument(span.matches());
        String clock = requireNonNullElse(span.group(4), "0:0:0");
        return out.putLong(clock.startsWith("-") ? -micros(clock) : micros(clock))
                .putInt(number(span, 3))
                .putInt(12 * number(span, 1) + number(span, 2))
                .array();
    }

    private static String readInterval(ByteBuffer in) {
        long micros = in.getLong();
        int days = in.getInt();
        int months = in.getInt();
        return days == months && (micros == Long.MAX_VALUE || micros == Long.MIN_VALUE)
                ? infinity(micros)
                : String.format(
                        Locale.ROOT,
                        "%+d mons %+d days %s%s",
                        months,
                        days,
                        micros < 0 ? "-" : "+",
                        clock(Math.absExact(micros)));
    }

    private static long days(String text) {
        Matcher day = find(DAY, text);
        return ChronoUnit.DAYS.between(
                EPOCH,
                LocalDate.of(
                        text.endsWith(" BC") ? 1 - number(day, 1) : number(day, 1), number(day, 2), number(day, 3)));
    }

    private static long micros(String text) {
        Matcher clock = find(CLOCK, text);
        return ((Long.parseLong(clock.group(1)) * 60 + number(clock, 2)) * 60 + number(clock, 3)) * MILLION
                + Long.parseLong(Strings.padEnd(clock.group(4), 6, '0'));
    }

    private static int secondsEast(String text) {
        return ZoneOffset.of(requireNonNullElse(find(CLOCK, text).group(5), "Z"))
                .getTotalSeconds();
    }

    private static String moment(long days, String time) {
        LocalDate day = EPOCH.plusDays(days);
        return String.format(
                Locale.ROOT,
                "%04d-%02d-%02d%s%s",
                day.get(ChronoField.YEAR_OF_ERA),
                day.getMonthValue(),
                day.getDayOfMonth(),
                time,
                day.getYear() < 1 ? " BC" : "");
    }

    private static String clock(long micros) {
        checkArgument(micros >= 0);
        long seconds = micros / MILLION;
        return String.format(
                Locale.ROOT, "%02d:%02d:%02d.%06d", seconds / 3600, seconds / 60 % 60, seconds % 60, micros % MILLION);
    }

    private static String infinity(long sign) {
        return sign < 0 ? "-" + INFINITY : INFINITY;
    }

    private static Matcher find(Pattern pattern, String text) {
        Matcher matcher = pattern.matcher(text);
        checkArgument(matcher.find());
        return matcher;
    }

    private static int number(Matcher matcher, int group) {
        return Integer.parseInt(requireNonNullElse(matcher.group(group), "0"));
    }
}
