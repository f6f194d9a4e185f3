package dev.ambit.trino.value;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import dev.ambit.algebra.SourceType;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.source.value.Argument;
import dev.ambit.trino.grammar.TrinoQuoting;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Array;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.util.Collection;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A caller's value, as the literal that is sent in place of its {@code ?}. {@code text} is its plain text, for {@code MATCHES}. */
record TrinoLiteral(String sql, @Nullable String text, SourceType type) implements Argument {
    private static final DateTimeFormatter TIME = new DateTimeFormatterBuilder()
            .appendPattern("HH:mm:ss")
            .appendFraction(ChronoField.NANO_OF_SECOND, 3, 9, true)
            .toFormatter(Locale.ROOT);

    /** Plans are cached by these types, so there are few of them. */
    static TrinoLiteral of(@Nullable Object value) {
        if (value == null) {
            return new TrinoLiteral("NULL", null, SourceType.UNTYPED);
        } else if (value instanceof String || value instanceof Character || value instanceof Enum<?>) {
            return new TrinoLiteral(TrinoQuoting.string(value.toString()), value.toString(), TrinoTypes.VARCHAR);
        } else if (value instanceof BigDecimal || value instanceof BigInteger) {
            return typed(
                    "decimal", withinRange(new BigDecimal(value.toString())).toPlainString());
        } else if (value instanceof byte[] bytes) {
            return new TrinoLiteral(
                    "X'" + HexFormat.of().formatHex(bytes) + "'", HexFormat.of().formatHex(bytes), TrinoTypes.BYTES);
        } else if (value instanceof Array
                || value instanceof Collection<?>
                || value.getClass().isArray()) {
            return array(value);
        }
        return plainType(value).map(type -> typed(type, value.toString())).orElseGet(() -> time(value));
    }

    static TrinoLiteral typed(String type, String text) {
        String sql = Ascii.toUpperCase(type) + " " + TrinoQuoting.string(text);
        return new TrinoLiteral(sql, text, TrinoTypes.ofLiteral(type, sql));
    }

    @Override
    public void bind(PreparedStatement statement, int index) {
        throw new IllegalStateException("a literal is written into its statement");
    }

    private static Optional<String> plainType(Object value) {
        return Optional.ofNullable(Map.<Class<?>, String>of(
                        Boolean.class,
                        "boolean",
                        Byte.class,
                        "tinyint",
                        Short.class,
                        "smallint",
                        Integer.class,
                        "integer",
                        Long.class,
                        "bigint",
                        Float.class,
                        "real",
                        Double.class,
                        "double",
                        UUID.class,
                        "uuid",
                        LocalDate.class,
                        "date",
                        java.sql.Date.class,
                        "date")
                .get(value.getClass()));
    }

    /** To spell out a number with a huge exponent would fill the heap. */
    static BigDecimal withinRange(BigDecimal value) {
        if (Math.abs((long) value.scale()) > 38) {
            throw new AmbitException("22003", "a decimal in Trino has at most 38 digits");
        }
        return value;
    }

    private static TrinoLiteral time(Object value) {
        if (value instanceof Timestamp timestamp) {
            return time(timestamp.toLocalDateTime());
        } else if (value instanceof Time time) {
            return time(time.toLocalTime());
        } else if (value instanceof java.util.Date date) {
            return time(date.toInstant());
        } else if (value instanceof Instant instant) {
            return time(instant.atZone(ZoneOffset.UTC));
        } else if (value instanceof OffsetDateTime time) {
            return time(time.toZonedDateTime());
        } else if (value instanceof LocalTime time) {
            return typed("time", TIME.format(time));
        } else if (value instanceof LocalDateTime time) {
            return typed("timestamp", time.toLocalDate() + " " + TIME.format(time));
        } else if (value instanceof ZonedDateTime time) {
            return typed(
                    "timestamp",
                    time.toLocalDate() + " " + TIME.format(time) + " "
                            + time.getOffset().getId().replace("Z", "UTC"));
        }
        throw new AmbitException(
                SqlState.UNSUPPORTED,
                "Trino has no type for a parameter of the class "
                        + value.getClass().getSimpleName());
    }

    private static TrinoLiteral array(Object value) {
        Object elements;
        try {
            elements = value instanceof Array array
                    ? array.getArray()
                    : value instanceof Collection<?> list ? list.toArray() : value;
        } catch (SQLException e) {
            throw new AmbitException(SqlState.BAD_ARGUMENT, "an array parameter cannot be read", e);
        }
        String sql = IntStream.range(0, java.lang.reflect.Array.getLength(elements))
                .mapToObj(i -> of(java.lang.reflect.Array.get(elements, i)).sql())
                .collect(joining(", ", "ARRAY[", "]"));
        return new TrinoLiteral(sql, sql, SourceType.UNKNOWN);
    }
}
