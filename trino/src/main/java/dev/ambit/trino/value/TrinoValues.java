package dev.ambit.trino.value;

import com.google.common.base.Ascii;
import dev.ambit.error.AmbitException;
import dev.ambit.source.value.Argument;
import dev.ambit.source.value.ArrayValue;
import dev.ambit.source.value.BoundSql;
import dev.ambit.source.value.DataType;
import dev.ambit.source.value.ValueCodec;
import dev.ambit.source.value.ValueType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.Array;
import java.sql.JDBCType;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.HexFormat;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Carries values between Java and Trino. Ambit writes each parameter into the statement itself: see {@link ValueMarks}. */
public final class TrinoValues implements ValueCodec {
    public static final TrinoValues INSTANCE = new TrinoValues();

    private static final int MOST_TYPES = 1000;

    /** A query can make up any number of row types. */
    private final Map<String, DataType> types = new ConcurrentHashMap<>();

    private TrinoValues() {}

    @Override
    public DataType type(String name) {
        if (types.size() > MOST_TYPES) {
            types.clear();
        }
        return types.computeIfAbsent(name, TrinoTypes::dataType);
    }

    @Override
    public DataType text() {
        return type("varchar");
    }

    @Override
    public Argument argument(@Nullable Object value) {
        return TrinoLiteral.of(value);
    }

    @Override
    public Argument argument(@Nullable Object value, int sqlType, int scale) {
        if (value == null) {
            return argument(null);
        }
        String text = value instanceof BigDecimal number
                ? TrinoLiteral.withinRange(number).toPlainString()
                : value.toString();
        return switch (JDBCType.valueOf(sqlType)) {
            case CHAR, VARCHAR, LONGVARCHAR, NCHAR, NVARCHAR, LONGNVARCHAR -> argument(text);
            case TINYINT, SMALLINT, INTEGER, BIGINT ->
                TrinoLiteral.typed(
                        Ascii.toLowerCase(JDBCType.valueOf(sqlType).name()),
                        number(value).toBigInteger().toString());
            case NUMERIC, DECIMAL ->
                argument(scale < 0 ? number(value) : number(value).setScale(scale, RoundingMode.HALF_UP));
            case REAL -> TrinoLiteral.typed("real", text);
            case FLOAT, DOUBLE -> TrinoLiteral.typed("double", text);
            case BOOLEAN, BIT -> TrinoLiteral.typed("boolean", text);
            case DATE, TIME, TIMESTAMP ->
                value instanceof String
                        ? TrinoLiteral.typed(
                                Ascii.toLowerCase(JDBCType.valueOf(sqlType).name()), text)
                        : argument(value);
            default -> argument(value);
        };
    }

    @Override
    public Argument untyped(@Nullable String text) {
        return new UntypedText(text);
    }

    @Override
    public String list(Collection<String> elements) {
        return UntypedText.list(elements);
    }

    @Override
    public BoundSql spread(BoundSql statement) throws SQLException {
        return ValueMarks.spread(statement);
    }

    /** The driver would print a small decimal with an exponent, and bytes with spaces. */
    @Override
    public @Nullable String text(ResultSet row, int column, ValueType type) throws SQLException {
        if (row.getString(column) == null) {
            return null;
        }
        return switch (type) {
            case BYTES -> "0x" + HexFormat.of().formatHex(row.getBytes(column));
            case NUMERIC -> row.getBigDecimal(column).toPlainString();
            default -> row.getString(column);
        };
    }

    @Override
    public @Nullable Object read(ResultSet row, int column, ValueType type) throws SQLException {
        if (type == ValueType.DATE || type == ValueType.TIME || type == ValueType.TIMESTAMP) {
            return readTime(row, column, type.javaClass());
        }
        Object value = row.getObject(column);
        return type == ValueType.SMALLINT && value instanceof Number small ? Integer.valueOf(small.intValue()) : value;
    }

    @Override
    public @Nullable Object readTime(ResultSet row, int column, Class<?> wanted) throws SQLException {
        String text = row.getString(column);
        return text == null ? null : TimeText.read(text, wanted);
    }

    @Override
    public @Nullable ArrayValue readArray(ResultSet row, int column) throws SQLException {
        Array array = row.getArray(column);
        return array == null ? null : ArrayValue.copyOf(type(array.getBaseTypeName()), array);
    }

    private static BigDecimal number(Object value) {
        try {
            return value instanceof Boolean flag
                    ? BigDecimal.valueOf(flag ? 1 : 0)
                    : TrinoLiteral.withinRange(new BigDecimal(value.toString().strip()));
        } catch (NumberFormatException e) {
            throw new AmbitException("22018", "a parameter is not a number");
        }
    }
}
