package dev.ambit.jdbc;

import dev.ambit.error.SqlState;
import dev.ambit.source.value.Argument;
import dev.ambit.source.value.ValueCodec;
import java.math.BigDecimal;
import java.sql.Array;
import java.sql.Date;
import java.sql.SQLException;
import java.sql.SQLType;
import java.sql.Time;
import java.sql.Timestamp;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.Calendar;
import java.util.List;
import java.util.TimeZone;
import org.apache.calcite.avatica.AvaticaPreparedStatement;
import org.apache.calcite.avatica.AvaticaSite;
import org.apache.calcite.avatica.Meta;
import org.jspecify.annotations.Nullable;

/** Keeps each parameter as it was set, for the source's driver to bind. Avatica's own slots would cut microseconds and lose types. */
abstract class ParameterizedStatement extends AvaticaPreparedStatement {
    private final ValueCodec values;
    private final @Nullable Argument[] arguments;

    ParameterizedStatement(
            AmbitConnection connection, Meta.StatementHandle handle, int type, int concurrency, int holdability)
            throws SQLException {
        super(connection, handle, handle.signature, type, concurrency, holdability);
        this.values = connection.engine().values();
        this.arguments = new Argument[handle.signature.parameters.size()];
    }

    final List<@Nullable Argument> arguments() {
        return Arrays.asList(arguments);
    }

    @Override
    public void setNull(int index, int sqlType) throws SQLException {
        setObject(index, null, sqlType);
    }

    @Override
    public void setNull(int index, int sqlType, String typeName) throws SQLException {
        setNull(index, sqlType);
    }

    @Override
    public void setBoolean(int index, boolean value) throws SQLException {
        set(index, value, (source, at) -> source.setBoolean(at, value));
    }

    @Override
    public void setByte(int index, byte value) throws SQLException {
        set(index, value, (source, at) -> source.setByte(at, value));
    }

    @Override
    public void setShort(int index, short value) throws SQLException {
        set(index, value, (source, at) -> source.setShort(at, value));
    }

    @Override
    public void setInt(int index, int value) throws SQLException {
        set(index, value, (source, at) -> source.setInt(at, value));
    }

    @Override
    public void setLong(int index, long value) throws SQLException {
        set(index, value, (source, at) -> source.setLong(at, value));
    }

    @Override
    public void setFloat(int index, float value) throws SQLException {
        set(index, value, (source, at) -> source.setFloat(at, value));
    }

    @Override
    public void setDouble(int index, double value) throws SQLException {
        set(index, value, (source, at) -> source.setDouble(at, value));
    }

    @Override
    public void setBigDecimal(int index, @Nullable BigDecimal value) throws SQLException {
        set(index, value, (source, at) -> source.setBigDecimal(at, value));
    }

    @Override
    public void setString(int index, @Nullable String value) throws SQLException {
        set(index, value, (source, at) -> source.setString(at, value));
    }

    @Override
    public void setBytes(int index, byte @Nullable [] value) throws SQLException {
        set(index, value, (source, at) -> source.setBytes(at, value));
    }

    @Override
    public void setNString(int index, @Nullable String value) throws SQLException {
        setString(index, value);
    }

    @Override
    public void setDate(int index, @Nullable Date value, @Nullable Calendar calendar) throws SQLException {
        set(
                index,
                value == null
                        ? null
                        : onTheClock(new Timestamp(value.getTime()), calendar).toLocalDate(),
                (source, at) -> source.setDate(at, value, calendar));
    }

    @Override
    public void setTime(int index, @Nullable Time value, @Nullable Calendar calendar) throws SQLException {
        set(
                index,
                value == null
                        ? null
                        : onTheClock(new Timestamp(value.getTime()), calendar).toLocalTime(),
                (source, at) -> source.setTime(at, value, calendar));
    }

    @Override
    public void setTimestamp(int index, @Nullable Timestamp value, @Nullable Calendar calendar) throws SQLException {
        set(
                index,
                value == null ? null : onTheClock(value, calendar),
                (source, at) -> source.setTimestamp(at, value, calendar));
    }

    @Override
    public void setArray(int index, @Nullable Array value) throws SQLException {
        setObject(index, value);
    }

    @Override
    public void setObject(int index, @Nullable Object value) throws SQLException {
        set(index, SqlErrors.call(() -> values.argument(value)));
    }

    @Override
    public void setObject(int index, @Nullable Object value, int sqlType) throws SQLException {
        setObject(index, value, sqlType, -1);
    }

    @Override
    public void setObject(int index, @Nullable Object value, SQLType sqlType) throws SQLException {
        setObject(index, value, sqlType.getVendorTypeNumber());
    }

    @Override
    public void setObject(int index, @Nullable Object value, int sqlType, int scale) throws SQLException {
        set(index, SqlErrors.call(() -> values.argument(value, sqlType, scale)));
    }

    @Override
    public void clearParameters() throws SQLException {
        checkOpen();
        Arrays.fill(arguments, null);
    }

    /** Every setter that is not overridden comes here. Avatica's would drop a stream without a word. */
    @Override
    protected AvaticaSite getSite(int index) throws SQLException {
        throw SqlErrors.unsupported("a parameter that is a stream, a large object or a reference");
    }

    /** What a clock shows at this time in the calendar's zone. */
    private static LocalDateTime onTheClock(Timestamp time, @Nullable Calendar calendar) {
        return calendar == null || calendar.getTimeZone().equals(TimeZone.getDefault())
                ? time.toLocalDateTime()
                : LocalDateTime.ofInstant(
                        time.toInstant(), calendar.getTimeZone().toZoneId());
    }

    private void set(int index, @Nullable Object value, Argument bySetter) throws SQLException {
        set(index, SqlErrors.call(() -> values.argument(value, bySetter)));
    }

    private void set(int index, Argument argument) throws SQLException {
        checkOpen();
        if (index < 1 || index > arguments.length) {
            throw new SQLException("the query has no parameter " + index, SqlState.UNKNOWN_PARAMETER);
        }
        arguments[index - 1] = argument;
    }
}
