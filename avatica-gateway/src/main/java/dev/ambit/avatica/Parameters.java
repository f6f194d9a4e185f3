package dev.ambit.avatica;

import static java.util.Objects.requireNonNullElse;

import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.source.value.ArrayValue;
import dev.ambit.source.value.ValueCodec;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.avatica.ColumnMetaData;
import org.apache.calcite.avatica.remote.TypedValue;
import org.jspecify.annotations.Nullable;

/** Gives a client's values to the driver. Dates and times travel as a wall clock's reading, and are bound as one. */
record Parameters(ValueCodec codec) {

    /** A missing value stays unbound, which the driver reports. */
    void bind(PreparedStatement statement, List<TypedValue> values) throws SQLException {
        for (int i = 0; i < values.size(); i++) {
            if (values.get(i) != null) {
                statement.setObject(i + 1, read(values.get(i), i + 1));
            }
        }
    }

    private @Nullable Object read(TypedValue given, int number) {
        try {
            return value(given.type, given.componentType, given.value);
        } catch (ClassCastException | IllegalArgumentException | DateTimeException e) {
            throw new AmbitException(
                    SqlState.PROTOCOL_VIOLATION, "parameter " + number + " is not a value of the type that it claims");
        }
    }

    private @Nullable Object value(
            ColumnMetaData.@Nullable Rep type, ColumnMetaData.@Nullable Rep elementType, @Nullable Object value) {
        if (value == null) {
            return null;
        } else if (value instanceof TypedValue nested) {
            return value(nested.type, nested.componentType, nested.value);
        }
        return switch (requireNonNullElse(type, ColumnMetaData.Rep.OBJECT)) {
            case JAVA_SQL_DATE -> LocalDate.ofEpochDay(((Number) value).longValue());
            case JAVA_SQL_TIME -> LocalTime.MIDNIGHT.plus(Duration.ofMillis(((Number) value).longValue()));
            case JAVA_SQL_TIMESTAMP, JAVA_UTIL_DATE ->
                LocalDateTime.ofInstant(Instant.ofEpochMilli(((Number) value).longValue()), ZoneOffset.UTC);
            case BYTE_STRING ->
                value instanceof String text ? Base64.getDecoder().decode(text) : value;
            case ARRAY -> array(elementType, (List<?>) value);
            default -> value;
        };
    }

    /** As text of no type, which the source reads as the array that its place calls for. */
    private Object array(ColumnMetaData.@Nullable Rep elementType, List<?> elements) {
        return ArrayValue.of(
                codec.type("unknown"),
                elements.stream()
                        .map(element -> Objects.toString(value(elementType, null, element), null))
                        .toArray(String[]::new));
    }
}
