package dev.ambit.source.value;

import dev.ambit.algebra.SourceType;
import java.sql.PreparedStatement;
import java.sql.SQLException;

/** A value for one parameter, which knows how to hand itself to the driver. */
@FunctionalInterface
public interface Argument {
    void bind(PreparedStatement statement, int index) throws SQLException;

    /** The type that the source will take it for, or that of an array's elements, as far as that is known. */
    default SourceType type() {
        return SourceType.UNKNOWN;
    }

    /** The same value, which is known to reach the source as this type. */
    static Argument ofType(SourceType type, Argument value) {
        return new Argument() {
            @Override
            public void bind(PreparedStatement statement, int index) throws SQLException {
                value.bind(statement, index);
            }

            @Override
            public SourceType type() {
                return type;
            }
        };
    }
}
