package dev.ambit.avatica;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.ambit.source.value.DataType;
import dev.ambit.source.value.ValueType;
import java.math.BigDecimal;
import java.sql.JDBCType;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.util.HexFormat;
import java.util.List;
import org.apache.calcite.avatica.AvaticaParameter;
import org.apache.calcite.avatica.ColumnMetaData;
import org.apache.calcite.avatica.ColumnMetaData.Rep;
import org.jspecify.annotations.Nullable;

/** The types that the stock client reads alike from both encodings. Every other type travels as the source's text. */
enum WireType {
    BOOLEAN(Types.BOOLEAN, Rep.BOOLEAN, Boolean.class),
    SMALLINT(Types.SMALLINT, Rep.SHORT, Short.class),
    INTEGER(Types.INTEGER, Rep.INTEGER, Integer.class),
    BIGINT(Types.BIGINT, Rep.LONG, Long.class),
    REAL(Types.REAL, Rep.FLOAT, Float.class),
    DOUBLE(Types.DOUBLE, Rep.DOUBLE, Double.class),
    NUMERIC(Types.NUMERIC, Rep.NUMBER, BigDecimal.class),
    TEXT(Types.VARCHAR, Rep.STRING, String.class),
    BYTES(Types.VARBINARY, Rep.BYTE_STRING, byte[].class),
    DATE(Types.DATE, Rep.INTEGER, java.sql.Date.class),
    TIME(Types.TIME, Rep.INTEGER, java.sql.Time.class),
    TIMESTAMP(Types.TIMESTAMP, Rep.LONG, Timestamp.class);

    private static final int TIME_LENGTH = "12:30:00.000".length();
    private static final long MILLIS_PER_DAY = Duration.ofDays(1).toMillis();
    private static final CharMatcher OFFSET_SIGN = CharMatcher.anyOf("+-");

    /** The JSON client refuses a longer number. */
    private static final int LONGEST_NUMBER = 1000;

    private final int jdbcType;
    private final Rep rep;
    private final Class<?> javaClass;

    WireType(int jdbcType, Rep rep, Class<?> javaClass) {
        this.jdbcType = jdbcType;
        this.rep = rep;
        this.javaClass = javaClass;
    }

    static WireType of(DataType type) {
        return switch (type.valueType()) {
            case BOOLEAN -> BOOLEAN;
            case SMALLINT -> SMALLINT;
            case INTEGER -> INTEGER;
            case BIGINT -> BIGINT;
            case REAL -> REAL;
            case DOUBLE -> DOUBLE;
            case NUMERIC -> NUMERIC;
            case BYTES -> BYTES;
            case DATE -> DATE;
            case TIME -> type.standard() == JDBCType.TIME ? TIME : TEXT;
            case TIMESTAMP -> TIMESTAMP;
            case CHAR, TEXT, ARRAY -> TEXT;
        };
    }

    Class<?> javaClass() {
        return javaClass;
    }

    boolean isNumber() {
        return Number.class.isAssignableFrom(javaClass);
    }

    boolean fitsInArrays() {
        return this == BOOLEAN || this == TEXT || isNumber();
    }

    ColumnMetaData.AvaticaType asColumn(String typeName) {
        return ColumnMetaData.scalar(jdbcType, typeName, rep);
    }

    /** Clients other than Java's choose how to send a value by these, and know no type {@code OTHER}. */
    AvaticaParameter asParameter() {
        int type = this == NUMERIC ? Types.DECIMAL : jdbcType;
        return new AvaticaParameter(
                isNumber(), 0, 0, type, JDBCType.valueOf(type).getName(), javaClass.getName(), "?");
    }

    /** In an array the client knows DECIMAL, but not NUMERIC, and does not fit a number from JSON to its type. */
    ColumnMetaData.AvaticaType asElement(String typeName) {
        return ColumnMetaData.scalar(
                this == NUMERIC ? Types.DECIMAL : jdbcType, typeName, isNumber() ? Rep.NUMBER : rep);
    }

    /** From the source's text. Null if this type cannot carry the value. */
    @Nullable
    Object read(String text) {
        return switch (this) {
            case BOOLEAN -> ValueType.isTrue(text);
            case SMALLINT -> Short.valueOf(text);
            case INTEGER -> Integer.valueOf(text);
            case BIGINT -> Long.valueOf(text);
            case REAL -> endsInDigit(text) ? Float.valueOf(text) : null;
            case DOUBLE -> endsInDigit(text) ? Double.valueOf(text) : null;
            case NUMERIC -> endsInDigit(text) && text.length() < LONGEST_NUMBER ? new BigDecimal(text) : null;
            case TEXT -> text;
            case BYTES ->
                text.startsWith("\\x") || text.startsWith("0x")
                        ? HexFormat.of().parseHex(text, 2, text.length())
                        : null;
            case DATE -> isCommonEra(text) ? Integer.valueOf((int) day(text)) : null;
            case TIME -> text.startsWith("24") ? null : Integer.valueOf(millisOfDay(text));
            case TIMESTAMP -> millis(text);
        };
    }

    /** A time that names a zone of its own, as Trino's do, is given in UTC. */
    private static @Nullable Long millis(String timestamp) {
        List<String> words = Splitter.on(' ').splitToList(timestamp);
        boolean hasZone = words.size() == 3 && !words.get(2).equals("BC");
        String local = hasZone ? words.get(0) + " " + words.get(1) : timestamp;
        if (!isCommonEra(local)) {
            return null;
        }
        long millis = day(local) * MILLIS_PER_DAY + millisOfDay(words.get(1));
        return hasZone
                ? LocalDateTime.ofInstant(Instant.ofEpochMilli(millis), ZoneOffset.UTC)
                        .atZone(ZoneId.of(words.get(2)))
                        .toInstant()
                        .toEpochMilli()
                : millis;
    }

    /** As NaN, the infinities and dates BC do not. */
    private static boolean endsInDigit(String text) {
        return Character.isDigit(text.charAt(text.length() - 1));
    }

    /** In the years 1 to 9999, and without the zeros that MySQL allows for a year, a month or a day. */
    private static boolean isCommonEra(String text) {
        return endsInDigit(text)
                && text.charAt(4) == '-'
                && !text.startsWith("0000")
                && !text.startsWith("00", 5)
                && !text.startsWith("00", 8);
    }

    private static long day(String text) {
        return LocalDate.of(
                        Integer.parseInt(text, 0, 4, 10),
                        Integer.parseInt(text, 5, 7, 10),
                        Integer.parseInt(text, 8, 10, 10))
                .toEpochDay();
    }

    /** An offset after the time is dropped. */
    private static int millisOfDay(String text) {
        int offset = OFFSET_SIGN.indexIn(text);
        return LocalTime.parse(Ascii.truncate(offset < 0 ? text : text.substring(0, offset), TIME_LENGTH, ""))
                .get(ChronoField.MILLI_OF_DAY);
    }
}
