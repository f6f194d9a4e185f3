package dev.ambit.postgres.value;

import com.google.common.primitives.Primitives;
import dev.ambit.algebra.SourceType;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.postgres.allow.BuiltInTypes;
import dev.ambit.source.value.Argument;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Array;
import java.sql.Date;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.util.PGobject;

/**
 * Turns callers' Java values into arguments.
 *
 * <p>A caller never names a type freely: a parameter declared as a table's row type, or as {@code regclass}, would
 * tell of hidden tables and columns. Values of other than the common types are sent as untyped text.
 */
public final class Arguments {
    private static final Set<String> COMMON_TYPES = Set.of(
            "bool",
            "boolean",
            "int2",
            "smallint",
            "int4",
            "int",
            "integer",
            "int8",
            "bigint",
            "float4",
            "real",
            "float8",
            "float",
            "double precision",
            "numeric",
            "decimal",
            "text",
            "varchar",
            "bpchar",
            "bytea",
            "date",
            "time",
            "timetz",
            "timestamp",
            "timestamptz",
            "interval",
            "uuid",
            "json",
            "jsonb",
            "inet",
            "cidr");

    /** The classes that the driver binds by itself, and the type of an array of each. */
    private static final Map<Class<?>, String> TYPES = Map.ofEntries(
            Map.entry(String.class, "text"),
            Map.entry(Character.class, "text"),
            Map.entry(Boolean.class, "bool"),
            Map.entry(Byte.class, "int2"),
            Map.entry(Short.class, "int2"),
            Map.entry(Integer.class, "int4"),
            Map.entry(Long.class, "int8"),
            Map.entry(Float.class, "float4"),
            Map.entry(Double.class, "float8"),
            Map.entry(BigDecimal.class, "numeric"),
            Map.entry(BigInteger.class, "numeric"),
            Map.entry(byte[].class, "bytea"),
            Map.entry(UUID.class, "uuid"),
            Map.entry(Date.class, "date"),
            Map.entry(Time.class, "time"),
            Map.entry(Timestamp.class, "timestamp"),
            Map.entry(LocalDate.class, "date"),
            Map.entry(LocalTime.class, "time"),
            Map.entry(OffsetTime.class, "timetz"),
            Map.entry(LocalDateTime.class, "timestamp"),
            Map.entry(OffsetDateTime.class, "timestamptz"));

    /** The driver sends the older classes for dates and times as untyped text. */
    private static final Map<Class<?>, SourceType> SURE_TYPES = TYPES.entrySet().stream()
            .collect(Collectors.toUnmodifiableMap(
                    Map.Entry::getKey,
                    type -> java.util.Date.class.isAssignableFrom(type.getKey())
                            ? SourceType.UNTYPED
                            : BuiltInTypes.named(type.getValue())));

    private Arguments() {}

    static Argument of(@Nullable Object value) {
        if (value == null) {
            return untyped(null);
        } else if (TYPES.containsKey(value.getClass())) {
            return Argument.ofType(
                    SURE_TYPES.getOrDefault(value.getClass(), SourceType.UNKNOWN),
                    (statement, index) -> statement.setObject(index, value));
        } else if (value instanceof Instant instant) {
            return of(instant.atOffset(ZoneOffset.UTC));
        } else if (value instanceof ZonedDateTime time) {
            return of(time.toOffsetDateTime());
        } else if (value instanceof Duration || value instanceof Period) {
            return typed("interval", value.toString());
        } else if (value instanceof PGobject object) {
            return typed(object.getType(), object.getValue());
        } else if (value instanceof Array array) {
            return (statement, index) ->
                    array(array.getBaseTypeName(), array.getArray()).bind(statement, index);
        } else if (value.getClass().isArray()) {
            return array(elementType(value.getClass()), value);
        }
        throw new AmbitException(
                        SqlState.UNSUPPORTED,
                        "a parameter cannot be a " + value.getClass().getName())
                .withHint("Pass text, a number, a boolean, bytes, a date or time, a UUID, or an array of them.");
    }

    static Argument of(@Nullable Object value, int sqlType, int scale) {
        // To the driver a large object is an oid, even if it is NULL.
        if (sqlType == Types.BLOB || sqlType == Types.CLOB || (value != null && !TYPES.containsKey(value.getClass()))) {
            return of(value);
        }
        Argument argument = value == null
                ? (statement, index) -> statement.setNull(index, sqlType)
                : (statement, index) -> statement.setObject(index, value, sqlType, scale);
        return sqlType == Types.VARCHAR ? Argument.ofType(SourceType.TEXT, argument) : argument;
    }

    /** Text of the type with this name, where an array's begins with an underscore. */
    public static Argument typed(@Nullable String type, @Nullable String text) {
        if (type == null || !isCommon(type)) {
            return untyped(text);
        }
        return Argument.ofType(
                BuiltInTypes.named(type.startsWith("_") ? type.substring(1) : type), (statement, index) -> {
                    PGobject object = new PGobject();
                    object.setType(type);
                    object.setValue(text);
                    statement.setObject(index, object);
                });
    }

    /** Whether a value can be sent as one of the type with this name. */
    public static boolean isCommon(String type) {
        return COMMON_TYPES.contains(type.startsWith("_") ? type.substring(1) : type);
    }

    static Argument untyped(@Nullable String text) {
        return Argument.ofType(SourceType.UNTYPED, (statement, index) -> statement.setObject(index, text, Types.OTHER));
    }

    private static Argument array(String elementType, Object elements) {
        String type = elementType.toLowerCase(Locale.ROOT);
        return (statement, index) -> {
            PGConnection connection = statement.getConnection().unwrap(PGConnection.class);
            if (COMMON_TYPES.contains(type)) {
                statement.setArray(index, connection.createArrayOf(type, elements));
            } else {
                untyped(connection.createArrayOf("text", elements).toString()).bind(statement, index);
            }
        };
    }

    private static String elementType(Class<?> type) {
        return type.isArray() && type != byte[].class
                ? elementType(type.getComponentType())
                : TYPES.getOrDefault(Primitives.wrap(type), "unknown");
    }
}
