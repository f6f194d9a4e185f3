package dev.ambit.postgres.bind;

import com.google.common.collect.Lists;
import dev.ambit.error.Position;
import dev.ambit.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** A name, and its value in terms of the row that a {@code FROM} clause yields. */
record Column(String name, RexNode value) {
    Column map(UnaryOperator<RexNode> change) {
        return new Column(name, change.apply(value));
    }

    static List<Column> map(List<Column> columns, UnaryOperator<RexNode> change) {
        List<Column> changed = new ArrayList<>(columns.size());
        columns.forEach(column -> changed.add(column.map(change)));
        return changed;
    }

    static List<String> names(List<Column> columns) {
        return Lists.transform(columns, Column::name);
    }

    static List<RexNode> values(List<Column> columns) {
        return Lists.transform(columns, Column::value);
    }

    /** The one column with this name, or null if there is none. */
    static @Nullable Column find(List<Column> columns, String name, Position position) {
        Column found = null;
        for (Column column : columns) {
            if (column.name.equals(name)) {
                if (found != null) {
                    throw Binder.error(
                                    SqlState.AMBIGUOUS_COLUMN,
                                    position,
                                    "column reference \"" + name + "\" is ambiguous")
                            .withHint("Put its table's name or alias before it.");
                }
                found = column;
            }
        }
        return found;
    }
}
