package dev.ambit.internal.source;

import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import org.jspecify.annotations.Nullable;

/** A value for one parameter, which knows how to hand itself to the driver. */
@FunctionalInterface
public interface Argument {
    void bind(PreparedStatement statement, int index) throws SQLException;

    /** Text of no declared type, which the source reads as the type that its place calls for. */
    static Argument untyped(@Nullable String text) {
        return (statement, index) -> statement.setObject(index, text, Types.OTHER);
    }
}
