package dev.ambit.pgwire.protocol;

import dev.ambit.postgres.system.Type;
import dev.ambit.postgres.system.Types;
import dev.ambit.source.value.ResultColumn;
import java.util.ArrayList;
import java.util.List;

/** A result's column as a client is told of it. */
public record FieldDescription(String label, Type type, int modifier) {
    public static List<FieldDescription> allOf(List<ResultColumn> columns, Types types) {
        List<FieldDescription> all = new ArrayList<>(columns.size());
        for (ResultColumn column : columns) {
            Type type = types.named(column.typeName());
            all.add(new FieldDescription(column.label(), type, type.modifier(column.precision(), column.scale())));
        }
        return all;
    }
}
