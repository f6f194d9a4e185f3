package dev.ambit.source.value;

import java.math.BigDecimal;
import java.sql.Date;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.util.Calendar;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Reads objects from the driver's row. None of them keeps a hold on the connection, and none is read through it, as
 * the driver would read a large object or a {@code refcursor}.
 */
public record Values(ValueCodec codec) {
    private static final Set<Class<?>> TIMES = Set.of(
            Date.class,
            Time.class,
            Timestamp.class,
            LocalDate.class,
            LocalTime.class,
            OffsetTime.class,
            LocalDateTime.class,
            OffsetDateTime.class,
            Calendar.class);

    /** The value as its type's {@link ValueType#javaClass}; a {@code numeric} that is not finite is a Double. */
    public @Nullable Object read(ResultSet row, int column, ValueType type) throws SQLException {
        return switch (type) {
            case TEXT, CHAR -> row.getString(column);
            case ARRAY -> codec.readArray(row, column);
            default -> codec.read(row, column, type);
        };
    }

    public <T> @Nullable T read(ResultSet row, int column, ValueType type, Class<T> wanted) throws SQLException {
        Object value = convert(row, column, type, wanted);
        if (row.wasNull()) {
            return null;
        }
        if (!wanted.isInstance(value)) {
            throw new SQLDataException("column " + column + " cannot be read as " + wanted.getName(), "22023");
        }
        return wanted.cast(value);
    }

    private @Nullable Object convert(ResultSet row, int column, ValueType type, Class<?> wanted) throws SQLException {
        if (TIMES.contains(wanted)) {
            return codec.readTime(row, column, wanted);
        } else if (wanted == String.class) {
            return row.getString(column);
        } else if (wanted == Boolean.class) {
            return row.getBoolean(column);
        } else if (wanted == Short.class) {
            return row.getShort(column);
        } else if (wanted == Integer.class) {
            return row.getInt(column);
        } else if (wanted == Long.class) {
            return row.getLong(column);
        } else if (wanted == Float.class) {
            return row.getFloat(column);
        } else if (wanted == Double.class) {
            return row.getDouble(column);
        } else if (wanted == BigDecimal.class) {
            return row.getBigDecimal(column);
        } else if (wanted == Instant.class) {
            OffsetDateTime time = (OffsetDateTime) codec.readTime(row, column, OffsetDateTime.class);
            return time == null ? null : time.toInstant();
        } else if (wanted == UUID.class) {
            return uuid(row.getString(column));
        }
        return read(row, column, type);
    }

    private static @Nullable UUID uuid(@Nullable String text) throws SQLException {
        try {
            return text == null ? null : UUID.fromString(text);
        } catch (IllegalArgumentException e) {
            throw new SQLDataException("not a UUID: " + text, "22P02", e);
        }
    }
}
