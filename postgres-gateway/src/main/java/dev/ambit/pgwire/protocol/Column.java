package dev.ambit.pgwire.protocol;

import dev.ambit.internal.source.ResultColumn;
import dev.ambit.internal.system.Type;
import dev.ambit.internal.system.Types;
import java.util.ArrayList;
import java.util.List;

/** A result's column as a client is told of it. */
public record Column(String label, Type type, int modifier) {
    public static List<Column> allOf(List<ResultColumn> columns, Types types) {
        List<Column> all = new ArrayList<>(columns.size());
        for (ResultColumn column : columns) {
            Type type = types.named(column.typeName());
            all.add(new Column(column.label(), type, type.modifier(column.precision(), column.scale())));
        }
        return all;
    }
}
