package dev.ambit.source.value;

import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** Carries values between Java and one kind of database. Thread-safe. */
public interface ValueCodec {
    /** By its short name, or by the name that the driver reports. */
    DataType type(String name);

    /** That of a result's column. */
    default DataType type(ResultSetMetaData columns, int column) throws SQLException {
        return type(columns.getColumnTypeName(column));
    }

    /** The type that a mask gives. */
    DataType text();

    /** Refuses a class that the source has no type for. */
    Argument argument(@Nullable Object value);

    /** The same for a value that came by one of JDBC's typed setters. {@code bySetter} calls that setter of the driver's. */
    default Argument argument(@Nullable Object value, Argument bySetter) {
        return argument(value);
    }

    /** The value converted to one of {@link java.sql.Types}; a {@code scale} of -1 leaves a decimal's as it is. */
    Argument argument(@Nullable Object value, int sqlType, int scale);

    /** Text of no declared type, which the source reads as the type that its place calls for. */
    Argument untyped(@Nullable String text);

    /** The text, for {@link #untyped}, of a list in which a policy looks for a row's value. */
    String list(Collection<String> elements);

    /** A statement as the driver is to get it. One that has no arrays takes a {@link #list} as one {@code ?} for each element. */
    default BoundSql spread(BoundSql statement) throws SQLException {
        return statement;
    }

    /** A value's text, from which it can be read back exactly. That of bytes is two characters and then hexadecimal digits. */
    default @Nullable String text(ResultSet row, int column, ValueType type) throws SQLException {
        return row.getString(column);
    }

    /** A value as the class of its type. */
    default @Nullable Object read(ResultSet row, int column, ValueType type) throws SQLException {
        return row.getObject(column);
    }

    /** A date or a time as one of Java's classes for those. */
    default @Nullable Object readTime(ResultSet row, int column, Class<?> wanted) throws SQLException {
        return row.getObject(column, wanted);
    }

    @Nullable
    ArrayValue readArray(ResultSet row, int column) throws SQLException;
}
