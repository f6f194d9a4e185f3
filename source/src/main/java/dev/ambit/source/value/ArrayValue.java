package dev.ambit.source.value;

import static java.util.Objects.requireNonNull;

import dev.ambit.error.SqlState;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A SQL array that stands alone. The driver's own would lead a caller to the source's connection. */
public final class ArrayValue implements Array {
    private final DataType elementType;
    private final @Nullable String text;
    private final @Nullable Object @Nullable [] elements;
    private final @Nullable SQLException unreadable;

    private ArrayValue(
            DataType elementType,
            @Nullable String text,
            @Nullable Object @Nullable [] elements,
            @Nullable SQLException unreadable) {
        this.elementType = elementType;
        this.text = text;
        this.elements = elements;
        this.unreadable = unreadable;
    }

    /** An array that a caller made, to pass as a parameter. */
    public static ArrayValue of(DataType elementType, Object[] elements) {
        return new ArrayValue(elementType, null, elements.clone(), null);
    }

    /** A copy of the driver's array. */
    public static ArrayValue copyOf(DataType elementType, Array array) {
        try {
            return new ArrayValue(elementType, array.toString(), (Object[]) array.getArray(), null);
        } catch (SQLException e) {
            // Java has no such element, as with a numeric NaN. The array's text is still good.
            return new ArrayValue(elementType, array.toString(), null, e);
        }
    }

    @Override
    public String getBaseTypeName() {
        return elementType.name();
    }

    @Override
    public int getBaseType() {
        return elementType.valueType().jdbcType();
    }

    @Override
    public Object[] getArray() throws SQLException {
        if (elements == null) {
            throw requireNonNull(unreadable);
        }
        return elements.clone();
    }

    @Override
    public Object getArray(Map<String, Class<?>> map) throws SQLException {
        return getArray();
    }

    @Override
    public Object getArray(long index, int count) throws SQLException {
        Object[] all = getArray();
        if (index < 1 || index > all.length + 1L || count < 0) {
            throw new SQLDataException("the array has no element " + index, "2202E");
        }
        return Arrays.copyOfRange(all, (int) index - 1, (int) Math.min(all.length, index - 1 + count));
    }

    @Override
    public Object getArray(long index, int count, Map<String, Class<?>> map) throws SQLException {
        return getArray(index, count);
    }

    @Override
    public ResultSet getResultSet() throws SQLException {
        throw new SQLFeatureNotSupportedException("read an array with getArray()", SqlState.UNSUPPORTED);
    }

    @Override
    public ResultSet getResultSet(Map<String, Class<?>> map) throws SQLException {
        return getResultSet();
    }

    @Override
    public ResultSet getResultSet(long index, int count) throws SQLException {
        return getResultSet();
    }

    @Override
    public ResultSet getResultSet(long index, int count, Map<String, Class<?>> map) throws SQLException {
        return getResultSet();
    }

    @Override
    public void free() {
        // It holds nothing but memory.
    }

    /** The source's text, for an array that came from it. */
    @Override
    public String toString() {
        return text == null ? Arrays.deepToString(elements) : text;
    }
}
