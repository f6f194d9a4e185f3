package dev.ambit.sql.bind;

import com.google.common.collect.Lists;
import dev.ambit.error.Position;
import dev.ambit.error.SqlState;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** A name, and its value in terms of the row that a {@code FROM} clause yields. */
public record NamedValue(String name, RexNode value) {
    NamedValue map(UnaryOperator<RexNode> change) {
        return new NamedValue(name, change.apply(value));
    }

    static List<NamedValue> map(List<NamedValue> columns, UnaryOperator<RexNode> change) {
        List<NamedValue> changed = new ArrayList<>(columns.size());
        columns.forEach(column -> changed.add(column.map(change)));
        return changed;
    }

    public static List<String> names(List<NamedValue> columns) {
        return Lists.transform(columns, NamedValue::name);
    }

    public static List<RexNode> values(List<NamedValue> columns) {
        return Lists.transform(columns, NamedValue::value);
    }

    /** The one column with this name, or null if there is none. */
    public static @Nullable NamedValue find(List<NamedValue> columns, String name, Position position) {
        return find(columns, name::equals, name, position);
    }

    static @Nullable NamedValue find(
            List<NamedValue> columns, Predicate<String> isName, String name, Position position) {
        NamedValue found = null;
        for (NamedValue column : columns) {
            if (isName.test(column.name)) {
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
