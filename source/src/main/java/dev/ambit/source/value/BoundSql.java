package dev.ambit.source.value;

import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A statement with an argument for each {@code ?}. One may be missing if the statement is only described. */
public record BoundSql(String sql, List<@Nullable Argument> arguments) {
    public void bindTo(PreparedStatement statement) throws SQLException {
        for (int i = 0; i < arguments.size(); i++) {
            Argument argument = arguments.get(i);
            if (argument != null) {
                argument.bind(statement, i + 1);
            }
        }
    }
}
