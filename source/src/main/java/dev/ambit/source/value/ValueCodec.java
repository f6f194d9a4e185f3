package dev.ambit.source.value;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/** Carries values between Java and one kind of database. Thread-safe. */
public interface ValueCodec {
    /** By its short name, or by the name that the driver reports. */
    DataType type(String name);

    /** The type that a mask gives. */
    DataType text();

    /** Refuses a class that the source has no type for. */
    Argument argument(@Nullable Object value);

    /** The value converted to one of {@link java.sql.Types}; a {@code scale} of -1 leaves a decimal's as it is. */
    Argument argument(@Nullable Object value, int sqlType, int scale);

    /** Text of no declared type, which the source reads as the type that its place calls for. */
    Argument untyped(@Nullable String text);

    /** The text, for {@link #untyped}, of a list in which a policy looks for a row's value. */
    String list(Collection<String> elements);

    @Nullable
    ArrayValue readArray(ResultSet row, int column) throws SQLException;
}
