package dev.ambit.calcite;

import dev.ambit.core.VisibleTable;
import dev.ambit.source.value.ValueCodec;
import java.sql.ResultSet;
import java.sql.SQLDataException;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import org.apache.calcite.avatica.util.ByteString;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelDataTypeSystem;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/** The Calcite type that a column gets, and its values in the form that Calcite computes with. */
enum CalciteType {
    BOOLEAN(SqlTypeName.BOOLEAN),
    SMALLINT(SqlTypeName.SMALLINT),
    INTEGER(SqlTypeName.INTEGER),
    BIGINT(SqlTypeName.BIGINT),
    DECIMAL(SqlTypeName.DECIMAL),
    REAL(SqlTypeName.REAL),
    /** Also a decimal that is wider than Calcite's, or has no fixed scale. */
    DOUBLE(SqlTypeName.DOUBLE),
    DATE(SqlTypeName.DATE),
    TIME(SqlTypeName.TIME),
    TIMESTAMP(SqlTypeName.TIMESTAMP),
    /** A timestamp with a time zone, as the time in UTC. */
    INSTANT(SqlTypeName.TIMESTAMP),
    BYTES(SqlTypeName.VARBINARY),
    TEXT(SqlTypeName.VARCHAR),
    /** Any other type, as the source prints it. */
    PRINTED(SqlTypeName.VARCHAR);

    private static final int MILLISECOND_DIGITS = 3;

    private final SqlTypeName name;

    CalciteType(SqlTypeName name) {
        this.name = name;
    }

    static CalciteType of(VisibleTable.Column column) {
        return switch (column.type().standard()) {
            case BOOLEAN -> BOOLEAN;
            case SMALLINT -> SMALLINT;
            case INTEGER -> INTEGER;
            case BIGINT -> BIGINT;
            case NUMERIC -> fitsDecimal(column) ? DECIMAL : DOUBLE;
            case REAL -> REAL;
            case DOUBLE -> DOUBLE;
            case DATE -> DATE;
            case TIME -> TIME;
            case TIMESTAMP -> TIMESTAMP;
            case TIMESTAMP_WITH_TIMEZONE -> INSTANT;
            case VARBINARY -> BYTES;
            case VARCHAR -> TEXT;
            default -> PRINTED;
        };
    }

    RelDataType in(RelDataTypeFactory types, VisibleTable.Column column) {
        return switch (this) {
            case DECIMAL -> types.createSqlType(name, column.precision(), column.scale());
            case TIME, TIMESTAMP, INSTANT -> types.createSqlType(name, MILLISECOND_DIGITS);
            default -> types.createSqlType(name);
        };
    }

    @Nullable
    Object read(ValueCodec codec, ResultSet row, int column) throws SQLException {
        String text = row.getString(column);
        if (text == null) {
            return null;
        }
        return switch (this) {
            case BOOLEAN -> row.getBoolean(column);
            case SMALLINT -> row.getShort(column);
            case INTEGER -> row.getInt(column);
            case BIGINT -> row.getLong(column);
            case DECIMAL -> row.getBigDecimal(column);
            case REAL -> row.getFloat(column);
            case DOUBLE -> row.getDouble(column);
            case DATE ->
                Math.toIntExact(time(codec, row, column, LocalDate.class).toEpochDay());
            case TIME -> time(codec, row, column, LocalTime.class).get(ChronoField.MILLI_OF_DAY);
            case TIMESTAMP ->
                time(codec, row, column, LocalDateTime.class)
                        .toInstant(ZoneOffset.UTC)
                        .toEpochMilli();
            case INSTANT ->
                time(codec, row, column, OffsetDateTime.class).toInstant().toEpochMilli();
            case BYTES -> new ByteString(row.getBytes(column));
            case TEXT, PRINTED -> text;
        };
    }

    /** MySQL's date of zeros is not NULL to the source, but is to its driver. */
    private static <T> T time(ValueCodec codec, ResultSet row, int column, Class<T> type) throws SQLException {
        T value = type.cast(codec.readTime(row, column, type));
        if (value == null) {
            throw new SQLDataException("Calcite has no date such as " + row.getString(column), "22008");
        }
        return value;
    }

    private static boolean fitsDecimal(VisibleTable.Column column) {
        return column.precision() > 0
                && column.precision() <= RelDataTypeSystem.DEFAULT.getMaxPrecision(SqlTypeName.DECIMAL)
                && column.scale() >= 0
                && column.scale() <= column.precision();
    }
}
