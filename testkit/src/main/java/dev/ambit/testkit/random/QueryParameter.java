package dev.ambit.testkit.random;

import dev.ambit.source.value.Argument;
import dev.ambit.source.value.ValueCodec;
import java.sql.JDBCType;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * The value of one {@code ?} in a random query.
 *
 * @param jdbcType from {@link java.sql.Types}
 * @param value null for NULL
 */
public record QueryParameter(int jdbcType, @Nullable Object value) {
    void bind(PreparedStatement statement, int index) throws SQLException {
        if (value == null) {
            statement.setNull(index, jdbcType);
        } else {
            statement.setObject(index, value);
        }
    }

    Argument asArgument(ValueCodec values) {
        return value == null ? values.argument(null, jdbcType, -1) : values.argument(value);
    }

    @Override
    public String toString() {
        return JDBCType.valueOf(jdbcType) + " " + value;
    }
}
