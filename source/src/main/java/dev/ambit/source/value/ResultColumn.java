package dev.ambit.source.value;

import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One column of an answer.
 *
 * @param typeName the type's short name in the source
 * @param home null unless it only passes a column on
 */
public record ResultColumn(
        String label,
        String typeName,
        ValueType type,
        int precision,
        int scale,
        int displaySize,
        @Nullable Home home) {
    /** A column of a table or view that the caller sees. It comes from the plan, since the source would name what lies behind a view. */
    public record Home(String schema, String table, String column) {}

    /** These columns with their homes, which go by their places from 0. */
    public static List<ResultColumn> at(Map<Integer, Home> homes, List<ResultColumn> columns) {
        return IntStream.range(0, columns.size())
                .mapToObj(i -> columns.get(i).at(homes.get(i)))
                .toList();
    }

    private ResultColumn at(@Nullable Home other) {
        return new ResultColumn(label, typeName, type, precision, scale, displaySize, other);
    }

    /** The source's types under the plan's labels. */
    public static List<ResultColumn> of(List<String> labels, ResultSetMetaData source, ValueCodec values)
            throws SQLException {
        List<ResultColumn> columns = new ArrayList<>(labels.size());
        for (int i = 1; i <= labels.size(); i++) {
            DataType type = values.type(source, i);
            columns.add(new ResultColumn(
                    labels.get(i - 1),
                    type.name(),
                    type.valueType(),
                    source.getPrecision(i),
                    source.getScale(i),
                    source.getColumnDisplaySize(i),
                    null));
        }
        return Collections.unmodifiableList(columns);
    }
}
