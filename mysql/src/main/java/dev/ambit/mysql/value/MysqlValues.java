package dev.ambit.mysql.value;

import dev.ambit.algebra.Family;
import dev.ambit.algebra.SourceType;
import dev.ambit.error.AmbitException;
import dev.ambit.error.SqlState;
import dev.ambit.source.value.Argument;
import dev.ambit.source.value.ArrayValue;
import dev.ambit.source.value.BoundSql;
import dev.ambit.source.value.DataType;
import dev.ambit.source.value.ValueCodec;
import dev.ambit.source.value.ValueType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.Collection;
import java.util.HexFormat;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Carries values between Java and MariaDB's driver, which writes each parameter into the statement as a literal. */
public final class MysqlValues implements ValueCodec {
    public static final MysqlValues INSTANCE = new MysqlValues();

    /** How the driver begins to print bits, and a number that is filled with zeros. */
    private static final Pattern ODD_NUMBER = Pattern.compile("b'|0[0-9]");

    private final Map<String, DataType> types = new ConcurrentHashMap<>();

    private MysqlValues() {}

    @Override
    public DataType type(String name) {
        return types.computeIfAbsent(name, MysqlTypes::dataType);
    }

    @Override
    public DataType type(ResultSetMetaData columns, int column) throws SQLException {
        String name = columns.getColumnTypeName(column);
        return type(name.equals("BIT") && columns.getPrecision(column) == 1 ? MysqlTypes.ONE_BIT : name);
    }

    @Override
    public DataType text() {
        return type("varchar");
    }

    @Override
    public Argument argument(@Nullable Object value) {
        if (value == null) {
            return new PolicyMarks.Typed(null, SourceType.UNTYPED);
        } else if (value instanceof UUID || value instanceof Character || value instanceof Enum<?>) {
            return argument(value.toString());
        } else if (value instanceof Double || value instanceof Float) {
            return approximate(((Number) value).doubleValue());
        }
        return new PolicyMarks.Typed(value, typeOf(value));
    }

    @Override
    public Argument argument(@Nullable Object value, int sqlType, int scale) {
        if (value == null) {
            return argument(null);
        }
        String text = value.toString().strip();
        try {
            return argument(
                    switch (sqlType) {
                        case Types.CHAR, Types.VARCHAR, Types.LONGVARCHAR, Types.NCHAR, Types.NVARCHAR ->
                            value.toString();
                        case Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT ->
                            value instanceof Boolean ? value : new BigDecimal(text).toBigInteger();
                        case Types.NUMERIC, Types.DECIMAL ->
                            scale < 0
                                    ? new BigDecimal(text)
                                    : new BigDecimal(text).setScale(scale, RoundingMode.HALF_UP);
                        case Types.REAL, Types.FLOAT, Types.DOUBLE -> Double.valueOf(text);
                        default -> value;
                    });
        } catch (NumberFormatException e) {
            throw new AmbitException("22018", "a parameter is not a number");
        }
    }

    @Override
    public Argument untyped(@Nullable String text) {
        return new PolicyMarks.Untyped(text);
    }

    @Override
    public String list(Collection<String> elements) {
        if (elements.stream().anyMatch(element -> element.indexOf(PolicyMarks.ELEMENT) >= 0)) {
            throw new AmbitException(SqlState.BAD_MODEL, "a role, a department or an attribute holds a NUL character");
        }
        return elements.stream().map(element -> PolicyMarks.ELEMENT + element).collect(Collectors.joining())
                + PolicyMarks.ELEMENT;
    }

    @Override
    public BoundSql spread(BoundSql statement) throws SQLException {
        return PolicyMarks.spread(statement);
    }

    /** The zeros of {@code ZEROFILL} are left out, since neither JSON nor a spreadsheet takes them for a part of a number. */
    @Override
    public @Nullable String text(ResultSet row, int column, ValueType type) throws SQLException {
        if (type == ValueType.BYTES) {
            byte[] bytes = row.getBytes(column);
            return bytes == null ? null : "0x" + HexFormat.of().withUpperCase().formatHex(bytes);
        }
        String text = row.getString(column);
        if (text != null && type == ValueType.TIMESTAMP && text.contains(".")) {
            // The driver gives six digits, whatever the type has.
            int end = text.indexOf('.') + 1 + row.getMetaData().getScale(column);
            return text.substring(0, Math.min(end, text.length()));
        }
        boolean isOddNumber = text != null
                && (type == ValueType.BOOLEAN
                        || (type.isNumber() && ODD_NUMBER.matcher(text).lookingAt()));
        return isOddNumber ? row.getBigDecimal(column).toPlainString() : text;
    }

    /** The driver's own classes differ by width and sign. A date of zeros is null to it. */
    @Override
    public @Nullable Object read(ResultSet row, int column, ValueType type) throws SQLException {
        return type == ValueType.BYTES ? row.getBytes(column) : row.getObject(column, type.javaClass());
    }

    @Override
    public @Nullable ArrayValue readArray(ResultSet row, int column) throws SQLException {
        throw new SQLDataException("MySQL has no arrays", "22023");
    }

    private static Argument approximate(double value) {
        if (!Double.isFinite(value)) {
            throw new AmbitException("22003", "MySQL has no infinite numbers, and no NaN");
        }
        // It may be written with or without an exponent, so its size is not known.
        return new PolicyMarks.Typed(value, MysqlTypes.DOUBLE);
    }

    /** Plans are cached by these types, so there are few of them. */
    private static SourceType typeOf(Object value) {
        if (value instanceof String text) {
            return MysqlTypes.ofString(text);
        } else if (value instanceof Boolean
                || value instanceof Byte
                || value instanceof Short
                || value instanceof Integer) {
            return Magnitude.whole(10);
        } else if (value instanceof Long || value instanceof BigInteger || value instanceof BigDecimal) {
            return SourceType.of(Family.EXACT);
        } else if (value instanceof LocalTime || value instanceof Time) {
            return SourceType.TEXT;
        } else if (value instanceof java.util.Date
                || value instanceof LocalDate
                || value instanceof LocalDateTime
                || value instanceof Instant
                || value instanceof OffsetDateTime) {
            return value.toString().matches("[1-9]\\d{3}-.*") ? MysqlTypes.DATE_TEXT : SourceType.TEXT;
        } else if (value instanceof byte[]) {
            return MysqlTypes.BYTES;
        }
        throw new AmbitException(
                        SqlState.UNSUPPORTED,
                        "MySQL has no type for a parameter of the class "
                                + value.getClass().getSimpleName())
                .withHint("For a list, give one parameter for each element, or use JSON_TABLE.");
    }
}
