package dev.ambit.internal.source;

import java.math.BigDecimal;
import java.sql.Array;
import java.sql.Date;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;

/** How a PostgreSQL type is shown to Java. One that Java has no exact match for is shown as its text. */
public enum ValueType {
    BOOLEAN(Types.BOOLEAN, Boolean.class),
    SMALLINT(Types.SMALLINT, Integer.class),
    INTEGER(Types.INTEGER, Integer.class),
    BIGINT(Types.BIGINT, Long.class),
    REAL(Types.REAL, Float.class),
    DOUBLE(Types.DOUBLE, Double.class),
    NUMERIC(Types.NUMERIC, BigDecimal.class),
    CHAR(Types.CHAR, String.class),
    TEXT(Types.VARCHAR, String.class),
    BYTES(Types.BINARY, byte[].class),
    DATE(Types.DATE, Date.class),
    TIME(Types.TIME, Time.class),
    TIMESTAMP(Types.TIMESTAMP, Timestamp.class),
    ARRAY(Types.ARRAY, Array.class);

    private final int jdbcType;
    private final Class<?> javaClass;

    ValueType(int jdbcType, Class<?> javaClass) {
        this.jdbcType = jdbcType;
        this.javaClass = javaClass;
    }

    /** By the type's short name in PostgreSQL. */
    public static ValueType of(String typeName) {
        return switch (typeName) {
            case "bool" -> BOOLEAN;
            case "int2" -> SMALLINT;
            case "int4" -> INTEGER;
            case "int8", "oid" -> BIGINT;
            case "float4" -> REAL;
            case "float8" -> DOUBLE;
            case "numeric" -> NUMERIC;
            case "bpchar" -> CHAR;
            case "bytea" -> BYTES;
            case "date" -> DATE;
            case "time", "timetz" -> TIME;
            case "timestamp", "timestamptz" -> TIMESTAMP;
            default -> typeName.startsWith("_") ? ARRAY : TEXT;
        };
    }

    /** One of {@link Types}. */
    public int jdbcType() {
        return jdbcType;
    }

    public Class<?> javaClass() {
        return javaClass;
    }

    public boolean isNumber() {
        return Number.class.isAssignableFrom(javaClass);
    }
}
