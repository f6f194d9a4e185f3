package dev.ambit.source.value;

import java.math.BigDecimal;
import java.sql.Array;
import java.sql.Date;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;

/** How a source's type is shown to Java. One that Java has no exact match for is shown as its text. */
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

    /** Reads a boolean's text, which is {@code t}, {@code 1} or {@code true}, depending on the source. */
    public static boolean isTrue(String text) {
        return text.equals("t") || text.equals("1") || text.equals("true");
    }

    public boolean isFloatingPoint() {
        return this == REAL || this == DOUBLE;
    }

    public boolean isWhole() {
        return this == SMALLINT || this == INTEGER || this == BIGINT;
    }
}
