package dev.ambit.jdbc;

import dev.ambit.core.Answer;
import dev.ambit.source.value.ValueType;
import dev.ambit.source.value.Values;
import java.io.InputStream;
import java.io.Reader;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.Array;
import java.sql.Date;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Time;
import java.sql.Timestamp;
import java.util.Calendar;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads one column straight from the source driver's row. Avatica's own accessors would cut microseconds and round decimals. */
final class ColumnAccessor extends LimitedAccessor {
    private final Answer answer;
    private final Values values;
    private final int column;
    private final ValueType type;

    ColumnAccessor(Answer answer, Values values, int column) {
        this.values = values;
        this.answer = answer;
        this.column = column;
        this.type = answer.columns().get(column - 1).type();
    }

    @Override
    public boolean wasNull() throws SQLException {
        return row().wasNull();
    }

    @Override
    public @Nullable String getString() throws SQLException {
        return row().getString(column);
    }

    @Override
    public boolean getBoolean() throws SQLException {
        return row().getBoolean(column);
    }

    @Override
    public byte getByte() throws SQLException {
        return row().getByte(column);
    }

    @Override
    public short getShort() throws SQLException {
        return row().getShort(column);
    }

    @Override
    public int getInt() throws SQLException {
        return row().getInt(column);
    }

    @Override
    public long getLong() throws SQLException {
        return row().getLong(column);
    }

    @Override
    public float getFloat() throws SQLException {
        return row().getFloat(column);
    }

    @Override
    public double getDouble() throws SQLException {
        return row().getDouble(column);
    }

    @Override
    public @Nullable BigDecimal getBigDecimal() throws SQLException {
        return row().getBigDecimal(column);
    }

    @Override
    public byte @Nullable [] getBytes() throws SQLException {
        return row().getBytes(column);
    }

    @Override
    public @Nullable InputStream getAsciiStream() throws SQLException {
        return row().getAsciiStream(column);
    }

    @Override
    public @Nullable InputStream getBinaryStream() throws SQLException {
        return row().getBinaryStream(column);
    }

    @Override
    public @Nullable Reader getCharacterStream() throws SQLException {
        return row().getCharacterStream(column);
    }

    @Override
    public @Nullable BigDecimal getBigDecimal(int scale) throws SQLException {
        BigDecimal value = getBigDecimal();
        return value == null ? null : value.setScale(scale, RoundingMode.HALF_UP);
    }

    @Override
    public @Nullable String getNString() throws SQLException {
        return getString();
    }

    @Override
    public @Nullable Reader getNCharacterStream() throws SQLException {
        return getCharacterStream();
    }

    @Override
    public @Nullable Date getDate(Calendar calendar) throws SQLException {
        return row().getDate(column, calendar);
    }

    @Override
    public @Nullable Time getTime(Calendar calendar) throws SQLException {
        return row().getTime(column, calendar);
    }

    @Override
    public @Nullable Timestamp getTimestamp(Calendar calendar) throws SQLException {
        return row().getTimestamp(column, calendar);
    }

    @Override
    public @Nullable Array getArray() throws SQLException {
        return getObject(Array.class);
    }

    @Override
    public @Nullable Object getObject() throws SQLException {
        return values.read(row(), column, type);
    }

    @Override
    public @Nullable Object getObject(Map<String, Class<?>> map) throws SQLException {
        return getObject();
    }

    @Override
    public <T> @Nullable T getObject(Class<T> wanted) throws SQLException {
        return values.read(row(), column, type, wanted);
    }

    private ResultSet row() {
        return answer.row();
    }
}
