package dev.ambit.postgres.value;

import com.google.common.collect.Maps;
import dev.ambit.postgres.grammar.Quoting;
import dev.ambit.source.value.Argument;
import dev.ambit.source.value.ArrayValue;
import dev.ambit.source.value.DataType;
import dev.ambit.source.value.ValueCodec;
import dev.ambit.source.value.ValueType;
import java.sql.Array;
import java.sql.JDBCType;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.postgresql.core.BaseConnection;
import org.postgresql.core.Oid;
import org.postgresql.jdbc.PgArray;

/** PostgreSQL's types and values, through pgJDBC. One that Java has no exact match for is shown as its text. */
public final class PostgresValues implements ValueCodec {
    public static final ValueCodec INSTANCE = new PostgresValues();

    private static final Map<String, DataType> KNOWN = Maps.uniqueIndex(
            List.of(
                    new DataType("bool", "boolean", ValueType.BOOLEAN, JDBCType.BOOLEAN),
                    new DataType("int2", "smallint", ValueType.SMALLINT, JDBCType.SMALLINT),
                    new DataType("int4", "integer", ValueType.INTEGER, JDBCType.INTEGER),
                    new DataType("int8", "bigint", ValueType.BIGINT, JDBCType.BIGINT),
                    new DataType("oid", "oid", ValueType.BIGINT, JDBCType.OTHER),
                    new DataType("float4", "real", ValueType.REAL, JDBCType.REAL),
                    new DataType("float8", "double precision", ValueType.DOUBLE, JDBCType.DOUBLE),
                    new DataType("numeric", "numeric", ValueType.NUMERIC, JDBCType.NUMERIC),
                    new DataType("bpchar", "char", ValueType.CHAR, JDBCType.CHAR),
                    new DataType("varchar", "varchar", ValueType.TEXT, JDBCType.VARCHAR),
                    new DataType("text", "text", ValueType.TEXT, JDBCType.VARCHAR),
                    new DataType("bytea", "bytea", ValueType.BYTES, JDBCType.VARBINARY),
                    new DataType("date", "date", ValueType.DATE, JDBCType.DATE),
                    new DataType("time", "time", ValueType.TIME, JDBCType.TIME),
                    new DataType("timetz", "timetz", ValueType.TIME, JDBCType.TIME_WITH_TIMEZONE),
                    new DataType("timestamp", "timestamp", ValueType.TIMESTAMP, JDBCType.TIMESTAMP),
                    new DataType("timestamptz", "timestamptz", ValueType.TIMESTAMP, JDBCType.TIMESTAMP_WITH_TIMEZONE)),
            DataType::name);

    private PostgresValues() {}

    @Override
    public DataType type(String name) {
        String own = shortName(name);
        DataType known = KNOWN.get(own);
        if (known != null) {
            return known;
        }
        return own.startsWith("_")
                ? new DataType(own, type(own.substring(1)).sqlName() + "[]", ValueType.ARRAY, JDBCType.ARRAY)
                : new DataType(own, own, ValueType.TEXT, JDBCType.OTHER);
    }

    @Override
    public DataType text() {
        return type("text");
    }

    @Override
    public Argument argument(@Nullable Object value) {
        return Arguments.of(value);
    }

    @Override
    public Argument argument(@Nullable Object value, int sqlType, int scale) {
        return Arguments.of(value, sqlType, scale);
    }

    /** The driver's setters know more than the value does, such as the type of a NULL and the offset of a time. */
    @Override
    public Argument argument(@Nullable Object value, Argument bySetter) {
        return bySetter;
    }

    @Override
    public Argument untyped(@Nullable String text) {
        return Arguments.untyped(text);
    }

    @Override
    public String list(Collection<String> elements) {
        return Quoting.array(elements);
    }

    @Override
    public @Nullable ArrayValue readArray(ResultSet row, int column) throws SQLException {
        Array array = row.getArray(column);
        if (array == null) {
            return null;
        }
        DataType element = type(array.getBaseTypeName());
        // Elements are text where single values are. Boxes are left out, as commas do not part them.
        if (element.valueType() == ValueType.TEXT && !element.name().equals("box")) {
            BaseConnection source = row.getStatement().getConnection().unwrap(BaseConnection.class);
            array = new PgArray(source, Oid.TEXT_ARRAY, row.getString(column));
        }
        return ArrayValue.copyOf(element, array);
    }

    /** The driver qualifies a type that is off the search path, and calls an integer with a sequence a serial. */
    private static String shortName(String driverName) {
        int dot = driverName.indexOf("\".\"");
        return switch (driverName) {
            case "smallserial" -> "int2";
            case "serial" -> "int4";
            case "bigserial" -> "int8";
            default -> dot < 0 ? driverName : driverName.substring(dot + 3, driverName.length() - 1);
        };
    }
}
